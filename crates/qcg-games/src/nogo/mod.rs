//! NoGo: place a stone so that every group, of either colour, is still next to an empty cell.
//!
//! A group is a largest set of stones of one colour that shared sides connect. A label is the cell.
//!
//! ```
//! use qcg_core::{Player, Ruleset, RulesetExt};
//! use qcg_games::{Cell, NoGo};
//!
//! let game = NoGo::new(1, 3)?;
//! let next = game.play(&game.start(), Player::Left, &Cell::new(0, 0))?;
//! assert_eq!(next.to_string(), "L..");
//! assert!(game.moves(&next, Player::Right).eq([Cell::new(0, 2)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use std::collections::BTreeSet;

use qcg_core::{
    Partizan, Player, Refusal, Ruleset,
    hints::{Components, Hints},
};

use crate::{
    Board, BoardError, Cell,
    pieces::{
        board::{Content, Cut, Layout, Turns},
        grid::{Grid, SIDES},
    },
};

/// The ruleset of [NoGo](self).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoGo {
    grid: Grid,
}

impl NoGo {
    /// The game on a rectangle.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Grid::new(rows, columns).map(|grid| NoGo { grid })
    }

    /// The empty board.
    pub fn start(&self) -> Board {
        Board::empty(self.grid)
    }

    /// The board with these stones. Each group must be next to an empty cell.
    pub fn position(
        &self,
        left: impl IntoIterator<Item = Cell>,
        right: impl IntoIterator<Item = Cell>,
    ) -> Result<Board, BoardError> {
        self.position_with_covered(left, right, [])
    }

    /// The same, without the cells `covered`. They are not empty, and no stone can go there.
    pub fn position_with_covered(
        &self,
        left: impl IntoIterator<Item = Cell>,
        right: impl IntoIterator<Item = Cell>,
        covered: impl IntoIterator<Item = Cell>,
    ) -> Result<Board, BoardError> {
        let board = Board::new(self.grid, left, right, covered)?;
        smothered(&board).map_or(Ok(board), |cell| Err(BoardError::NoLiberty(cell)))
    }
}

/// A stone whose group is next to no empty cell.
fn smothered(board: &Board) -> Option<Cell> {
    let grid = board.grid;
    let mut breathes = Vec::from_iter(
        (0..grid.cells()).map(|at| matches!(board.get(at), Content::Free | Content::Covered)),
    );
    let mut pending = Vec::from_iter(board.holding(Content::Free).iter());
    while let Some(from) = pending.pop() {
        for to in grid.around(from, SIDES) {
            if !breathes[to] && [Content::Free, board.get(to)].contains(&board.get(from)) {
                breathes[to] = true;
                pending.push(to);
            }
        }
    }
    (breathes.iter().position(|&breathes| !breathes)).map(|index| grid.cell(index))
}

/// Whether every group would be next to an empty cell with a stone of `player` on the free cell `new`.
#[inline]
fn allows(board: &Board, player: Player, new: usize) -> bool {
    let (own, enemy) = (Content::stone(player), Content::stone(player.opponent()));
    let Some((layout, masks)) = board.masks() else {
        let mut enemies = (board.grid.around(new, SIDES)).filter(|&at| board.get(at) == enemy);
        return breathes(board, new, own, new) && enemies.all(|at| breathes(board, at, enemy, new));
    };
    let aired = layout.beside(masks[Content::Free as usize] & !(1 << new));
    let all_breathe = |stones: u64| {
        stones & !aired == 0
            || Layout::flood(stones & aired, |cells| layout.beside(cells) & stones) == stones
    };
    all_breathe(masks[own as usize] | 1 << new) && all_breathe(masks[enemy as usize])
}

/// All the cells that [`allows`] accepts on a small board, from the liberties of each group.
#[inline]
fn allowed(layout: Layout, masks: [u64; 4], player: Player) -> u64 {
    let (free, own) = (
        masks[Content::Free as usize],
        masks[Content::stone(player) as usize],
    );
    let enemy = masks[Content::stone(player.opponent()) as usize];
    let (mut cells, mut captures, mut stones) = (layout.beside(free), 0, own | enemy);
    while stones != 0 {
        let seed = stones & stones.wrapping_neg();
        let colour = if seed & own == 0 { enemy } else { own };
        let group = Layout::flood(seed, |cells| layout.beside(cells) & colour);
        let liberties = layout.beside(group) & free;
        match (colour == own, liberties & liberties.wrapping_sub(1) == 0) {
            (true, false) => cells |= liberties,
            (false, true) => captures |= liberties,
            _ => {}
        }
        stones &= !group;
    }
    free & cells & !captures
}

/// Whether the group of `colour` around `start` is next to an empty cell other than `filled`.
fn breathes(board: &Board, start: usize, colour: Content, filled: usize) -> bool {
    let (mut seen, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(from) = pending.pop() {
        for to in board.grid.around(from, SIDES).filter(|&to| to != filled) {
            match board.get(to) {
                Content::Free => return true,
                content if content == colour && seen.insert(to) => pending.push(to),
                _ => {}
            }
        }
    }
    false
}

impl Ruleset for NoGo {
    type Kind = Partizan;
    type Position = Board;
    type Move = Cell;

    #[inline]
    fn moves(&self, board: &Board, player: Player) -> impl Iterator<Item = Cell> {
        let (mut small, mut large) = match board.masks() {
            Some((layout, masks)) => (allowed(layout, masks, player), 0..0),
            None => (0, 0..board.grid.cells()),
        };
        std::iter::from_fn(move || {
            let index = match small {
                0 => {
                    large.find(|&it| board.get(it) == Content::Free && allows(board, player, it))?
                }
                _ => small.trailing_zeros() as usize,
            };
            small &= small.wrapping_sub(1);
            Some(board.grid.cell(index))
        })
    }

    #[inline]
    fn apply(&self, board: &Board, player: Player, &cell: &Cell) -> Option<Board> {
        let index = board.grid.index(cell)?;
        (board.get(index) == Content::Free && allows(board, player, index)).then(|| {
            let mut next = board.clone();
            next.set(index, Content::stone(player));
            next
        })
    }

    fn refusal(&self, board: &Board, _: Player, &cell: &Cell) -> Refusal {
        Refusal::rule(match board.grid.index(cell) {
            None => BoardError::OffBoard(cell).to_string(),
            Some(_) if !board.is_free(cell) => format!("cell {cell} is taken"),
            Some(_) => format!("a stone on {cell} would leave a group next to no empty cell"),
        })
    }

    fn hints(&self) -> Hints<'_, Board, Cell> {
        Hints::new().with_symmetry(&Turns).with_components(self)
    }
}

/// Empty cells affect each other only through each other and through the groups next to them, so the
/// board comes apart where the two colours meet. The cells outside a part are covered.
impl Components<Board> for NoGo {
    fn components(&self, board: &Board) -> Vec<Board> {
        let parts = board.parts(Cut {
            outside: Content::Covered,
            corners: false,
            enemies: false,
            is_live: |[free, ..]| free,
        });
        parts.into_iter().map(shortened).collect()
    }
}

/// In a single row, a group plays as one stone does.
fn shortened(part: Board) -> Board {
    let is_kept = |&index: &usize| {
        index == 0 || part.get(index) == Content::Free || part.get(index) != part.get(index - 1)
    };
    let kept = || (0..part.columns()).filter(is_kept);
    if part.rows() > 1 || kept().count() == part.columns() {
        return part;
    }
    let columns = kept().count() as u32;
    let mut short = Board::empty(Grid { rows: 1, columns });
    (kept().enumerate()).for_each(|(place, index)| short.set(place, part.get(index)));
    short.normalised()
}
