//! The engine on other games, against the literal one.

use std::{collections::BTreeSet, iter};

use qcg_core::{
    Flavor, Impartial, Limits, Misere, Outcome, Player, Quantum, Ruleset, RulesetExt, SolveError,
};
use qcg_games::{
    Domineering, Heaps, Nim,
    subtraction_matrix::{Family, SubtractionMatrix},
};

use crate::{
    Engine, Query, Solver,
    grover::{Algorithm, Grover},
};

fn compare<R: Ruleset>(game: &R, start: &R::Position) {
    let mut query = Query::new().all_moves().line();
    if game.is_impartial() && !game.is_misere() {
        query = query.nimber();
    }
    let [exact, grover] =
        [Engine::Literal, Engine::Grover].map(|engine| Solver::new().engine(engine));
    let expected = exact.solve(game, start, query).unwrap();
    let found = grover.solve(game, start, query).unwrap();
    assert_eq!(
        (found.outcome(), found.nimber()),
        (expected.outcome(), expected.nimber())
    );
    assert_eq!(grover.outcome(game, start), Ok(expected.outcome()));
    assert!(found.is_probabilistic() && !expected.is_probabilistic());
    for first in Player::BOTH {
        let [a, b] = [&found, &expected].map(|each| BTreeSet::from_iter(each.winning_moves(first)));
        assert_eq!(a, b);
        let (mut position, mut player) = (start.clone(), first);
        for label in found.line(first) {
            (position, player) = (
                game.play(&position, player, label).unwrap(),
                player.opponent(),
            );
            let winner = exact.outcome(game, &position).unwrap().winner(player);
            assert_eq!(winner, expected.outcome().winner(first));
        }
        assert!(!game.can_move(&position, player));
    }
}

#[test]
fn it_agrees_with_the_literal_engine() {
    for heaps in [[0, 0], [1, 1], [9, 9], [20, 7]] {
        compare(&Nim, &Heaps::from(heaps));
        compare(&Misere::new(Nim), &Heaps::from(heaps));
    }
    for flavor in [Flavor::A, Flavor::B, Flavor::C, Flavor::D] {
        let game = Quantum::new(Nim).flavor(flavor);
        compare(&game, &game.start(Heaps::from([3, 3])));
    }
    for (rows, columns) in [(1, 4), (2, 3), (4, 1)] {
        let board = Domineering::new(rows, columns).unwrap();
        compare(&Misere::new(&board), &board.start());
        let game = Quantum::new(&board);
        compare(&game, &game.start(board.start()));
    }
    compare(
        &SubtractionMatrix::generate(Family::Balanced, 150, 3).unwrap(),
        &150,
    );
}

#[test]
fn its_answers_come_from_measurements() {
    let game = SubtractionMatrix::generate(Family::Hard, 200, 1).unwrap();
    let lost = game
        .winning_positions()
        .iter()
        .rposition(|wins| !wins)
        .unwrap();
    let wrong = |settings: Grover| {
        let solve = |seed| {
            settings
                .clone()
                .seed(seed)
                .solve(&game, &lost, Query::new())
                .unwrap()
        };
        (0..100)
            .filter(|&seed| solve(seed).outcome() != Outcome::Previous)
            .count()
    };
    let settings = Grover::new().algorithm(Algorithm::GroverRow);
    assert_eq!(wrong(settings.clone()), 0);
    assert!(wrong(settings.repeats(0)) > 0);
}

/// One move, which counts down. From 0 it goes to the given number, if there is one.
struct Counter(Option<u64>);

impl Ruleset for Counter {
    type Kind = Impartial;
    type Position = u64;
    type Move = ();

    fn moves(&self, position: &u64, player: Player) -> impl Iterator<Item = ()> {
        iter::once(()).filter(move |label| self.apply(position, player, label).is_some())
    }

    fn apply(&self, position: &u64, _: Player, (): &()) -> Option<u64> {
        position.checked_sub(1).or(self.0)
    }
}

#[test]
fn long_endless_and_cyclic_games() {
    let solver = Solver::new().engine(Engine::Grover);
    let long = solver
        .solve(&Counter(None), &100_001, Query::new())
        .unwrap();
    assert_eq!(
        (long.outcome(), long.queries()),
        (Outcome::Next, Some(100_001))
    );
    assert_eq!(
        solver.outcome(&Counter(Some(5)), &9),
        Err(SolveError::Cycle)
    );
    let limited = solver
        .limits(Limits::new().states(1000))
        .outcome(&Counter(None), &u64::MAX);
    assert!(matches!(limited, Err(SolveError::Unknown { .. })));
    assert!(
        Grover::new()
            .algorithm(Algorithm::TopDown)
            .solve(&Counter(None), &1, Query::new())
            .is_err()
    );
}
