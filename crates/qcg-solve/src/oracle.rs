//! What the front door asks of an engine.

use qcg_core::{Limit, Meter, Player, SolveError};

/// Why an engine stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit(Limit),
    Cycle,
    /// It is time to save a checkpoint. Asking again goes on.
    Pause,
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Halt::Limit(limit)
    }
}

impl Halt {
    pub(crate) fn into_error(self, meter: &Meter) -> SolveError {
        match self {
            Halt::Limit(limit) => meter.unknown(limit),
            Halt::Cycle => SolveError::Cycle,
            Halt::Pause => meter.unknown(Limit::Cancelled),
        }
    }
}

/// What the values of one search mean. In every mode, 0 is a loss for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Nimber,
    /// 1 is a win, and the last player to move wins.
    Normal,
    /// 1 is a win, and the last player to move loses.
    Misere,
}

impl Mode {
    /// The value of a position with no move.
    pub(crate) fn terminal(self) -> u32 {
        u32::from(self == Mode::Misere)
    }
}

/// An engine at work on one question, about a game with positions `P` in one [`Mode`].
pub(crate) trait Oracle<P> {
    /// The value of `position` with `player` to move. The position is the one asked about, or can
    /// be reached from it.
    fn value(&mut self, position: &P, player: Player) -> Result<u32, Halt>;

    /// Whether `position` has `value`. Unless it `searches`, it says so only if that is known.
    fn has_value(
        &mut self,
        position: &P,
        player: Player,
        value: u32,
        searches: bool,
    ) -> Result<bool, Halt> {
        Ok(searches && self.value(position, player)? == value)
    }

    /// How well `player` seems to stand in `position`, if that is far better for ordering moves than
    /// their number of replies. It may not depend on what has been searched.
    fn prospect(&mut self, _position: &P, _player: Player) -> Result<u32, Halt> {
        Ok(0)
    }

    fn name(&self) -> &'static str;
}
