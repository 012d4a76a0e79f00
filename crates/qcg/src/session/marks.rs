//! Marking each move as winning or losing.

use qcg_core::{Limit, Player};
use qcg_solve::Query;

use super::Session;
use crate::{ErrorKind, Game, Move, Result};

impl Session {
    /// The first `most` legal moves of the player to move, each with the player who wins after it.
    ///
    /// Unlike [`Query::all_moves`], it keeps what it has found when the searches reach a limit: the
    /// moves that are left have no winner.
    pub fn mark_moves(&mut self, game: &Game, most: usize) -> Result<Vec<(Move, Option<Player>)>> {
        let (meter, mover) = (&self.meter(), game.turn());
        let moves = game.moves_within(mover, most, meter)?;
        let mut marks = Vec::from_iter(moves.into_iter().map(|chosen| (chosen, None)));
        for (chosen, winner) in &mut marks {
            let mut next = game.clone();
            let played = next.play_within(mover, chosen, meter);
            match played.and_then(|()| self.solve_within(&next, Query::new(), meter)) {
                Ok(answer) if answer.queries().is_some() => {
                    return Err(ErrorKind::InexactEngine.into());
                }
                Ok(answer) => *winner = Some(answer.winner()),
                Err(error) if error.limit() == Some(Limit::Cancelled) => return Err(error),
                Err(error) if error.limit().is_some() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(marks)
    }
}
