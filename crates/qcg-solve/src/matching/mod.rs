//! Undirected Geography by maximum matching.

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
    Err(SolveError::unsupported("matching", "it is not built yet"))
}

pub(crate) fn try_answer<R: Ruleset>(
    _: &Question<'_, R>,
) -> Option<Result<Solution<R::Move>, SolveError>> {
    None
}
