//! Why a move is refused.

use std::{borrow::Cow, fmt};

use crate::Limit;

/// The reason that a move is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The ruleset gave no reason.
    #[error("it is not a legal move here")]
    Illegal,
    /// A rule of the classical game, in the words of its author.
    #[error("{0}")]
    Rule(Cow<'static, str>),
    /// The move has no label.
    #[error("a move needs at least one label")]
    Empty,
    /// A quantum move names a label twice.
    #[error("the labels of a quantum move must be distinct")]
    RepeatedLabel,
    /// A quantum move has more labels than the width.
    #[error("it has {labels} labels, but the width is {width}")]
    #[non_exhaustive]
    TooWide {
        /// The number of labels in the move.
        labels: usize,
        /// The most that are allowed.
        width: usize,
    },
    /// A label is legal in no realization.
    #[error("one of its labels is legal in no realization ({reason})")]
    #[non_exhaustive]
    DeadLabel {
        /// Its place in [`QuantumMove::labels`](crate::QuantumMove::labels).
        index: usize,
        /// Why the first realization refuses it.
        reason: Box<Refusal>,
    },
    /// The mover's budget of quantum moves is spent.
    #[error("no quantum moves are left in the budget")]
    BudgetSpent,
    /// The result would pass the bound on the dimension.
    #[error("it would leave {realizations} realizations, but at most {most} are allowed")]
    #[non_exhaustive]
    TooManyRealizations {
        /// The size of the result.
        realizations: usize,
        /// The bound.
        most: usize,
    },
    /// A classical move in flavour A.
    #[error("flavour A allows no classical move")]
    NeverClassical,
    /// A classical move in flavour B, while a quantum move is permitted.
    #[error("flavour B allows a classical move only when there is no quantum move")]
    QuantumMoveExists,
    /// A classical move in flavour C that some realization refuses.
    #[error("flavour C allows a classical move only if it is legal in every realization")]
    Unsafe,
    /// A classical move in flavour C' that some realization with a move refuses.
    #[error(
        "flavour C' allows a classical move only if it is legal in every realization where the mover can move"
    )]
    Disrespectful,
    /// A limit was reached before the move could be judged. The move may be legal.
    #[error("it could not be checked: {0}")]
    Unknown(Limit),
}

impl Refusal {
    /// A refusal that quotes a rule, such as "that cell is taken".
    pub fn rule(text: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::Rule(text.into())
    }
}

/// A refused move, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayError<M> {
    label: M,
    reason: Refusal,
}

impl<M> PlayError<M> {
    pub(crate) fn new(label: M, reason: Refusal) -> Self {
        PlayError { label, reason }
    }

    /// The move that was refused.
    pub fn label(&self) -> &M {
        &self.label
    }

    /// Why.
    pub fn reason(&self) -> &Refusal {
        &self.reason
    }
}

impl<M: fmt::Debug> fmt::Display for PlayError<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the move {:?} is refused: {}", self.label, self.reason)
    }
}

impl<M: fmt::Debug> std::error::Error for PlayError<M> {}
