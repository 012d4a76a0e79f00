//! The players, colours, actions and states of Tangled.

use std::fmt;

/// A player, by place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(super) u8);

impl Seat {
    /// The first player.
    pub const RED: Seat = Seat(0);
    /// The second player.
    pub const BLUE: Seat = Seat(1);

    /// The place, from 0. A state marks this player's vertex with the place plus one.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// `red`, `blue`, `player 3` and so on.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Seat::RED => f.pad("red"),
            Seat::BLUE => f.pad("blue"),
            _ => f.pad(&format!("player {}", self.index() + 1)),
        }
    }
}

/// The colour of an edge. Its number is its entry in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// No coupling.
    Grey = 1,
    /// J = −1: the ends tend to agree.
    Green = 2,
    /// J = +1: the ends tend to differ.
    Purple = 3,
}

impl Colour {
    /// The colours in the order of their numbers.
    pub const ALL: [Colour; 3] = [Colour::Grey, Colour::Green, Colour::Purple];

    /// The coupling J in the energy Σ J z z′.
    pub fn coupling(self) -> i8 {
        match self {
            Colour::Grey => 0,
            Colour::Green => -1,
            Colour::Purple => 1,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Colour::Grey => "grey",
            Colour::Green => "green",
            Colour::Purple => "purple",
        })
    }
}

/// One move. Actions sort in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// Takes a free vertex.
    Claim(usize),
    /// Colours the edge of this index.
    Colour(usize, Colour),
}

/// A state that play can reach. [`Tangled`](super::Tangled) makes states and plays on them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) entries: Vec<u8>,
    pub(super) vertices: usize,
    pub(super) moves: usize,
    pub(super) uncoloured: usize,
}

impl State {
    /// The published form: an entry for each vertex (0 free, or its owner's number from 1), then
    /// one for each edge (0 uncoloured, or its [`Colour`]).
    pub fn entries(&self) -> &[u8] {
        &self.entries
    }

    /// The vertex that `seat` has claimed.
    pub fn vertex_of(&self, seat: Seat) -> Option<usize> {
        let vertices = &self.entries[..self.vertices];
        vertices.iter().position(|&entry| entry == seat.0 + 1)
    }

    /// Who has claimed `vertex`. `None` if it is free or not on the board.
    pub fn owner(&self, vertex: usize) -> Option<Seat> {
        let entry = self.entries[..self.vertices].get(vertex)?;
        entry.checked_sub(1).map(Seat)
    }

    /// The colour of the edge of this index. `None` if it is uncoloured or not on the board.
    #[inline]
    pub fn colour(&self, edge: usize) -> Option<Colour> {
        let entry = self.entries[self.vertices..].get(edge)?;
        Some(Colour::ALL[usize::from(entry.checked_sub(1)?)])
    }

    /// The number of edges still to be coloured.
    pub fn uncoloured(&self) -> usize {
        self.uncoloured
    }
}
