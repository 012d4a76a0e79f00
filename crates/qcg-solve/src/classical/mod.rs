//! Classical play, split into components.

use qcg_core::{Ruleset, SolveError};

use crate::{Solution, solver::Question};

pub(crate) fn try_answer<R: Ruleset>(
    question: &Question<'_, R>,
) -> Option<Result<Solution<R::Move>, SolveError>> {
    let _ = (
        question.solver.seed,
        question.game,
        question.position,
        question.query,
        question.mode,
        question.meter,
    );
    None
}
