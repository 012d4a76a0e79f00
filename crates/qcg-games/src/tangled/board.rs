//! The standard boards. Their numbering and settings are those of Snowdrop Quantum's game engine.

use std::{fmt, str::FromStr};

use super::{Action, State, Tangled};

/// A standard board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// One edge.
    K2,
    /// A path of three vertices.
    P3,
    /// A triangle.
    K3,
    /// Two triangles that share an edge.
    Diamond,
    /// The complete graph on four vertices.
    K4,
    /// A cycle of six.
    Hexagon,
    /// Two triangles joined by an edge.
    Barbell,
    /// The triangular prism.
    Prism,
    /// The Moser spindle: 7 vertices and 11 edges.
    Moser,
    /// The Petersen graph: 10 vertices and 15 edges.
    Petersen,
    /// The four-dimensional cube: 16 vertices and 32 edges.
    Tesseract,
    /// A tubular fullerene: 60 vertices and 90 edges.
    MutantC60,
}

/// The text is not the name of a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no board named {0:?}")]
pub struct ParseBoardError(String);

struct Settings {
    name: &'static str,
    fixed: [usize; 2],
    epsilon: f64,
    anneal_time: f64,
}

impl Board {
    /// Every board, from the fewest edges to the most.
    #[rustfmt::skip]
    pub const ALL: &[Board] = &[
        Board::K2, Board::P3, Board::K3, Board::Diamond, Board::K4, Board::Hexagon, Board::Barbell,
        Board::Prism, Board::Moser, Board::Petersen, Board::Tesseract, Board::MutantC60,
    ];

    fn settings(self) -> Settings {
        let (name, fixed, epsilon, anneal_time) = match self {
            Board::K2 => ("k2", [0, 1], 0.5, 40.0),
            Board::P3 => ("p3", [0, 2], 0.5, 350.0),
            Board::K3 => ("k3", [0, 1], 0.5, 350.0),
            Board::Diamond => ("diamond", [0, 2], 0.5, 350.0),
            Board::K4 => ("k4", [0, 2], 0.5, 40.0),
            Board::Hexagon => ("hexagon", [0, 3], 0.5, 40.0),
            Board::Barbell => ("barbell", [0, 4], 0.25, 350.0),
            Board::Prism => ("prism", [0, 4], 0.125, 100.0),
            Board::Moser => ("moser", [2, 4], 0.05, 40.0),
            Board::Petersen => ("petersen", [5, 7], 0.0005, 40.0),
            Board::Tesseract => ("tesseract", [14, 10], 0.5, 40.0),
            Board::MutantC60 => ("mutant-c60", [0, 54], 0.0, 40.0),
        };
        Settings {
            name,
            fixed,
            epsilon,
            anneal_time,
        }
    }

    #[rustfmt::skip]
    fn edges(self) -> Vec<(usize, usize)> {
        match self {
            Board::K2 => vec![(0, 1)],
            Board::P3 => vec![(0, 1), (1, 2)],
            Board::K3 => vec![(0, 1), (0, 2), (1, 2)],
            Board::Diamond => vec![(0, 1), (0, 3), (1, 2), (1, 3), (2, 3)],
            Board::K4 => vec![(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)],
            Board::Hexagon => vec![(0, 1), (0, 5), (1, 2), (2, 3), (3, 4), (4, 5)],
            Board::Barbell => vec![(0, 1), (0, 2), (1, 2), (2, 5), (3, 4), (3, 5), (4, 5)],
            Board::Prism => vec![(0, 1), (0, 2), (0, 3), (1, 2), (1, 4), (2, 5), (3, 4), (3, 5), (4, 5)],
            Board::Moser => vec![
                (0, 1), (0, 4), (0, 6), (1, 2), (1, 5), (2, 3), (2, 5), (3, 4), (3, 5), (3, 6), (4, 6),
            ],
            Board::Petersen => vec![
                (0, 2), (0, 3), (0, 6), (1, 3), (1, 4), (1, 7), (2, 4), (2, 8),
                (3, 9), (4, 5), (5, 6), (5, 9), (6, 7), (7, 8), (8, 9),
            ],
            Board::Tesseract => vec![
                (0, 3), (0, 5), (0, 9), (0, 15), (1, 4), (1, 6), (1, 8), (1, 10),
                (2, 5), (2, 7), (2, 9), (2, 11), (3, 6), (3, 10), (3, 12), (4, 7),
                (4, 11), (4, 13), (5, 12), (5, 14), (6, 13), (6, 15), (7, 8), (7, 14),
                (8, 9), (8, 15), (9, 10), (10, 11), (11, 12), (12, 13), (13, 14), (14, 15),
            ],
            Board::MutantC60 => tube(),
        }
    }

    /// The name that [`FromStr`] reads, such as `mutant-c60`.
    pub fn name(self) -> &'static str {
        self.settings().name
    }

    /// The game for two on this board.
    pub fn game(self) -> Tangled {
        let edges = self.edges();
        let vertices = edges.iter().map(|&(_, v)| v + 1).max().unwrap_or(0);
        Tangled::new(vertices, edges).expect("a standard board is a simple graph")
    }

    /// The start of the fixed-vertex game: red and blue have their vertices, and red is to move.
    pub fn fixed_start(self) -> State {
        let game = self.game();
        let mut state = game.start();
        for vertex in self.settings().fixed {
            game.play_unchecked(&mut state, Action::Claim(vertex));
        }
        state
    }

    /// The largest score that is still a draw.
    pub fn epsilon(self) -> f64 {
        self.settings().epsilon
    }

    /// The duration of the anneal, in nanoseconds.
    pub fn anneal_time(self) -> f64 {
        self.settings().anneal_time
    }
}

/// Ten rings of six. The end rings are hexagons, and the joins are spokes and zigzags by turns.
fn tube() -> Vec<(usize, usize)> {
    let mut edges = Vec::new();
    for place in 0..6 {
        let next = (place + 1) % 6;
        edges.extend([0, 54].map(|ring| (ring + place.min(next), ring + place.max(next))));
        for ring in 0..9 {
            edges.push((6 * ring + place, 6 * ring + 6 + place));
            if ring % 2 == 1 {
                edges.push((6 * ring + place, 6 * ring + 6 + next));
            }
        }
    }
    edges.sort_unstable();
    edges
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes the name in any case, and with `_` for `-`.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Board::ALL.iter().find(|board| board.name() == name);
        found.copied().ok_or_else(|| ParseBoardError(text.into()))
    }
}
