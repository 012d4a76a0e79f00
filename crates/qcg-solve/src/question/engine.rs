//! The choice of engine.

use std::{fmt, str::FromStr};

/// How a [`Solver`](crate::Solver) searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest exact engine that is sound for the game.
    #[default]
    Auto,
    /// Memoised search of the game as its ruleset defines it, on one thread and with no hints.
    Literal,
    /// Search that never lists realizations: see [`polyspace`](crate::polyspace).
    Polyspace,
    /// Maximum matching, for Undirected Geography: see [`matching`](crate::matching).
    Matching,
    /// Simulated quantum search, which can err: see [`grover`](crate::grover).
    Grover,
}

const NAMES: &[(Engine, &str)] = &[
    (Engine::Auto, "auto"),
    (Engine::Literal, "literal"),
    (Engine::Polyspace, "polyspace"),
    (Engine::Matching, "matching"),
    (Engine::Grover, "grover"),
];

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// The text did not name an [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an engine: expected one of {names}", names = NAMES.iter().map(|entry| entry.1).collect::<Vec<_>>().join(", "))]
pub struct ParseEngineError(String);

impl FromStr for Engine {
    type Err = ParseEngineError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = NAMES
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found
            .map(|&(engine, _)| engine)
            .ok_or_else(|| ParseEngineError(text.to_owned()))
    }
}
