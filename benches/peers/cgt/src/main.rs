//! Times classical canonical forms against the `cgt` crate, on one thread, from empty tables.
//!
//! Run it with `cargo run --release`, and add a word to keep only the rows whose names hold it.
//! `cgt` is under the AGPL, so this package stays outside the workspace and is never published.

use std::{hint::black_box, time::Duration};

use cgt::{
    graph::{Graph, VertexIndex, adjacency_matrix::undirected::UndirectedGraph},
    grid::small_bit_grid::SmallBitGrid,
    short::partizan::{
        games::{domineering, snort},
        partizan_game::PartizanGame,
        transposition_table::ParallelTranspositionTable,
    },
};
use cpu_time::ProcessTime;
use qcg_core::{Limits, Meter, Ruleset, value::Values};
use qcg_games::{Domineering, Snort, petgraph::graph::UnGraph};
use qcg_solve::Solver;

type Edges = Vec<(u32, u32)>;

/// The result of `run` and its least CPU time, over as many runs as start in half a second.
fn timed<T>(mut run: impl FnMut() -> T) -> (T, Duration) {
    let (began, mut least) = (ProcessTime::now(), Duration::MAX);
    loop {
        let start = ProcessTime::now();
        let result = black_box(run());
        least = least.min(start.elapsed());
        if began.elapsed() > Duration::from_millis(500) {
            return (result, least);
        }
    }
}

fn compare<R: Ruleset>(name: &str, game: &R, start: &R::Position, peer: &impl PartizanGame) {
    if (std::env::args().nth(1)).is_some_and(|word| !name.contains(&word)) {
        return;
    }
    let ((mut values, value), ours) = timed(|| {
        let mut values = Values::new();
        let value = Solver::new().value(game, start, &mut values);
        (values, value.expect("a value"))
    });
    let (form, theirs) = timed(|| peer.canonical_form(&ParallelTranspositionTable::new()));
    let read = values.parse(&form.to_string(), &Meter::new(&Limits::new()));
    assert_eq!(read, Ok(value), "the values of {name} differ");
    let ratio = theirs.as_secs_f64() / ours.as_secs_f64();
    println!("| {name} | {ours:.1?} | {theirs:.1?} | {ratio:.1} |");
}

fn grid(rows: u32, columns: u32) -> Edges {
    let cells = 0..rows * columns;
    let across = cells
        .clone()
        .filter(|v| v % columns > 0)
        .map(|v| (v - 1, v));
    across
        .chain(cells.skip(columns as usize).map(|v| (v - columns, v)))
        .collect()
}

fn main() {
    println!("| Position | qcg | cgt | Ratio |\n|---|---|---|---|");
    for (rows, columns) in [
        (2, 2),
        (3, 3),
        (4, 4),
        (4, 5),
        (5, 5),
        (3, 8),
        (2, 16),
        (4, 7),
    ] {
        let game = Domineering::new(rows.into(), columns.into()).expect("a board");
        let peer =
            domineering::Domineering::new(SmallBitGrid::empty(columns, rows).expect("a grid"));
        compare(
            &format!("Domineering {rows}×{columns}"),
            &game,
            &game.start(),
            &peer,
        );
    }
    let petersen = (0..5).flat_map(|v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)]);
    let graphs: [(&str, Edges); 8] = [
        ("path of 4", grid(1, 4)),
        ("path of 12", grid(1, 12)),
        ("path of 16", grid(1, 16)),
        ("star of 12", (1..12).map(|v| (0, v)).collect()),
        ("Petersen graph", petersen.collect()),
        (
            "complete graph of 10",
            (0..10).flat_map(|v| (0..v).map(move |u| (u, v))).collect(),
        ),
        ("grid 2×7", grid(2, 7)),
        ("grid 4×4", grid(4, 4)),
    ];
    for (name, edges) in graphs {
        let game = Snort::new(&UnGraph::<(), ()>::from_edges(&edges)).expect("a graph");
        let index = |vertex: u32| VertexIndex {
            index: vertex as usize,
        };
        let edges: Vec<_> = edges.iter().map(|&(u, v)| (index(u), index(v))).collect();
        let empty = vec![snort::VertexKind::Single(snort::VertexColor::Empty); game.vertices()];
        let peer = snort::Snort::new(UndirectedGraph::from_edges(&edges, &empty));
        compare(&format!("Snort, {name}"), &game, &game.start(), &peer);
    }
}
