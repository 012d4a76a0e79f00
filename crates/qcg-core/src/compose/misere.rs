//! Misère play.

use crate::{Ruleset, forward};

/// The same moves as `R`, but the last player to move loses.
///
/// It commutes with the lift: `Misere<Quantum<R>>` and `Quantum<Misere<R>>` are the same game.
#[derive(Clone, Debug)]
pub struct Misere<R> {
    game: R,
    active: bool,
}

impl<R: Ruleset> Misere<R> {
    /// `game` under misère play.
    pub fn new(game: R) -> Self {
        Self::when(true, game)
    }

    /// `game` under misère play if `active`, and unchanged otherwise.
    pub fn when(active: bool, game: R) -> Self {
        Misere { game, active }
    }

    /// The wrapped game.
    pub fn base(&self) -> &R {
        &self.game
    }
}

impl<R: Ruleset> Ruleset for Misere<R> {
    type Kind = R::Kind;
    type Position = R::Position;
    type Move = R::Move;

    forward!(self.game: moves, apply, refusal, is_impartial, hints, engines);
    forward!(@erase self, self.game, R);

    fn is_misere(&self) -> bool {
        self.active || self.game.is_misere()
    }
}
