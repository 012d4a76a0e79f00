//! Outcomes in flavour D at width 2, in games large enough for pairs to collapse and to win.

use qcg_games::{Clobber, Cram, NoGo};

use super::*;

/// Compares the outcome of `base` after each first move with that of a search that prunes no pair.
/// The literal one is used where it can finish. Otherwise a budget that is never spent turns the duel off.
fn compare_duels<R>(base: R, start: R::Position)
where
    R: Ruleset<Position: Send + Sync, Move: Send + Sync> + Send + Sync + 'static,
{
    let (base, start, meter) = (
        AnyRuleset::new(base),
        AnyPosition::new(start),
        &Meter::unlimited(),
    );
    let (free, literal) = (
        Quantum::new(base.clone()),
        Solver::new().engine(Engine::Literal),
    );
    let literal = literal.limits(Limits::new().states(400));
    let start = free.start(start);
    let positions = Vec::from_iter(
        free.successors(&start, Player::Left, meter)
            .map(|it| it.1)
            .step_by(3)
            .take(6),
    );
    for misere in [false, true] {
        let game = Misere::when(misere, free.clone());
        let plain = Misere::when(
            misere,
            Quantum::new(base.clone()).budget(Budget::Shared(999)),
        );
        let (view, mut unpruned) = (&resolve(&game), crate::Search::new(&plain));
        let eager = Tuning {
            first_round: 1,
            solo_states: 1,
            bitmap_nodes: 0,
            ..Tuning::default()
        };
        let lazy = Tuning {
            listed_moves: 0,
            ..eager
        };
        let mut searches = [
            (eager, SEARCHES),
            (
                Tuning {
                    threads: 2,
                    ..eager
                },
                UNHINTED,
            ),
            (lazy, UNHINTED),
        ]
        .map(|(tuning, methods)| (tuning, Tables::of(&view.game, methods)));
        for position in [&start].into_iter().chain(&positions) {
            let expected = literal.outcome(&game, position).unwrap_or_else(|_| {
                let own = plain
                    .base()
                    .superpose(position.realizations().iter().cloned())
                    .unwrap();
                unpruned
                    .solve(&Solver::new(), &own, Query::new())
                    .unwrap()
                    .outcome
            });
            for (tuning, tables) in &mut searches {
                let found = solve(tables, view, (position, Query::new()), *tuning, meter).unwrap();
                assert_eq!(found.outcome, expected, "{base:?} {position:?} {tuning:?}");
            }
        }
    }
}

#[test]
fn random_games() {
    let config = Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::default()
    };
    // With 70 labels, some share a bit of a signature.
    let games = select(vec![(6, 0.5), (9, 0.35), (70, 0.05)]).prop_flat_map(|(labels, density)| {
        let row = move || vec(option::weighted(density, 1..6usize), labels);
        (vec([row(), row()], 8..20), any::<bool>())
    });
    let result = TestRunner::new(config).run(&games, |(targets, impartial)| {
        let start = targets.len() - 1;
        compare_duels(Labelled { targets, impartial }, start);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn boards_with_symmetries() {
    macro_rules! compare {
        ($($game:expr),*) => {$(
            let game = $game.unwrap();
            let start = game.start();
            compare_duels(game, start);
        )*};
    }
    compare!(
        Clobber::new(3, 3),
        Clobber::new(2, 4),
        NoGo::new(2, 3),
        NoGo::new(1, 7)
    );
    compare!(
        Domineering::new(4, 4),
        Domineering::new(3, 4),
        Cram::new(3, 4),
        Hex::new(2, 4)
    );
}
