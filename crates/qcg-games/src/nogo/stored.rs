//! The check of a stored position.

use super::{NoGo, smothered};

admit!(NoGo, |game, board| board.grid == game.grid
    && smothered(board).is_none());
