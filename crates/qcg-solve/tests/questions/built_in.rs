//! Every built-in game passes the law check.

use qcg_core::{Quantum, Ruleset, Sum};
use qcg_games::{
    hackenbush::Colour,
    petgraph::graph::DiGraph,
    qbf::{Ending, Order, Side},
    subtraction_matrix::SubtractionMatrix,
    *,
};
use qcg_solve::laws::Check;

use crate::{graph, path, random_game, random_graph, rng};

#[track_caller]
fn passes<R: Ruleset, const N: usize>(game: &R, starts: [R::Position; N]) {
    match Check::new().positions(120).run(game, starts) {
        Ok(report) => assert!(
            report.positions() > 2 && report.comparisons() > 20,
            "{report:?}"
        ),
        Err(error) => panic!("{error}"),
    }
}

macro_rules! from_start {
    ($($game:expr),* $(,)?) => {$(
        let game = $game.unwrap();
        passes(&game, [game.start()]);
    )*};
}

#[test]
fn heap_games() {
    passes(&Nim, [[3, 2, 4].into(), [5, 0, 1].into()]);
    passes(&Subtraction::new([2, 3, 7]).unwrap(), [[12, 9].into()]);
    passes(&TrileanNim, [TrileanNim.position(&[2, 1, 2]).unwrap()]);
    from_start!(
        BooleanNim::new(5),
        SubtractionMatrix::from_fn(9, |from, to| (from + 2 * to) % 3 > 0)
    );
}

#[test]
fn board_games() {
    from_start!(
        Domineering::new(3, 4),
        Domineering::new(6, 6),
        Hex::new(3, 3),
        Atropos::new(3),
        BrusselsSprouts::new(2),
    );
}

#[test]
fn graph_games() {
    let rng = &mut rng(6);
    for _ in 0..2 {
        let random = &random_graph(rng, 7);
        from_start!(NodeKayles::new(random), Snort::new(random));
    }
    let wheel = &graph(6, (1..6).flat_map(|v| [(0, v), (v, v % 5 + 1)]));
    let arcs =
        DiGraph::<(), ()>::from_edges([(0, 1), (0, 2), (1, 2), (2, 3), (3, 1), (3, 4), (1, 4)]);
    let edges = [(0, 1), (1, 2), (0, 2), (2, 3), (0, 4), (4, 4)]
        .into_iter()
        .zip(Colour::ALL.iter().cycle());
    from_start!(
        Geography::new(wheel, 1),
        Geography::new(&arcs, 0),
        MaxCut::new(wheel, &[false; 6]),
        BigraphNodeKayles::new(&path(7), [0, 2, 4, 6]),
        Hackenbush::new(5, edges.map(|((u, v), &colour)| (u, v, colour))),
    );
    let mut game = Geography::new(wheel, 1).unwrap();
    let other = game.add_graph(&path(6), 1).unwrap();
    passes(&game, [game.start(), other]);
}

#[test]
fn formula_games() {
    let formula = || Cnf::new(4, [&[1, -2, 3][..], &[-1, 4], &[2, -3, -4]]).unwrap();
    for &order in Order::ALL {
        for &ending in Ending::ALL {
            let game = Qbf::new(formula(), order, ending);
            passes(&game, [game.start()]);
        }
    }
    from_start!(
        QuantumLevel::new(formula(), 2, 2, Side::True),
        AvoidTrue::new(Cnf::new(6, [&[1, 2][..], &[2, 3, 4], &[5]]).unwrap()),
    );
}

#[test]
fn data_and_combinators() {
    let game = random_game(&mut rng(7), 8);
    passes(&game, [game.position("8").unwrap()]);
    let board = Domineering::new(2, 2).unwrap();
    passes(
        &Sum::new(Nim, &board).unwrap(),
        [([2, 1].into(), board.start())],
    );
    let lifted = Quantum::new(Nim);
    passes(&lifted, [lifted.start([2, 1].into())]);
}
