//! Pictures as Graphviz DOT.

use super::{Graph, Mark, Picture, Shape, printable};
use crate::game::View;

/// `text` as a label that shows just that. Graphviz reads entities even inside quotes.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}

/// A whole file, around `statements`.
pub(crate) fn document(title: &str, statements: &[String]) -> String {
    format!(
        "digraph {{\n  label={}; labelloc=t; fontname=\"sans-serif\"; rankdir=LR;\n  \
         node [fontname=\"sans-serif\", style=filled]; edge [fontname=\"sans-serif\"];\n  {}\n}}",
        quoted(title),
        statements.join("\n  ")
    )
}

/// The attributes that colour a node.
pub(crate) fn paint(mark: Mark) -> String {
    format!("color=\"{}\", fillcolor=\"{}\"", mark.ink(), mark.fill())
}

/// A cluster called `id` that holds a cluster for each realization.
pub(crate) fn superposition(id: &str, heading: &str, view: &View) -> Vec<String> {
    let mut statements = vec![format!(
        "subgraph cluster_{id} {{ label={};",
        quoted(heading)
    )];
    for (place, picture) in view.pictures.iter().enumerate() {
        statements.extend(realization(&format!("{id}_{place}"), picture));
    }
    statements.extend((view.unpictured()).map(|text| {
        format!(
            "{id}_more [shape=plain, style=\"\", label={}];",
            quoted(&text)
        )
    }));
    statements.push("}".into());
    statements
}

fn realization(id: &str, picture: &Picture) -> Vec<String> {
    let parts = match &picture.shape {
        Shape::Graph(own) => graph(id, own),
        Shape::Formula(formula) => graph(id, &formula.graph()),
        _ => {
            let lines =
                String::from_iter(picture.lines(false).iter().map(|line| escape(line) + "\\l"));
            return vec![format!(
                "{id} [shape=box, fontname=monospace, {}, label=\"{lines}\"];",
                paint(Mark::Plain)
            )];
        }
    };
    let head = format!("subgraph cluster_{id} {{ label={};", quoted(&picture.note));
    [head]
        .into_iter()
        .chain(parts)
        .chain(["}".into()])
        .collect()
}

fn graph(id: &str, graph: &Graph) -> Vec<String> {
    let vertices = graph
        .vertices
        .iter()
        .enumerate()
        .map(|(vertex, (_, spot))| {
            let symbol = if spot.mark == Mark::Plain {
                String::new()
            } else {
                format!("\\n{}", spot.symbol)
            };
            format!(
                "{id}_{vertex} [label=\"{}{symbol}\", {}];",
                escape(&graph.name(vertex, false)),
                paint(spot.mark)
            )
        });
    let edges = graph.edges.iter().map(|edge| {
        let ((from, to), direction) = (edge.ends, if graph.directed { "forward" } else { "none" });
        format!(
            "{id}_{from} -> {id}_{to} [dir={direction}, color=\"{}\", label={}];",
            edge.mark.ink(),
            quoted(&edge.label)
        )
    });
    vertices.chain(edges).collect()
}
