//! The solver as a user meets it: known values, limits and very long games.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use qcg_core::{
    Budget, Flavor, Impartial, Limit, Limits, Misere, Nimber, Outcome, Player, Quantum, Ruleset,
    RulesetExt, SolveError,
};
use qcg_games::{Heaps, Nim, Subtraction};
use qcg_solve::{Engine, Query, Solver};

fn solvers() -> [Solver; 3] {
    [
        Solver::new().engine(Engine::Literal),
        Solver::new(),
        Solver::new().threads(2),
    ]
}

fn limit<T: std::fmt::Debug>(result: Result<T, SolveError>) -> Limit {
    match result {
        Err(SolveError::Unknown { limit, .. }) => limit,
        other => panic!("expected a limit, got {other:?}"),
    }
}

/// Burke, Ferland and Teng, "Quantum Combinatorial Games", section 1.
#[test]
fn the_worked_examples_of_the_paper() {
    let game = Quantum::new(Nim);
    let start = |heaps: [u64; 2]| game.start(Heaps::from(heaps));
    for solver in solvers() {
        assert_eq!(
            solver.outcome(&Nim, &Heaps::from([2, 2])),
            Ok(Outcome::Previous)
        );
        assert_eq!(solver.outcome(&game, &start([2, 2])), Ok(Outcome::Next));
        assert_eq!(solver.outcome(&game, &start([3, 2])), Ok(Outcome::Previous));
        let solution = solver
            .solve(&game, &start([4, 2]), Query::new().winning_move())
            .unwrap();
        let chosen = solution.winning_move(Player::Left).unwrap();
        assert_eq!(
            game.play(&start([4, 2]), Player::Left, chosen).unwrap(),
            start([3, 2])
        );
    }
}

/// These are the first to go wrong if the larger of two comparable realizations is dropped.
#[test]
fn the_smaller_realization_is_the_one_dropped() {
    let game = Quantum::new(Nim);
    for solver in solvers() {
        for (heaps, nimber) in [([3, 3], 4), ([3, 4], 1)] {
            assert_eq!(
                solver.nimber(&game, &game.start(Heaps::from(heaps))),
                Ok(Nimber::new(nimber))
            );
        }
    }
}

#[test]
fn threads_do_not_change_answers_once_tables_grow() {
    let game = Quantum::new(Nim);
    for heaps in [vec![9, 9], vec![4, 4, 3]] {
        for query in [Query::new().line(), Query::new().nimber().all_moves()] {
            let [one, many] = [1, 3].map(|threads| {
                Solver::new()
                    .threads(threads)
                    .solve(&game, &game.start(heaps.clone().into()), query)
                    .unwrap()
            });
            assert_eq!(one.nimber(), many.nimber());
            assert_eq!(
                one.winning_moves(Player::Left),
                many.winning_moves(Player::Left)
            );
            assert_eq!(one.line(Player::Left), many.line(Player::Left));
        }
    }
}

#[test]
fn a_game_of_100_000_moves_is_ordinary() {
    let base = Subtraction::new([1]).unwrap();
    let game = Quantum::new(&base);
    for solver in solvers() {
        let solution = solver
            .solve(
                &game,
                &game.start(Heaps::from([100_001])),
                Query::new().nimber().line(),
            )
            .unwrap();
        assert_eq!(
            (solution.nimber(), solution.line(Player::Left).len()),
            (Some(Nimber::new(1)), 100_001)
        );
        assert_eq!(
            solver.outcome(&base, &Heaps::from([100_000])),
            Ok(Outcome::Previous)
        );
    }
}

#[test]
fn a_limit_gives_unknown() {
    for flavor in [Flavor::C, Flavor::D] {
        let game = Quantum::new(Nim).flavor(flavor);
        for solver in solvers() {
            let run = |limits: Limits, heaps: [u64; 2]| {
                solver
                    .clone()
                    .limits(limits)
                    .nimber(&game, &game.start(Heaps::from(heaps)))
            };
            assert_eq!(
                limit(run(Limits::new().time(Duration::from_millis(20)), [25, 25])),
                Limit::Time
            );
            assert_eq!(
                limit(run(Limits::new().states(2000), [25, 25])),
                Limit::States
            );
            assert_eq!(
                limit(run(Limits::new(), [1_000_000_000_000_000_000, 3])),
                Limit::Size
            );

            let flag = Arc::new(AtomicBool::new(false));
            let limits = Limits::new()
                .cancel(Arc::clone(&flag))
                .progress(move |_| flag.store(true, Ordering::Relaxed));
            assert_eq!(limit(run(limits, [25, 25])), Limit::Cancelled);
        }
    }
}

#[test]
fn only_impartial_normal_play_has_nimbers() {
    let game = Quantum::new(Nim).budget(Budget::PerPlayer(1, 0));
    assert_eq!(
        Solver::new().nimber(&game, &game.start(Heaps::from([2, 2]))),
        Err(SolveError::NoNimber)
    );
    assert_eq!(
        Solver::new().nimber(&Misere::new(Nim), &Heaps::from([2])),
        Err(SolveError::NoNimber)
    );
}

#[test]
fn a_ruleset_that_loops_is_an_error() {
    struct Ring(u32);

    impl Ruleset for Ring {
        type Kind = Impartial;
        type Position = u32;
        type Move = ();

        fn moves(&self, _: &u32, _: Player) -> impl Iterator<Item = ()> {
            std::iter::once(())
        }

        fn apply(&self, place: &u32, _: Player, (): &()) -> Option<u32> {
            Some((place + 1) % self.0)
        }
    }

    for solver in solvers() {
        for length in [1, 3, 5000] {
            let game = Quantum::new(Ring(length));
            assert_eq!(
                solver.outcome(&game, &game.start(0)),
                Err(SolveError::Cycle)
            );
            assert_eq!(solver.outcome(game.base(), &0), Err(SolveError::Cycle));
        }
    }
}
