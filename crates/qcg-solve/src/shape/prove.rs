//! Advises the writer of proofs in `qcg-core` from a search's tables.

use qcg_core::{
    Player, SolveError,
    proof::{self, Adviser, Claim, Proof, Subject},
    resolved::Held,
};

use super::{
    glance::look_over,
    root::Root,
    tables::{Call, Tables},
};
use crate::{
    Query,
    question::{Mode, Move, Position},
};

impl<'g> Tables<'g> {
    /// A proof of the nimber of `start` if `query` asks for that, and otherwise of its outcome.
    pub(crate) fn prove(
        &mut self,
        call: Call<'_, 'g>,
        start: &Position<'g>,
        query: Query,
    ) -> Result<Proof<Move<'g>>, SolveError> {
        let (game, meter, nimber) = (call.game, call.meter, query.nimber);
        let query = Query {
            nimber,
            ..Query::new()
        };
        let mode = Mode::of(game.is_impartial, game.is_misere, query)?;
        look_over(game, start, meter).map_err(|limit| meter.unknown(limit))?;
        let root = &mut self.root(call, start, mode);
        let solution = root
            .answer(start, query)
            .map_err(|halt| halt.into_error(meter))?;
        let claim = (solution.nimber()).map_or(Claim::Outcome(solution.outcome()), Claim::Nimber);
        let subject = Subject::lifted(&game.base, game.rules, start.clone()).misere(game.is_misere);
        proof::prove(&subject, claim, root, meter)
    }
}

impl<'g> Adviser<Held<'g>> for Root<'_, 'g> {
    fn has_value(
        &mut self,
        position: Position<'g>,
        mover: Player,
        value: u64,
    ) -> Result<bool, SolveError> {
        Root::has_value(self, &position, mover, value, None)
            .map_err(|halt| halt.into_error(self.question.meter))
    }

    fn recalls(
        &mut self,
        position: Position<'g>,
        mover: Player,
        value: u64,
    ) -> Result<bool, SolveError> {
        Root::has_value(self, &position, mover, value, Some(0))
            .map_err(|halt| halt.into_error(self.question.meter))
    }
}
