//! The algorithm on other games, against plain recursion.

use std::{
    collections::{BTreeSet, HashMap},
    iter,
};

use qcg_core::{
    Flavor, Impartial, Limits, Misere, Outcome, Player, Quantum, Ruleset, RulesetExt, SolveError,
};
use qcg_games::{
    Domineering, Heaps, Nim,
    subtraction_matrix::{Family, SubtractionMatrix},
};

use crate::{
    Query,
    grover::{Algorithm, Grover, GroverError},
};

/// The mex of the options' values, which is 0 just where `player` loses. Misère play caps it at 1.
fn value<R: Ruleset>(
    game: &R,
    position: &R::Position,
    player: Player,
    known: &mut HashMap<(R::Position, Player), u64>,
) -> u64 {
    if let Some(&value) = known.get(&(position.clone(), player)) {
        return value;
    }
    let options: BTreeSet<_> = game
        .moves(position, player)
        .map(|label| {
            value(
                game,
                &game.play(position, player, &label).unwrap(),
                player.opponent(),
                known,
            )
        })
        .collect();
    let value = match game.is_misere() {
        true => u64::from(options.is_empty() || options.contains(&0)),
        false => (0..).find(|value| !options.contains(value)).unwrap(),
    };
    known.insert((position.clone(), player), value);
    value
}

fn compare<R: Ruleset>(game: &R, start: &R::Position) {
    let mut known = HashMap::new();
    let mut value = |position: &R::Position, player| value(game, position, player, &mut known);
    let solve = |query| Grover::new().solve(game, start, query);
    let nimber = solve(Query::new().nimber()).map(|found| found.nimber().unwrap().get());
    if game.is_impartial() && !game.is_misere() {
        assert_eq!(nimber, Ok(value(start, Player::Left)));
    } else {
        assert_eq!(nimber, Err(SolveError::NoNimber.into()));
    }
    let found = solve(Query::new().all_moves().line()).unwrap();
    assert!(found.is_probabilistic());
    for first in Player::BOTH {
        let winner = found.outcome().winner(first);
        let winning = game
            .moves(start, first)
            .filter(|label| value(&game.play(start, first, label).unwrap(), first.opponent()) == 0);
        assert_eq!(found.winning_moves(first), Vec::from_iter(winning));
        let (mut position, mut player) = (start.clone(), first);
        for label in found.line(first) {
            assert_eq!(value(&position, player) != 0, player == winner);
            (position, player) = (
                game.play(&position, player, label).unwrap(),
                player.opponent(),
            );
        }
        assert!(!game.can_move(&position, player));
        assert_eq!(game.is_misere(), player == winner);
    }
}

#[test]
fn it_agrees_with_plain_recursion() {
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
    let solve =
        |settings: Grover, wrap, start| settings.solve(&Counter(wrap), &start, Query::new());
    let long = solve(Grover::new(), None, 100_001).unwrap();
    assert_eq!(
        (long.outcome(), long.queries()),
        (Outcome::Next, Some(100_001))
    );
    assert_eq!(
        solve(Grover::new(), Some(5), 9).unwrap_err(),
        SolveError::Cycle.into()
    );
    let limited = solve(
        Grover::new().limits(Limits::new().states(1000)),
        None,
        u64::MAX,
    );
    assert!(matches!(
        limited,
        Err(GroverError::Solve(SolveError::Unknown { .. }))
    ));
    assert!(solve(Grover::new().algorithm(Algorithm::TopDown), None, 1).is_err());
}
