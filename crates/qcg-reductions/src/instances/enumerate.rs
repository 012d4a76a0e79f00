//! Small graphs, one of each shape. Each list grows from the one before, and repeats are found by a
//! canonical numbering: refine the vertices' colours, and try each way to break the first tie.

use std::collections::BTreeSet;

use super::Graph;

/// For each vertex, the bits of those that it has an arc to.
type Rows = Vec<u16>;

/// The graphs of this many vertices.
pub(super) fn graphs(vertices: usize) -> Vec<Graph> {
    let shapes = grow(Vec::new(), vertices, false, |rows| with_vertex(rows, 0));
    shapes.iter().map(|rows| graph(rows, false)).collect()
}

/// The connected graphs of this many vertices, with each different choice of vertex 0.
pub(super) fn rooted_connected_graphs(vertices: usize) -> Vec<Graph> {
    let Some(steps) = vertices.checked_sub(1) else {
        return Vec::new();
    };
    let shapes = grow(vec![0], steps, true, |rows| with_vertex(rows, 1));
    shapes.iter().map(|rows| graph(rows, false)).collect()
}

/// The digraphs of this many arcs, loops included, in which vertex 0 reaches every vertex.
pub(super) fn rooted_digraphs(arcs: usize) -> Vec<Graph> {
    let shapes = grow(vec![0], arcs, true, |rows| {
        let pairs = (0..rows.len()).flat_map(|from| (0..=rows.len()).map(move |to| (from, to)));
        let with_arc = |(from, to): (usize, usize)| {
            let mut next = rows.clone();
            next.resize(rows.len().max(to + 1), 0);
            next[from] |= 1 << to;
            next
        };
        pairs.map(with_arc).filter(|next| next != rows).collect()
    });
    shapes.iter().map(|rows| graph(rows, true)).collect()
}

fn grow(
    seed: Rows,
    steps: usize,
    rooted: bool,
    step: impl Fn(&Rows) -> Vec<Rows>,
) -> BTreeSet<Rows> {
    let named = |rows: Rows| {
        let colours = (0..rows.len()).map(|vertex| usize::from(rooted && vertex > 0));
        canonical(&rows, colours.collect())
    };
    let next = |shapes: BTreeSet<Rows>, _| shapes.iter().flat_map(&step).map(named).collect();
    (0..steps).fold(BTreeSet::from([seed]), next)
}

/// Each way to add a vertex, whose neighbours are the bits of a number from `least` up.
fn with_vertex(rows: &Rows, least: u16) -> Vec<Rows> {
    let extend = |neighbours: u16| {
        let old = rows.iter().enumerate();
        let old = old.map(|(vertex, row)| row | (neighbours >> vertex & 1) << rows.len());
        old.chain([neighbours]).collect()
    };
    (least..1 << rows.len()).map(extend).collect()
}

fn arcs(rows: &Rows) -> impl Iterator<Item = (usize, usize)> {
    let pairs = (0..rows.len()).flat_map(|from| (0..rows.len()).map(move |to| (from, to)));
    pairs.filter(|&(from, to)| rows[from] >> to & 1 == 1)
}

fn graph(rows: &Rows, directed: bool) -> Graph {
    Graph::from_edges(
        rows.len(),
        arcs(rows).filter(|(from, to)| directed || from < to),
    )
}

/// The same rows for all digraphs that differ only by a renumbering that keeps `colours`.
fn canonical(rows: &Rows, mut colours: Vec<usize>) -> Rows {
    // A colour becomes the number of vertices that sort before it, so the order of colours is kept.
    loop {
        let mut keys: Vec<_> = colours.iter().map(|&colour| (colour, 0u64, 0u64)).collect();
        for (from, to) in arcs(rows) {
            keys[from].1 += 1 << (4 * colours[to]);
            keys[to].2 += 1 << (4 * colours[from]);
        }
        let rank = |key| keys.iter().filter(|&other| other < key).count();
        let refined: Vec<usize> = keys.iter().map(rank).collect();
        if refined == colours {
            break;
        }
        colours = refined;
    }
    let holders = |colour| {
        (0..rows.len())
            .filter(|&vertex| colours[vertex] == colour)
            .collect()
    };
    let mut classes = (0..rows.len()).map(holders);
    let Some(tied): Option<Vec<usize>> = classes.find(|class: &Vec<usize>| class.len() > 1) else {
        let mut renamed = vec![0; rows.len()];
        arcs(rows).for_each(|(from, to)| renamed[colours[from]] |= 1 << colours[to]);
        return renamed;
    };
    let put_first = |&first: &usize| {
        let mut split = colours.clone();
        tied.iter()
            .for_each(|&vertex| split[vertex] += usize::from(vertex != first));
        canonical(rows, split)
    };
    tied.iter().map(put_first).min().expect("a tie has members")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first two are sequences A000088 and A126100 of the OEIS.
    #[test]
    fn the_counts_are_right() {
        let counts = |list: fn(usize) -> Vec<Graph>, most| -> Vec<usize> {
            (0..=most).map(|size| list(size).len()).collect()
        };
        assert_eq!(counts(graphs, 7), [1, 1, 2, 4, 11, 34, 156, 1044]);
        assert_eq!(
            counts(rooted_connected_graphs, 7),
            [0, 1, 1, 3, 11, 58, 407, 4306]
        );
        // With two arcs: a fork, a path, a 2-cycle, and an arc with a loop at either end.
        assert_eq!(counts(rooted_digraphs, 2), [1, 2, 5]);
    }
}
