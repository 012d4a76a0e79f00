//! The check of a stored position.

use super::Konane;

admit!(Konane, |game, board| board.grid == game.grid);
