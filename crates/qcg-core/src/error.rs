//! The error of every solver.

use std::borrow::Cow;

use crate::{Limit, Stats};

/// Why a solver gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The search reached a limit, so the answer is unknown.
    #[error("unknown: {limit} after {} states", stats.states())]
    #[non_exhaustive]
    Unknown {
        /// The limit reached.
        limit: Limit,
        /// The work done until then.
        stats: Stats,
    },
    /// A position can be reached from itself.
    #[error("play does not end: a position can be reached from itself")]
    Cycle,
    /// The ruleset breaks one of its [laws](crate::Ruleset). The text says which, and where.
    #[error("the ruleset is broken: {0}")]
    Broken(String),
    /// A nimber was asked of a partizan or misère game.
    #[error("only impartial games under normal play have nimbers")]
    NoNimber,
    /// The chosen engine does not cover this game or question.
    #[error("the {engine} engine does not apply: {reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The engine's name.
        engine: &'static str,
        /// What it cannot handle.
        reason: Cow<'static, str>,
    },
}

impl SolveError {
    /// An engine's refusal of a game or question.
    pub fn unsupported(engine: &'static str, reason: impl Into<Cow<'static, str>>) -> SolveError {
        SolveError::Unsupported {
            engine,
            reason: reason.into(),
        }
    }
}
