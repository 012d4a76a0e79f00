//! Clobber: move one of your stones onto an enemy stone next to it, which is removed.
//!
//! A label is the cell that the stone leaves and the cell that it reaches.
//!
//! ```
//! use qcg_core::{Player, RulesetExt};
//! use qcg_games::{Cell, Clobber};
//!
//! let game = Clobber::new(2, 3)?;
//! assert_eq!(game.start().to_string(), "LRL/RLR");
//! let next = game.play(&game.start(), Player::Left, &[Cell::new(0, 0), Cell::new(0, 1)])?;
//! assert_eq!(next.to_string(), ".LL/RLR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use qcg_core::{
    Partizan, Player, Refusal, Ruleset,
    hints::{Components, Hints},
};

use crate::{
    Board, BoardError, Cell, SmallSet,
    pieces::{
        board::{Content, Cut, Turns},
        grid::{Grid, SIDES},
    },
};

/// The ruleset of [Clobber](self).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clobber {
    grid: Grid,
}

impl Clobber {
    /// The game on a rectangle.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Grid::new(rows, columns).map(|grid| Clobber { grid })
    }

    /// The full, chequered board, with Left on the first cell.
    pub fn start(&self) -> Board {
        let mut board = Board::empty(self.grid);
        for index in 0..self.grid.cells() {
            let cell = self.grid.cell(index);
            let owner = Player::BOTH[(cell.row() + cell.column()) as usize % 2];
            board.set(index, Content::stone(owner));
        }
        board
    }

    /// The board with these stones.
    pub fn position(
        &self,
        left: impl IntoIterator<Item = Cell>,
        right: impl IntoIterator<Item = Cell>,
    ) -> Result<Board, BoardError> {
        Board::new(self.grid, left, right, [])
    }
}

impl Ruleset for Clobber {
    type Kind = Partizan;
    type Position = Board;
    type Move = [Cell; 2];

    #[inline]
    fn moves(&self, board: &Board, player: Player) -> impl Iterator<Item = [Cell; 2]> {
        let (own, enemy) = (Content::stone(player), Content::stone(player.opponent()));
        let movers = match board.masks() {
            Some((layout, masks)) => {
                SmallSet::from_word(masks[own as usize] & layout.beside(masks[enemy as usize]))
            }
            None => board.holding(own),
        };
        // Nested iterators take twice as long in a build that is optimised for size.
        let (mut movers, mut from, mut side) = (board.cells(movers), Cell::new(0, 0), SIDES.len());
        std::iter::from_fn(move || {
            loop {
                if side == SIDES.len() {
                    (from, side) = (movers.next()?, 0);
                }
                let to = from.step(SIDES[side]);
                side += 1;
                if board.at(to) == enemy {
                    return Some([from, to]);
                }
            }
        })
    }

    #[inline]
    fn apply(&self, board: &Board, player: Player, &[from, to]: &[Cell; 2]) -> Option<Board> {
        let legal = board.at(from) == Content::stone(player)
            && board.at(to) == Content::stone(player.opponent())
            && from.row().abs_diff(to.row()) + from.column().abs_diff(to.column()) == 1;
        legal.then(|| {
            let mut next = board.clone();
            next.put(from, Content::Free);
            next.put(to, Content::stone(player));
            next
        })
    }

    fn refusal(&self, board: &Board, player: Player, label: &[Cell; 2]) -> Refusal {
        let reason = "a stone moves onto an enemy stone that shares a side with it";
        board.refuse(player, label, "stone", reason)
    }

    fn hints(&self) -> Hints<'_, Board, [Cell; 2]> {
        Hints::new().with_symmetry(&Turns).with_components(self)
    }
}

/// No stone ever enters a free cell, so each cluster of stones is a part.
impl Components<Board> for Clobber {
    fn components(&self, board: &Board) -> Vec<Board> {
        board.parts(Cut {
            outside: Content::Free,
            corners: false,
            enemies: true,
            is_live: |[_, left, right, _]| left && right,
        })
    }
}
