//! The files of the KONECT collection: `% sym`, `% asym` or `% bip`, perhaps a comment with the
//! counts, and then rows `FROM TO [WEIGHT [TIME]]`.

use qcg_core::Meter;

use super::{GraphFile, GraphReader, ReadError, graph::Builder, text};
use crate::MAX_VERTICES;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Undirected,
    Directed,
    /// The two columns are numbered apart.
    Bipartite,
}

/// What the first line declares, if it is KONECT's, and whether a weight may be negative.
pub(super) fn kind(text: &str) -> Option<(Kind, bool)> {
    let mut lines = text::lines(text).take_while(|(_, line)| text::is_comment(line));
    let (_, line) = lines.find(|(_, line)| line.starts_with('%'))?;
    let words = Vec::from_iter(text::words(&line[1..]).take(3).map(str::to_ascii_lowercase));
    let kind = match words.first().filter(|_| words.len() <= 2)?.as_str() {
        "sym" => Kind::Undirected,
        "asym" => Kind::Directed,
        "bip" => Kind::Bipartite,
        _ => return None,
    };
    let signed = ["signed", "multisigned", "weighted", "multiweighted"];
    Some((
        kind,
        words.get(1).is_some_and(|word| signed.contains(&&**word)),
    ))
}

pub(super) fn read(
    text: &str,
    (kind, signed): (Kind, bool),
    reader: GraphReader,
    meter: &Meter,
) -> Result<GraphFile, ReadError> {
    let name = |side: usize, number: i128| match kind {
        Kind::Bipartite => format!("{}{number}", ["L", "R"][side]).into(),
        _ => number.to_string().into(),
    };
    let mut graph = Builder::new(reader, meter);
    for (number, line) in text::content(text) {
        let wrong = || ReadError::expected(number, "KONECT's `FROM TO [WEIGHT [TIME]]`", line);
        let mut words = text::numbers(line);
        let mut end = |side| {
            let vertex = words.next().and_then(text::whole).ok_or_else(wrong)?;
            graph.vertex(number, name(side, vertex))
        };
        let ends = [end(0)?, end(1)?];
        let word = words.next().unwrap_or("1");
        if !signed && text::real(word).ok_or_else(wrong)? < 0.0 {
            let cause =
                "this row removes an edge, so the network is dynamic; save it as it is at one time";
            return Err(ReadError::at(number, cause));
        }
        let weight = graph.weight(number, word)?;
        if words.nth(1).is_some() {
            return Err(wrong());
        }
        graph.edge(number, ends, weight)?;
    }
    // The counts show the vertices that have no edge.
    let counts = text::heading(text).find_map(|line| {
        let counts: Option<Vec<_>> = text::words(line).take(4).map(text::count).collect();
        <[i128; 3]>::try_from(counts?).ok()
    });
    if let Some([edges, left, right]) = counts {
        graph.compare_edges(1, edges)?;
        for (side, count) in [left, right].into_iter().enumerate() {
            for vertex in 1..=ReadError::bound(1, count, "vertices", MAX_VERTICES)? {
                graph.vertex(1, name(side, vertex as i128))?;
            }
        }
    } else if text::content(text).next().is_none() {
        return Err(ReadError::no_graph());
    }
    graph.finish(kind == Kind::Directed)
}
