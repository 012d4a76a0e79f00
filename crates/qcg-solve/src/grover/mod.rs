//! The simulated Grover solver.

use qcg_core::{Ruleset, SolveError};

use crate::{Solution, solver::Question};

pub(crate) fn answer<R: Ruleset>(
    question: &Question<'_, R>,
) -> Result<Solution<R::Move>, SolveError> {
    let _ = (
        question.solver.seed,
        question.game,
        question.position,
        question.query,
        question.mode,
        question.meter,
    );
    Err(SolveError::unsupported("grover", "it is not built yet"))
}
