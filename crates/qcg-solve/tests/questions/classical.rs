//! Split play and values against the literal search.

use qcg_core::{Limit, Limits, Meter, Misere, Outcome, Player, Quantum, Ruleset, SolveError};
use qcg_games::{
    BigraphNodeKayles, Cell, Domineering, Hackenbush, Heaps, Nim, NodeKayles, Snort, Subtraction,
    Take, hackenbush::Colour,
};
use qcg_solve::{Query, Search, Solver, values::Values};
use rand::RngExt;

use crate::{answers, graph, literal, path, random_graph, random_rules, rng};

fn value<R: Ruleset>(game: &R, position: &R::Position) -> String {
    let mut values = Values::new();
    let value = Solver::new().value(game, position, &mut values).unwrap();
    values.display(value).to_string()
}

fn assert_values_agree<R: Ruleset>(game: &R, position: &R::Position) {
    let (mut values, query) = (Values::new(), Query::new().all_moves());
    let (found, value) =
        (Solver::new().solve_with_value(game, position, query, &mut values)).unwrap();
    assert_eq!(
        Ok(value),
        literal().value(game, position, &mut values),
        "{position:?}"
    );
    let searched = literal().solve(game, position, query).unwrap();
    assert_eq!(
        [found.outcome(), values.outcome(value)],
        [searched.outcome(); 2]
    );
    for player in Player::BOTH {
        assert_eq!(found.winning_moves(player), searched.winning_moves(player));
    }
}

#[test]
fn classical_values_agree_with_the_literal_ones() {
    let rng = &mut rng(1);
    for _ in 0..60 {
        let game = Domineering::new(4, 5).unwrap();
        let cells = (0..6).map(|_| Cell::new(rng.random_range(0..4), rng.random_range(0..5)));
        assert_values_agree(&game, &game.position(cells).unwrap());
        let game = Snort::new(&random_graph(rng, 7)).unwrap();
        assert_values_agree(&game, &game.start());
        let edges =
            Vec::from_iter((0..14).map(|_| (rng.random_range(0..5), rng.random_range(5..11))));
        let game = BigraphNodeKayles::new(&graph(11, edges), 0..5).unwrap();
        assert_values_agree(&game, &game.start());
        let edges = (0..7).map(|_| [6, 6, 3].map(|bound| rng.random_range(0..bound)));
        let game = Hackenbush::new(6, edges.map(|[u, v, c]| (u, v, Colour::ALL[c]))).unwrap();
        assert_values_agree(&game, &game.start());
    }
}

#[test]
fn quantum_values_agree_with_the_literal_ones() {
    let rng = &mut rng(2);
    for _ in 0..150 {
        let base = Snort::new(&random_graph(rng, 4)).unwrap();
        let game = Quantum::with_rules(&base, random_rules(rng));
        let starts = (0..rng.random_range(1..3))
            .map(|_| base.position([rng.random_range(0..4)], []).unwrap());
        assert_values_agree(&game, &game.superpose(starts).unwrap());
        let base = Domineering::new(2, 4).unwrap();
        let game = Quantum::with_rules(&base, random_rules(rng));
        let starts = (0..rng.random_range(1..3)).map(|_| {
            base.position([Cell::new(0, rng.random_range(0..4))])
                .unwrap()
        });
        assert_values_agree(&game, &game.superpose(starts).unwrap());
    }
}

#[test]
fn split_play_gives_the_literal_answers() {
    let rng = &mut rng(3);
    for _ in 0..100 {
        let game = NodeKayles::new(&random_graph(rng, 13)).unwrap();
        let start = &game.start();
        assert_eq!(
            answers(&Solver::new(), &game, start),
            answers(&literal(), &game, start)
        );
        let heaps = &Heaps::from([(); 2].map(|()| rng.random_range(0..12)));
        assert_eq!(
            answers(&Solver::new(), &Nim, heaps),
            answers(&literal(), &Nim, heaps)
        );
        let game = Subtraction::new([(); 3].map(|()| rng.random_range(1..14))).unwrap();
        let heaps = &Heaps::from([rng.random_range(0..600), rng.random_range(0..4)]);
        assert_eq!(
            answers(&Solver::new(), &game, heaps),
            answers(&literal(), &game, heaps)
        );
    }
}

/// The nimbers of the largest components are never found, so each question leaves other facts for the next.
#[test]
fn components_that_are_only_compared_give_the_literal_nimbers() {
    let rng = &mut rng(12);
    for _ in 0..60 {
        let vertices = rng.random_range(11..19);
        let edge = |_| (rng.random_range(0..vertices), rng.random_range(1..vertices));
        let edges = Vec::from_iter((0..vertices + 3).map(edge));
        let edges = edges
            .iter()
            .map(|&(from, step)| (from, (from + step) % vertices));
        let game = NodeKayles::new(&graph(vertices, edges)).unwrap();
        let (mut kept, mut plain) = (Search::new(&game), Search::new(&game));
        let (start, meter) = (game.start(), &Meter::unlimited());
        let options = Vec::from_iter(game.successors(&start, Player::Left, meter).map(|it| it.1));
        for position in [&start].into_iter().chain(&options) {
            let query = Query::new().nimber().all_moves();
            let found = kept.solve(&Solver::new(), position, query).unwrap();
            let expected = plain.solve(&literal(), position, query).unwrap();
            assert_eq!(found.engine(), "components");
            assert_eq!(found.nimber(), expected.nimber());
            assert_eq!(
                found.winning_moves(Player::Left),
                expected.winning_moves(Player::Left)
            );
        }
    }
    for (rows, columns, nimber) in [(3, 8, 3), (3, 9, 1), (4, 5, 2), (5, 5, 0)] {
        let game = qcg_games::Cram::new(rows, columns).unwrap();
        assert_eq!(
            Solver::new().nimber(&game, &game.start()).unwrap().get(),
            nimber
        );
    }
}

/// Node Kayles on a path is Dawson's Chess, whose nimbers have period 34 from 52 on.
#[test]
fn every_width_of_mask_gives_the_nimbers_of_long_paths() {
    let nimber = |vertices| {
        let game = NodeKayles::new(&path(vertices)).unwrap();
        Solver::new().nimber(&game, &game.start()).unwrap().get()
    };
    assert_eq!([64, 98, 132, 268].map(nimber), [5; 4]);
}

#[test]
fn outcomes_out_of_reach_of_search_come_from_splitting() {
    let copies = (0..12).flat_map(|copy| (1..8).map(move |v| (8 * copy + v - 1, 8 * copy + v)));
    let game = Snort::new(&graph(96, copies)).unwrap();
    let solver = Solver::new().limits(Limits::new().states(200_000));
    // Snort with no tokens is its own negative, so an even number of copies is 0.
    assert_eq!(solver.outcome(&game, &game.start()), Ok(Outcome::Previous));
    // This has too many sites for masks: 256 single edges, each ±1, and one more vertex.
    let game = Snort::new(&graph(513, (0..256).map(|pair| (2 * pair, 2 * pair + 1)))).unwrap();
    assert_eq!(value(&game, &game.start()), "*");
}

#[test]
fn huge_heaps_are_instant() {
    let solver = Solver::new().limits(Limits::new().states(1000));
    let nimber = solver.nimber(&Nim, &Heaps::from([u64::MAX, 5])).unwrap();
    assert_eq!(nimber.get(), u64::MAX - 5);
    let moves = |heaps: [u64; 3]| solver.solve(&Nim, &heaps.into(), Query::new().all_moves());
    let expected = [Take::new(0, 1), Take::new(1, 1), Take::new(2, 1)];
    assert_eq!(
        moves([100_001, 100_001, 1])
            .unwrap()
            .winning_moves(Player::Left),
        expected
    );
    let huge = moves([1 << 60, 1, 0]).unwrap();
    let expected = [Take::new(0, (1 << 60) - 1)];
    assert_eq!(huge.winning_moves(Player::Left), expected);
    let game = Subtraction::new([1, 2, 3]).unwrap();
    assert_eq!(
        solver
            .nimber(&game, &Heaps::from([u64::MAX - 1]))
            .unwrap()
            .get(),
        2
    );
}

#[test]
fn misere_nim_follows_boutons_rule() {
    let (game, query) = (Misere::when(true, Nim), Query::new().all_moves().line());
    for code in 0..5 * 5 * 4 * 3 {
        let heaps = Heaps::from([code % 5, code / 5 % 5, code / 25 % 4, code / 100]);
        let [found, expected] =
            [Solver::new(), literal()].map(|it| it.solve(&game, &heaps, query).unwrap());
        assert_eq!(found.outcome(), expected.outcome());
        assert!(found.engine() == "heaps" || code == 0);
        assert_eq!(
            found.winning_moves(Player::Left),
            expected.winning_moves(Player::Left)
        );
        assert_eq!(found.line(Player::Left), expected.line(Player::Left));
    }
    let solver = Solver::new().limits(Limits::new().states(1));
    for (heaps, left) in [
        ([1 << 60, 1, 1], [1, 1, 1]),
        ([1 << 60, 1 << 61, 0], [1 << 60, 1 << 60, 0]),
    ] {
        let heaps = Heaps::from(heaps);
        let found = solver
            .solve(&game, &heaps, Query::new().winning_move())
            .unwrap();
        let next = game.apply(
            &heaps,
            Player::Left,
            found.winning_move(Player::Left).unwrap(),
        );
        assert_eq!(next, Some(Heaps::from(left)));
    }
}

#[test]
fn known_values_come_out() {
    let board = |rows, columns| Domineering::new(rows, columns).unwrap();
    assert_eq!(value(&board(2, 5), &board(2, 5).start()), "1/2");
    assert_eq!(value(&board(4, 5), &board(4, 5).start()), "1");
    assert_eq!(
        value(&Quantum::new(Nim), &Quantum::new(Nim).start([2, 2].into())),
        "*"
    );
    let stalk = (0..40).map(|v| (v, v + 1, if v == 0 { Colour::Blue } else { Colour::Red }));
    let game = Hackenbush::new(41, stalk).unwrap();
    assert_eq!(value(&game, &game.start()), format!("1/{}", 1u64 << 39));
}

#[test]
fn values_stop_at_limits_and_refuse_misere_play() {
    let (game, mut values) = (Domineering::new(7, 7).unwrap(), Values::new());
    let solver = Solver::new().limits(Limits::new().states(500));
    let stopped = solver.value(&game, &game.start(), &mut values);
    assert!(matches!(
        stopped,
        Err(SolveError::Unknown {
            limit: Limit::States,
            ..
        })
    ));
    let refused = solver.value(&Misere::new(&game), &game.start(), &mut values);
    assert!(matches!(refused, Err(SolveError::Unsupported { .. })));
    let game = Domineering::new(2, 2).unwrap();
    let switch = values.parse("±1", &Meter::new(&Limits::new())).unwrap();
    assert_eq!(solver.value(&game, &game.start(), &mut values), Ok(switch));
}
