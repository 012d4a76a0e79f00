//! Canonical forms of lifts against the literal search.

use qcg_core::{Limit, Limits, Player, Quantum, Ruleset, SolveError, value::Values};
use qcg_games::{
    Hackenbush,
    hackenbush::Colour::{Blue, Red},
};

use super::{DROPPED, Labelled};
use crate::{Engine, Query, Solver, question::tuning::Tuning};

/// Compares values and winning moves, and returns the engine that answered, if the game has a
/// partizan value.
pub(super) fn compare<R: Ruleset>(game: &R, start: &R::Position) -> Option<&'static str> {
    if game.is_impartial() || game.is_misere() {
        return None;
    }
    let (values, query) = (&mut Values::new(), Query::new().all_moves().line());
    let literal = (Solver::new().engine(Engine::Literal)).limits(Limits::new().states(600));
    let (expected, value) = match literal.solve_with_value(game, start, query, values) {
        Err(SolveError::Unknown { limit, .. }) => {
            assert_eq!(limit, Limit::States);
            return Some(DROPPED);
        }
        found => found.unwrap(),
    };
    let mut engine = None;
    for most_facts in [1, Tuning::default().most_facts] {
        let mut solver = Solver::new();
        solver.tuning.most_facts = most_facts;
        let (found, own) = solver.solve_with_value(game, start, query, values).unwrap();
        assert_eq!(
            (own, found.outcome, &found.winning_moves, &found.lines),
            (
                value,
                expected.outcome,
                &expected.winning_moves,
                &expected.lines
            )
        );
        engine = Some(found.engine());
    }
    engine
}

/// The value is that of a search of all 294,677 followers.
#[test]
fn few_followers_are_evaluated() {
    let stalks = [
        [Blue, Red],
        [Blue, Red],
        [Blue, Red],
        [Red, Blue],
        [Red, Blue],
    ];
    let edges = (stalks.into_iter().enumerate())
        .flat_map(|(n, [low, high])| [(0, 2 * n + 1, low), (2 * n + 1, 2 * n + 2, high)]);
    let game = Quantum::new(Hackenbush::new(11, edges).unwrap());
    let (start, values) = (game.start(game.base().start()), &mut Values::new());
    let solver = Solver::new().limits(Limits::new().states(20_000));
    let value = solver.value(&game, &start, values).unwrap();
    assert_eq!(values.display(value).to_string(), "1/2");
}

/// Positions 2 and 3 have the same lines if the players alternate: each gives Left one move.
#[test]
fn realizations_that_differ_only_out_of_turn_stay_apart() {
    let left = [None, Some(1), Some(2), Some(2)];
    let game = Quantum::new(Labelled {
        targets: left.map(|step| [vec![step], vec![None]]).to_vec(),
        impartial: false,
    });
    let (start, values) = (game.superpose([2, 3]).unwrap(), &mut Values::new());
    let (found, value) =
        (Solver::new().solve_with_value(&game, &start, Query::new(), values)).unwrap();
    assert_eq!(found.engine(), "forms");
    assert_eq!(found.outcome().winner(Player::Right), Player::Left);
    assert_eq!(values.display(value).to_string(), "2");
}
