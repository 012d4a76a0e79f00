//! The settings and labels of the formula games.

use std::fmt;

/// Which variable a player may assign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Order {
    /// The next by number: the QBF family.
    Fixed,
    /// Any of the mover's that has no value yet: the QSAT family.
    Free,
}

impl Order {
    /// Both orders.
    pub const ALL: &[Order] = &[Order::Fixed, Order::Free];

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Order::Fixed => "fixed",
            Order::Free => "free",
        }
    }
}

/// How a formula game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Ending {
    /// Once all variables have values, the player to move may play [`Move::End`] if that player's
    /// goal holds.
    Phantom,
    /// The last assignment is legal only if the mover's goal holds after it. Nothing follows.
    Merged,
    /// Once all variables have values, True, if on turn, plays [`Move::Pass`]. False may then name
    /// an unsatisfied clause, which ends the game.
    ClauseSelector,
    /// As [`ClauseSelector`](Self::ClauseSelector), but False may name any clause, and True may
    /// answer with a true literal of it.
    LiteralSelector,
    /// No assignment may leave the opponent's goal met. Nothing follows the last.
    Tko,
    /// A player whose goal holds may play [`Move::End`] on any turn, even after the last assignment.
    Haymaker,
    /// An assignment that leaves the mover's goal met may be played as [`Move::Knockout`], which
    /// ends the game. The last assignment can be played in no other way.
    Ko,
}

impl Ending {
    /// Every ending.
    pub const ALL: &[Ending] = &[
        Ending::Phantom,
        Ending::Merged,
        Ending::ClauseSelector,
        Ending::LiteralSelector,
        Ending::Tko,
        Ending::Haymaker,
        Ending::Ko,
    ];

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Ending::Phantom => "phantom",
            Ending::Merged => "merged",
            Ending::ClauseSelector => "clause-selector",
            Ending::LiteralSelector => "literal-selector",
            Ending::Tko => "tko",
            Ending::Haymaker => "haymaker",
            Ending::Ko => "ko",
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A label in a formula game. It prints as `-3`, `ko -3`, `end`, `pass` or `clause 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Makes this literal true, or names it in the chosen clause.
    Literal(i32),
    /// Makes this literal true and ends the game.
    Knockout(i32),
    /// Ends the game: the phantom move, or the haymaker.
    End,
    /// Hands the turn to False, who is to name a clause.
    Pass,
    /// Names the clause at this place in the list, counted from 0.
    Clause(usize),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Literal(literal) => literal.fmt(f),
            Move::Knockout(literal) => write!(f, "ko {literal}"),
            Move::End => f.write_str("end"),
            Move::Pass => f.write_str("pass"),
            Move::Clause(clause) => write!(f, "clause {clause}"),
        }
    }
}
