//! The disjunctive sum.

use std::fmt;

use crate::{Kind, Meter, Player, Refusal, Ruleset};

/// Two games side by side: a move is a move in one of them.
///
/// The lift of a sum is not the sum of the lifts, since one quantum move of `Quantum<Sum<A, B>>`
/// can touch both games.
#[derive(Clone, Debug)]
pub struct Sum<A, B>(A, B);

/// A label in one of the two games of a [`Sum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Summand<A, B> {
    /// A move in the first game.
    First(A),
    /// A move in the second game.
    Second(B),
}

impl<A: fmt::Display, B: fmt::Display> fmt::Display for Summand<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Summand::First(label) => write!(f, "first:{label}"),
            Summand::Second(label) => write!(f, "second:{label}"),
        }
    }
}

/// One game of a [`Sum`] is played normally and the other misère.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a normal game and a misère game have no sum: apply misère play to the whole sum")]
#[non_exhaustive]
pub struct MixedConventions;

impl<A: Ruleset, B: Ruleset> Sum<A, B> {
    /// The sum of two games that agree on whether the last move wins.
    pub fn new(first: A, second: B) -> Result<Self, MixedConventions> {
        if first.is_misere() == second.is_misere() {
            Ok(Sum(first, second))
        } else {
            Err(MixedConventions)
        }
    }
}

impl<A: Ruleset, B: Ruleset> Ruleset for Sum<A, B> {
    type Kind = <A::Kind as Kind>::And<B::Kind>;
    type Position = (A::Position, B::Position);
    type Move = Summand<A::Move, B::Move>;

    fn moves(&self, (a, b): &Self::Position, player: Player) -> impl Iterator<Item = Self::Move> {
        let first = self.0.moves(a, player).map(Summand::First);
        first.chain(self.1.moves(b, player).map(Summand::Second))
    }

    fn apply(
        &self,
        (a, b): &Self::Position,
        player: Player,
        label: &Self::Move,
    ) -> Option<Self::Position> {
        Some(match label {
            Summand::First(label) => (self.0.apply(a, player, label)?, b.clone()),
            Summand::Second(label) => (a.clone(), self.1.apply(b, player, label)?),
        })
    }

    fn refusal(&self, (a, b): &Self::Position, player: Player, label: &Self::Move) -> Refusal {
        match label {
            Summand::First(label) => self.0.refusal(a, player, label),
            Summand::Second(label) => self.1.refusal(b, player, label),
        }
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial() && self.1.is_impartial()
    }

    fn is_misere(&self) -> bool {
        self.0.is_misere()
    }

    fn successors(
        &self,
        (a, b): &Self::Position,
        player: Player,
        meter: &Meter,
    ) -> impl Iterator<Item = (Self::Move, Self::Position)> {
        let first = self.0.successors(a, player, meter);
        let second = self.1.successors(b, player, meter);
        first
            .map(|(label, next)| (Summand::First(label), (next, b.clone())))
            .chain(second.map(|(label, next)| (Summand::Second(label), (a.clone(), next))))
    }
}
