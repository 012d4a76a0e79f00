//! Graphs by name, such as `grid:3x4`.

use qcg_core::Meter;

use super::{GraphFile, GraphReader, ReadError, graph::Builder, text};

const FORMS: &str = "path:N, cycle:N, grid:RxC, complete:N, petersen or hypercube:D";

#[derive(Clone, Copy)]
enum Kind {
    Path,
    Cycle,
    Grid,
    Complete,
    Petersen,
    Hypercube,
}

/// The kind of graph and the text of its sizes.
fn split(name: &str) -> Option<(Kind, &str)> {
    let name = text::trim(name);
    let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (word, sizes) = name.split_at(letters);
    let kind = match word.to_ascii_lowercase().as_str() {
        "path" | "p" => Kind::Path,
        "cycle" | "c" => Kind::Cycle,
        "grid" => Kind::Grid,
        "complete" | "k" => Kind::Complete,
        "petersen" => Kind::Petersen,
        "hypercube" | "q" => Kind::Hypercube,
        _ => return None,
    };
    let bracketed = sizes.strip_prefix('(').and_then(|s| s.strip_suffix(')'));
    let marked = sizes.strip_prefix([':', '-', '_', '=', ' ']);
    Some((kind, bracketed.or(marked).unwrap_or(sizes)))
}

pub(super) fn read(name: &str, reader: GraphReader, meter: &Meter) -> Result<GraphFile, ReadError> {
    let unknown = || ReadError::expected(1, FORMS, name);
    let (kind, sizes) = split(name).ok_or_else(unknown)?;
    let size = |word: &str| Some(text::count(word.trim())?.min(1 << 40) as u128);
    let words = sizes.split(['x', 'X', '×', ',']).take(3);
    let sizes: Option<Vec<u128>> = words.filter(|_| !sizes.is_empty()).map(size).collect();
    let sizes = sizes.ok_or_else(unknown)?;
    let (vertices, edges) = match (kind, &sizes[..]) {
        (Kind::Cycle, [..3]) => return Err(ReadError::at(1, "a cycle has at least 3 vertices")),
        (Kind::Path, &[n]) => (n, n.saturating_sub(1)),
        (Kind::Cycle, &[n]) => (n, n),
        (Kind::Grid, &[r, c]) => (r * c, (2 * r * c).saturating_sub(r + c)),
        (Kind::Complete, &[n]) => (n, n * n.saturating_sub(1) / 2),
        (Kind::Petersen, []) => (10, 15),
        (Kind::Hypercube, &[d]) => (1 << d.min(40), (d << d.min(40)) / 2),
        _ => return Err(unknown()),
    };
    let mut graph = Builder::new(reader, meter);
    let vertices = graph.count(1, vertices, 0)?;
    graph.expect_edges(1, edges)?;
    let last_size = sizes.last().map_or(0, |&size| size as usize);
    for vertex in 0..vertices {
        let mut join = |other: usize| match other < vertices {
            true => graph.edge(1, [vertex, other], 1.0),
            false => Ok(()),
        };
        match kind {
            Kind::Path => join(vertex + 1)?,
            Kind::Cycle => join((vertex + 1) % vertices)?,
            Kind::Grid => {
                if (vertex + 1) % last_size != 0 {
                    join(vertex + 1)?;
                }
                join(vertex + last_size)?;
            }
            Kind::Complete => (vertex + 1..vertices).try_for_each(join)?,
            Kind::Petersen if vertex < 5 => {
                join((vertex + 1) % 5)?;
                join(vertex + 5)?;
            }
            Kind::Petersen => join(5 + (vertex + 2) % 5)?,
            Kind::Hypercube => (0..last_size)
                .map(|bit| vertex | 1 << bit)
                .filter(|&other| other != vertex)
                .try_for_each(join)?,
        }
    }
    graph.finish(false)
}
