//! What code that needs a solver asks of one.

use crate::{
    Limits, Meter, Nimber, Player, Ruleset, SolveError,
    value::{Value, Values},
};

/// Anything that can solve positions of any ruleset, such as `qcg_solve::Solver`.
pub trait Decider {
    /// Whether `player`, moving first, wins `position`.
    fn wins<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        player: Player,
    ) -> Result<bool, SolveError>;

    /// The nimber of `position`, or [`SolveError::NoNimber`] unless play is impartial and normal.
    fn try_nimber<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
    ) -> Result<Nimber, SolveError>;

    /// The canonical form of `position` under normal play, as a value in `values`.
    ///
    /// The default knows only nimbers, so it gives [`SolveError::Unsupported`] for a partizan game.
    fn try_value<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        _values: &mut Values,
    ) -> Result<Value, SolveError> {
        if game.is_misere() || !game.is_impartial() {
            let reason = "this solver has values only for impartial games under normal play";
            return Err(SolveError::unsupported("value", reason));
        }
        Value::from_nimber(self.try_nimber(game, position)?)
            .map_err(|limit| Meter::new(&Limits::new()).unknown(limit))
    }
}
