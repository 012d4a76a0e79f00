//! The number of alternating lines of each length, against counts made by other means.

use qcg_core::{Player, Ruleset};
use qcg_games::{
    petgraph::{Directed, Undirected},
    *,
};

use crate::{children, graph, random_edges, reachable};

fn lines<R: Ruleset>(game: &R, position: &R::Position, player: Player, depth: usize) -> usize {
    let deeper = |next| lines(game, next, player.opponent(), depth - 1);
    match depth {
        0 => 1,
        _ => children(game, position, player).iter().map(deeper).sum(),
    }
}

pub(crate) fn perft<R: Ruleset, const N: usize>(game: &R, start: &R::Position) -> [usize; N] {
    std::array::from_fn(|depth| lines(game, start, Player::Left, depth + 1))
}

#[test]
fn heap_games() {
    // Lines on one heap of n are subsets of its n smaller sizes.
    assert_eq!(perft(&Nim, &Heaps::from([5])), [5, 10, 10, 5, 1, 0]);
    assert_eq!(perft(&Nim, &Heaps::from([1, 1, 1])), [3, 6, 6, 0]);
    let game = Subtraction::new([2, 1, 2]).unwrap();
    assert_eq!(perft(&game, &Heaps::from([4])), [2, 4, 4, 1, 0]);
}

#[test]
fn graph_games() {
    let pairs = (0..4).flat_map(|u| (0..u).map(move |v| (u, v, 1)));
    let complete = graph::<Undirected>(4, pairs.clone());
    let game = Geography::new(&complete, 0).unwrap();
    assert_eq!(perft(&game, &game.start()), [3, 6, 6, 0]);
    let game = Geography::new(&graph::<Directed>(4, pairs), 3).unwrap();
    assert_eq!(perft(&game, &game.start()), [3, 3, 1, 0]);
    let game = MaxCut::new(&complete, &[false; 4]).unwrap();
    assert_eq!(perft(&game, &game.start()), [4, 12, 0]);

    let path = graph::<Undirected>(5, (1..5).map(|v| (v - 1, v, 1)));
    let game = NodeKayles::new(&path).unwrap();
    // Ordered independent sets: 5 of one vertex, 6 of two and 1 of three.
    assert_eq!(perft(&game, &game.start()), [5, 12, 6, 0]);
    let game = Snort::new(&path).unwrap();
    assert_eq!(perft(&game, &game.start()), [5, 12]);
    let game = Snort::with_tokens(&path, [0], [4]).unwrap();
    assert_eq!(perft(&game, &game.start()), [2, 1, 0]);
}

#[test]
fn board_games() {
    let game = Domineering::new(2, 3).unwrap();
    assert_eq!(perft(&game, &game.start()), [3, 4, 0]);
    let game = Hex::new(2, 2).unwrap();
    // Three of Left's six pairs connect, which ends 3 * 2 * 2 of the 24 lines early.
    assert_eq!(perft(&game, &game.start()), [4, 12, 24, 12]);
}

#[test]
fn positions_forget_the_order_of_play() {
    let game = Domineering::new(2, 2).unwrap();
    assert_eq!(reachable(&game, game.start()).len(), 6);
    let game = Snort::new(&graph::<Undirected>(3, [])).unwrap();
    assert_eq!(reachable(&game, game.start()).len(), 27);
}

#[test]
fn wide_sets_play_like_words() {
    const N: usize = 6;
    for seed in 0..30 {
        let counts = [0, 58, 61, 125].map(|first| {
            let graph = graph::<Undirected>(first + N, random_edges(seed, first, N));
            let geography = Geography::new(&graph, first).unwrap();
            let kayles = NodeKayles::new(&graph).unwrap();
            let snort = Snort::with_tokens(&graph, 0..first, []).unwrap();
            let cut = MaxCut::new(&graph, &vec![false; first + N]).unwrap();
            let kayles_start = kayles.position(0..first).unwrap();
            let positions = [
                reachable(&geography, geography.start()).len(),
                reachable(&kayles, kayles_start.clone()).len(),
                reachable(&snort, snort.start()).len(),
                reachable(&cut, cut.start()).len(),
            ];
            [
                perft(&geography, &geography.start()),
                perft(&kayles, &kayles_start),
                perft(&snort, &snort.start()),
                perft(&cut, &cut.start()),
                positions,
            ]
        });
        assert!(counts.iter().all(|each| *each == counts[0]), "seed {seed}");
    }
}
