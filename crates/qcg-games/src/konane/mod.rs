//! Konane: jump an enemy stone next to one of yours onto an empty cell, and remove it. The stone may
//! go on jumping in the same direction.
//!
//! A label is the cell that the stone leaves and the cell where it stops.
//!
//! ```
//! use qcg_core::{Player, RulesetExt};
//! use qcg_games::{Cell, Konane};
//!
//! let (game, at) = (Konane::new(1, 5)?, |column| Cell::new(0, column));
//! let board = game.position([at(0)], [at(1), at(3)])?;
//! assert_eq!(game.play(&board, Player::Left, &[at(0), at(4)])?.to_string(), "....L");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use std::iter;

use qcg_core::{
    Partizan, Player, Refusal, Ruleset,
    hints::{Components, Hints},
};

use crate::{
    Board, BoardError, Cell, SmallSet,
    pieces::{
        board::{Content, Turns},
        grid::{Grid, SIDES, Step},
    },
};

/// The ruleset of [Konane](self).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Konane {
    grid: Grid,
}

impl Konane {
    /// The game on a rectangle.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Grid::new(rows, columns).map(|grid| Konane { grid })
    }

    /// The board with these stones.
    pub fn position(
        &self,
        left: impl IntoIterator<Item = Cell>,
        right: impl IntoIterator<Item = Cell>,
    ) -> Result<Board, BoardError> {
        self.position_with_covered(left, right, [])
    }

    /// The same, without the cells `covered`. No stone can land on one or jump it.
    pub fn position_with_covered(
        &self,
        left: impl IntoIterator<Item = Cell>,
        right: impl IntoIterator<Item = Cell>,
        covered: impl IntoIterator<Item = Cell>,
    ) -> Result<Board, BoardError> {
        Board::new(self.grid, left, right, covered)
    }
}

/// Where a stone of `player` lands after one jump from `from`, if it can make that jump.
#[inline]
fn jump(board: &Board, player: Player, from: Cell, step: Step) -> Option<Cell> {
    let over = from.step(step);
    let to = over.step(step);
    (board.at(over) == Content::stone(player.opponent()) && board.is_free(to)).then_some(to)
}

/// The stones of `player`, less those that cannot jump if that is quick to tell.
#[inline]
fn jumpers(board: &Board, player: Player) -> SmallSet {
    let (own, enemy) = (Content::stone(player), Content::stone(player.opponent()));
    let Some((layout, masks)) = board.masks() else {
        return board.holding(own);
    };
    let (free, enemies) = (masks[Content::Free as usize], masks[enemy as usize]);
    let from = |&step: &Step| layout.shift(layout.shift(free, step) & enemies, step);
    SmallSet::from_word(masks[own as usize] & SIDES.iter().map(from).fold(0, |all, one| all | one))
}

impl Ruleset for Konane {
    type Kind = Partizan;
    type Position = Board;
    type Move = [Cell; 2];

    #[inline]
    fn moves(&self, board: &Board, player: Player) -> impl Iterator<Item = [Cell; 2]> {
        board.cells(jumpers(board, player)).flat_map(move |from| {
            SIDES.iter().flat_map(move |&step| {
                let next = move |&at: &Cell| jump(board, player, at, step);
                iter::successors(next(&from), next).map(move |to| [from, to])
            })
        })
    }

    #[inline]
    fn apply(&self, board: &Board, player: Player, &[from, to]: &[Cell; 2]) -> Option<Board> {
        let (step, _) = from.line_to(to)?;
        if board.at(from) != Content::stone(player) || !SIDES.contains(&step) {
            return None;
        }
        let (mut next, mut at) = (board.clone(), from);
        // A stone that passes `to` runs out of jumps at last.
        while at != to {
            let landing = jump(board, player, at, step)?;
            next.put(at.step(step), Content::Free);
            at = landing;
        }
        next.put(from, Content::Free);
        next.put(to, Content::stone(player));
        Some(next)
    }

    fn refusal(&self, board: &Board, player: Player, label: &[Cell; 2]) -> Refusal {
        let reason = "a stone goes along a row or a column, and each jump is over one enemy stone \
                      onto an empty cell";
        board.refuse(player, label, "stone", reason)
    }

    fn hints(&self) -> Hints<'_, Board, [Cell; 2]> {
        Hints::new().with_symmetry(&Turns).with_components(self)
    }
}

/// Stones travel over empty cells, so the board stays whole. Its reflections and turns are one part,
/// and a board with no move is none.
impl Components<Board> for Konane {
    fn components(&self, board: &Board) -> Vec<Board> {
        let is_live = (Player::BOTH.iter()).any(|&player| !jumpers(board, player).is_empty());
        Vec::from_iter(is_live.then(|| board.clone().normalised()))
    }
}
