//! A tree as SVG or DOT. It runs from left to right, and a position has its winner's colour.

use std::collections::BTreeSet;

use super::tree::Tree;
use crate::picture::{
    Mark, Painter, dot,
    svg::{Drawing, INK, stroke, text_width},
};

const FONT: f64 = 11.0;
const PADDING: f64 = 6.0;
/// The room between two boxes, one above the other.
const GAP: f64 = 8.0;
/// The room in which the lines from a box fan out.
const FAN: f64 = 36.0;

/// A repeated position is one node here, with several edges into it.
pub(super) fn dot(tree: &Tree, title: &str) -> String {
    let mut statements = Vec::new();
    for (place, node) in tree
        .nodes
        .iter()
        .enumerate()
        .filter(|(_, node)| node.same_as.is_none())
    {
        let more = if node.is_cut { " …" } else { "" };
        let label = format!(
            "{} + \"\\n\" + {}",
            dot::quoted(&node.text),
            dot::quoted(&(tree.caption(node) + more))
        );
        statements.push(format!(
            "n{place} [shape=box, {}, label={label}];",
            dot::paint(node.winner.into())
        ));
        for (chosen, child) in &node.children {
            let child = tree.nodes[*child].same_as.unwrap_or(*child);
            statements.push(format!(
                "n{place} -> n{child} [label={}];",
                dot::quoted(chosen)
            ));
        }
    }
    dot::document(title, &statements)
}

/// A repeated position is drawn again here, with the number of the box where it goes on.
pub(super) fn svg(tree: &Tree, title: &str) -> String {
    let (nodes, boxes) = (&tree.nodes, boxes(tree));
    // For each depth, the widest move into it and the widest box in it.
    let mut widths = vec![(0.0, 0.0); nodes[nodes.len() - 1].depth + 2];
    for (node, own) in nodes.iter().zip(&boxes) {
        widths[node.depth].1 = own.width.max(widths[node.depth].1);
        for (chosen, _) in &node.children {
            let lane = &mut widths[node.depth + 1].0;
            *lane = (text_width(chosen, FONT) + FAN + 8.0).max(*lane);
        }
    }
    let mut lefts = vec![0.0];
    for pair in widths.windows(2) {
        lefts.push(lefts[lefts.len() - 1] + pair[0].1 + pair[1].0);
    }

    // Each node has a band, as high as its box or as its children's bands together.
    let (mut bands, mut stacks) = (vec![0.0; nodes.len()], vec![0.0; nodes.len()]);
    for (place, node) in nodes.iter().enumerate().rev() {
        stacks[place] = node.children.iter().map(|&(_, child)| bands[child]).sum();
        bands[place] = (boxes[place].height + GAP).max(stacks[place]);
    }
    let mut middles = vec![bands[0] / 2.0; nodes.len()];
    let mut drawing = Drawing::new(lefts[lefts.len() - 1], bands[0]);
    for (place, node) in nodes.iter().enumerate() {
        let (own, middle, left) = (&boxes[place], middles[place], lefts[node.depth]);
        let (end, next) = (left + widths[node.depth].1, lefts[node.depth + 1]);
        let mut top = middle - stacks[place] / 2.0;
        for (chosen, child) in &node.children {
            let y = top + bands[*child] / 2.0;
            (middles[*child], top) = (y, top + bands[*child]);
            let wins = nodes[*child].winner == Some(node.mover);
            let style = stroke(
                Mark::from(Some(node.mover)).ink(),
                if wins { 2.2 } else { 0.9 },
            );
            drawing.path('L', &[(left + own.width, middle), (end, middle)], &style);
            drawing.path(
                'C',
                &[
                    (end, middle),
                    (end + FAN / 2.0, middle),
                    (end + FAN / 2.0, y),
                    (end + FAN, y),
                ],
                &style,
            );
            drawing.path('L', &[(end + FAN, y), (next, y)], &style);
            drawing.text(((end + FAN + next) / 2.0, y - 10.0), FONT, INK, chosen);
        }
        drawing.place((left, middle - own.height / 2.0), own);
    }
    let [blue, red] = &tree.names;
    let key = format!(
        "Blue is {blue} and orange is {red}. A box has its winner's colour. A thick line is a winning move."
    );
    Drawing::column(
        &[
            Drawing::caption(title, 15.0),
            drawing,
            Drawing::caption(&key, FONT),
        ],
        10.0,
    )
    .document(title)
}

fn boxes(tree: &Tree) -> Vec<Drawing> {
    let repeated = Vec::from_iter(BTreeSet::from_iter(
        tree.nodes.iter().filter_map(|node| node.same_as),
    ));
    let number = |place: usize| repeated.binary_search(&place).ok().map(|index| index + 1);
    let mut painter = Painter::default();
    let boxes = tree.nodes.iter().enumerate().map(|(place, node)| {
        let caption = match (number(place), node.same_as.and_then(number)) {
            (Some(own), _) => format!("#{own}: {}", tree.caption(node)),
            (_, Some(other)) => format!("see #{other}"),
            _ => tree.caption(node),
        };
        let caption = Drawing::caption(&(caption + if node.is_cut { " …" } else { "" }), 10.0);
        let inside = Drawing::column(
            &[painter.superposition(&node.view).scaled(0.7), caption],
            2.0,
        );
        let mut own = Drawing::new(inside.width + 2.0 * PADDING, inside.height + 1.5 * PADDING);
        let mark = Mark::from(node.winner);
        let dashes = if node.same_as.is_some() {
            "4 3"
        } else {
            "none"
        };
        let style = format!(
            r#"rx="6" fill="{}" fill-opacity="0.35" stroke="{}" stroke-dasharray="{dashes}""#,
            mark.fill(),
            mark.ink()
        );
        own.rectangle((0.0, 0.0), (own.width, own.height), &style);
        own.place((PADDING, PADDING), &inside);
        own
    });
    boxes.collect()
}
