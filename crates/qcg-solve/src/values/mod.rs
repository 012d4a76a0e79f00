//! Canonical forms of classical and quantum positions.
//!
//! [`Solver::value`] puts them in a [`Values`], where they can be added, compared and printed.
//!
//! ```
//! use qcg_core::{Flavor, Quantum};
//! use qcg_games::Domineering;
//! use qcg_solve::{Solver, values::Values};
//!
//! let (game, mut values) = (Domineering::new(2, 3)?, Values::new());
//! let classical = Solver::new().value(&game, &game.start(), &mut values)?;
//! assert_eq!(values.display(classical).to_string(), "{2|-1/2}");
//!
//! let lifted = Quantum::new(&game).flavor(Flavor::A);
//! let quantum = Solver::new().value(&lifted, &lifted.start(game.start()), &mut values)?;
//! assert_ne!(quantum, classical);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The sum of two quantum values is the value of two quantum games side by side, with each move
//! made in one of them. It is not the value of the lift of the sum.

mod lifted;

pub use qcg_core::value::{Number, Value, Values};
use qcg_core::{Meter, Ruleset, SolveError};

use crate::{
    Engine, Query, Solution, Solver,
    classical::{self, Evaluator, fold::Fold, positions::Positions},
    oracle::{Halt, Mode},
    root::refuse_oversized,
    solver::Question,
};

impl Solver {
    /// The canonical form of `position`, as a value in `values`. Misère games have none.
    ///
    /// This visits every follower, so it costs more than the outcome. Partizan values always come
    /// from a memoised search: [`Engine::Literal`] makes it ignore the hints, and the other engines
    /// change nothing.
    pub fn value<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        values: &mut Values,
    ) -> Result<Value, SolveError> {
        Ok(self
            .solve_with_value(game, position, Query::new(), values)?
            .1)
    }

    /// Answers `query` and finds the [`value`](Self::value), in one search. A partizan game has no
    /// nimber, and asking for one is not an error here.
    pub fn solve_with_value<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        query: Query,
        values: &mut Values,
    ) -> Result<(Solution<R::Move>, Value), SolveError> {
        let meter = &Meter::new(&self.limits);
        if game.is_misere() {
            let reason = "misère games have no canonical form";
            return Err(SolveError::unsupported("value", reason));
        }
        if game.is_impartial() {
            let solution = self.solve(game, position, query.nimber())?;
            let nimber = solution.nimber().ok_or(SolveError::NoNimber)?;
            let value = Value::from_nimber(nimber).map_err(|limit| meter.unknown(limit))?;
            return Ok((solution, value));
        }
        let question = Question {
            solver: self,
            game,
            position,
            query,
            mode: Mode::Normal,
            meter,
        };
        partizan(&question, values).map_err(|halt| halt.into_error(meter))
    }
}

fn partizan<R: Ruleset>(
    question: &Question<'_, R>,
    values: &mut Values,
) -> Result<(Solution<R::Move>, Value), Halt> {
    let (game, position, meter) = (question.game, question.position, question.meter);
    refuse_oversized(game, position)?;
    let fast = match question.solver.engine {
        Engine::Literal => None,
        _ => match game.visit_lift(lifted::Build { position, meter }) {
            Some(parts) => parts?.map(|parts| (parts, "site masks")),
            None => classical::parts(game, position, meter)?.map(|parts| (parts, "components")),
        },
    };
    let (parts, name) =
        fast.unwrap_or_else(|| (Box::new(Positions::new(game, false, meter)), "literal"));
    let mut evaluator = Evaluator::new(parts, Fold::new(values, false, meter), name);
    let value = evaluator.evaluate(position)?;
    Ok((
        classical::answer_with(question, &mut evaluator, None)?,
        value,
    ))
}
