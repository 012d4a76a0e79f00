//! The choices of algorithm and back end, and their names.

use std::{fmt, str::FromStr};

/// A way to decide the positions of a matrix game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Classical: reads every bit.
    WholeMatrix,
    /// Classical: reads each row up to its first winning move.
    EarlyExit,
    /// Classical: as [`EarlyExit`](Self::EarlyExit), but skips the columns of winning positions.
    LosingColumns,
    /// Classical: as [`LosingColumns`](Self::LosingColumns), but begins at the start and solves a
    /// position only on finding a move to it. It leaves the other positions undecided.
    TopDown,
    /// Khadiev and Kravchenko's Algorithm 1: repeats a whole search of each row, even after a hit.
    #[default]
    Paper,
    /// Quantum: searches each row once, repeats only the last round, and stops at a hit.
    GroverRow,
    /// Quantum: as [`GroverRow`](Self::GroverRow), over the columns of losing positions only.
    GroverLosers,
}

impl Algorithm {
    /// Every algorithm, the classical ones first.
    pub const ALL: &[Algorithm] = &[
        Algorithm::WholeMatrix,
        Algorithm::EarlyExit,
        Algorithm::LosingColumns,
        Algorithm::TopDown,
        Algorithm::Paper,
        Algorithm::GroverRow,
        Algorithm::GroverLosers,
    ];

    /// Whether it uses Grover search.
    pub fn is_quantum(self) -> bool {
        matches!(self, Self::Paper | Self::GroverRow | Self::GroverLosers)
    }

    fn name(self) -> &'static str {
        match self {
            Algorithm::WholeMatrix => "whole-matrix",
            Algorithm::EarlyExit => "early-exit",
            Algorithm::LosingColumns => "losing-columns",
            Algorithm::TopDown => "top-down",
            Algorithm::Paper => "paper",
            Algorithm::GroverRow => "grover-row",
            Algorithm::GroverLosers => "grover-losers",
        }
    }
}

/// How Grover iterations are simulated. Both give the same distribution of measurements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The state never leaves the plane of the marked and the unmarked items, so one angle
    /// describes it exactly. Any number of iterations takes O(1) steps.
    #[default]
    Rotation,
    /// One amplitude for each item, in a [`StateVector`](super::StateVector).
    StateVector,
}

impl Backend {
    fn name(self) -> &'static str {
        match self {
            Backend::Rotation => "rotation",
            Backend::StateVector => "state-vector",
        }
    }
}

/// The text did not name an [`Algorithm`] or a [`Backend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is none of {}", names.join(", "))]
pub struct ParseNameError {
    text: String,
    names: Vec<&'static str>,
}

fn parse<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, ParseNameError> {
    let mut all = all.iter().copied();
    let error = ParseNameError {
        text: text.to_owned(),
        names: all.clone().map(name).collect(),
    };
    all.find(|&each| name(each).eq_ignore_ascii_case(text.trim()))
        .ok_or(error)
}

impl FromStr for Algorithm {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text, Self::ALL, Self::name)
    }
}

impl FromStr for Backend {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text, &[Self::Rotation, Self::StateVector], Self::name)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
