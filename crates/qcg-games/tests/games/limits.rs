//! Large input works, and bad input is refused with a typed error.

use qcg_core::{Player, Ruleset, RulesetExt};
use qcg_games::{
    petgraph::{Directed, Undirected},
    *,
};

use crate::graph;

#[test]
fn a_million_vertices_load_and_play() {
    const N: usize = 1_000_000;
    let matching = graph::<Undirected>(N, (0..N / 2).map(|v| (v, N - 1 - v, 1)));
    let game = Geography::new(&matching, 0).unwrap();
    assert!(game.moves(&game.start(), Player::Left).eq([N - 1]));
    let game = NodeKayles::new(&matching).unwrap();
    let next = game.play(&game.start(), Player::Left, &0).unwrap();
    assert_eq!(next.remaining().len(), N - 2);
    let parts = game.hints().components().unwrap().components(&next);
    let sizes = parts.iter().map(|part| part.remaining().len());
    assert_eq!(sizes.sum::<usize>(), N - 2);
}

#[test]
fn moves_are_lazy_and_sums_do_not_overflow() {
    assert!(Nim.can_move(&Heaps::from([u64::MAX]), Player::Left));
    for (weight, moves) in [(i64::MAX, 2), (i64::MIN, 0)] {
        let heavy = graph::<Undirected>(2, [(0, 1, weight); 4]);
        let game = MaxCut::new(&heavy, &[false; 2]).unwrap();
        assert_eq!(game.moves(&game.start(), Player::Left).count(), moves);
    }
}

#[test]
fn bad_boards_are_refused() {
    for side in [1_000_000, usize::MAX] {
        let (rows, columns) = (side, side);
        let error = BoardError::TooLarge { rows, columns };
        assert_eq!(Hex::new(side, side), Err(error.clone()));
        assert_eq!(Domineering::new(side, side), Err(error));
    }
    assert_eq!(Hex::new(0, 3), Err(BoardError::Empty));
    let (game, cell) = (Hex::new(2, 2).unwrap(), Cell::new(0, 1));
    let both = game.position([cell], [cell]);
    assert_eq!(both, Err(BoardError::BothColours(cell)));
    let narrow = Domineering::new(2, 1).unwrap();
    assert_eq!(narrow.position([cell]), Err(BoardError::OffBoard(cell)));
}

#[test]
fn bad_graphs_and_amounts_are_refused() {
    let two = graph::<Undirected>(2, []);
    let (vertex, vertices) = (2, 2);
    let missing = Some(GraphError::NoSuchVertex { vertex, vertices });
    assert_eq!(Geography::new(&two, 2).err(), missing);
    assert_eq!(Snort::with_tokens(&two, [2], []).err(), missing);
    let both = Snort::with_tokens(&two, [1], [1]);
    assert_eq!(both.err(), Some(GraphError::BothColours(1)));
    let (expected, found) = (2, 1);
    let short = Some(GraphError::WrongSize { expected, found });
    assert_eq!(MaxCut::new(&two, &[true]).err(), short);
    let mut game = Geography::new(&two, 0).unwrap();
    assert_eq!(game.add_graph(&graph::<Undirected>(1, []), 0).err(), short);
    let mixed = game.add_graph(&graph::<Directed>(2, []), 0);
    assert_eq!(mixed, Err(GraphError::MixedDirections));
    let huge = NodeKayles::new(&graph::<Undirected>(MAX_VERTICES + 1, []));
    assert_eq!(huge.err(), Some(GraphError::TooLarge(MAX_VERTICES + 1)));
    let zero = Subtraction::new([1, 0]);
    assert_eq!(zero, Err(subtraction::AmountError::Zero));
}
