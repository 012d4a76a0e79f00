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
    methods::placement::reserves::Reserves,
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
        let mut root = self.root(call, start, mode);
        let solution = root
            .answer(start, query)
            .map_err(|halt| halt.into_error(meter))?;
        let claim = (solution.nimber()).map_or(Claim::Outcome(solution.outcome()), Claim::Nimber);
        let subject = Subject::lifted(&game.base, game.rules, start.clone()).misere(game.is_misere);
        let reserves = Reserves::new(game, start, meter);
        proof::prove(&subject, claim, &mut Advice { root, reserves }, meter)
    }
}

struct Advice<'a, 'g> {
    root: Root<'a, 'g>,
    reserves: Option<Reserves<'g>>,
}

impl<'g> Adviser<Held<'g>, Held<'g>> for Advice<'_, 'g> {
    fn priority(&mut self, position: &Position<'g>, mover: Player) -> Option<Vec<Held<'g>>> {
        (self.reserves.as_mut()?).priority(self.root.question.game, position, mover)
    }

    fn has_priorities(&self) -> bool {
        self.reserves.is_some()
    }

    fn has_value(
        &mut self,
        position: Position<'g>,
        mover: Player,
        value: u64,
    ) -> Result<bool, SolveError> {
        self.root
            .has_value(&position, mover, value, None)
            .map_err(|halt| halt.into_error(self.root.question.meter))
    }

    fn recalls(
        &mut self,
        position: Position<'g>,
        mover: Player,
        value: u64,
    ) -> Result<bool, SolveError> {
        self.root
            .has_value(&position, mover, value, Some(0))
            .map_err(|halt| halt.into_error(self.root.question.meter))
    }
}
