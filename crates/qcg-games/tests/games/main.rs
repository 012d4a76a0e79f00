//! Move generators and hints, checked by brute force.

mod counts;
mod hints;
mod laws;
mod limits;

use std::collections::BTreeSet;

use qcg_core::{Player, Ruleset};
use qcg_games::petgraph::{EdgeType, Graph, graph::NodeIndex};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn graph<D: EdgeType>(
    vertices: usize,
    edges: impl IntoIterator<Item = (usize, usize, i64)>,
) -> Graph<(), i64, D> {
    let mut graph = Graph::default();
    for _ in 0..vertices {
        graph.add_node(());
    }
    for (u, v, weight) in edges {
        graph.add_edge(NodeIndex::new(u), NodeIndex::new(v), weight);
    }
    graph
}

/// Edges among `vertices` vertices numbered from `first`, loops and repeats included.
fn random_edges(seed: u64, first: usize, vertices: usize) -> Vec<(usize, usize, i64)> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let ends = first..first + vertices;
    let count = rng.random_range(0..=2 * vertices);
    let mut edge = || {
        let [u, v] = [(); 2].map(|()| rng.random_range(ends.clone()));
        (u, v, rng.random_range(-4..10))
    };
    (0..count).map(|_| edge()).collect()
}

fn children<R: Ruleset>(game: &R, position: &R::Position, player: Player) -> Vec<R::Position> {
    let play = |label| game.apply(position, player, &label).expect("a listed move");
    game.moves(position, player).map(play).collect()
}

/// Every position that moves in any order of players can reach.
fn reachable<R: Ruleset>(game: &R, start: R::Position) -> BTreeSet<R::Position> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(position) = pending.pop() {
        if !seen.contains(&position) {
            pending.extend(
                Player::BOTH
                    .iter()
                    .flat_map(|&p| children(game, &position, p)),
            );
            seen.insert(position);
        }
    }
    seen
}
