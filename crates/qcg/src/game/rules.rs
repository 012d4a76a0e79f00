//! A classical ruleset with its lift and its play convention, as the one type that is searched.

use std::{fmt, slice};

use qcg_core::{
    AnyMove, AnyPosition, AnyRuleset, Budget, LiftRules, Meter, Misere, Player, Quantum,
    QuantumMove, Refusal, RulesetExt, Superposition,
};
use qcg_games::instance::Notation;

use super::Move;
use crate::{ErrorKind, Result};

pub(crate) type Lifted = Misere<Quantum<AnyRuleset>>;

/// The rules of a game. Games that hold the same `Rules` can share a search.
#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) classical: AnyRuleset,
    pub(crate) notation: Notation,
    /// `None` for classical play.
    pub(crate) lifted: Option<Lifted>,
    /// Whether misère play was asked for, on top of the ruleset's own convention.
    pub(super) misere: bool,
    /// All of the above as one ruleset.
    pub(crate) searched: AnyRuleset,
}

impl Rules {
    pub(super) fn new(
        classical: AnyRuleset,
        notation: Notation,
        lift: Option<LiftRules>,
        misere: bool,
    ) -> Rules {
        let lifted =
            lift.map(|lift| Misere::when(misere, Quantum::with_rules(classical.clone(), lift)));
        let searched = (lifted.as_ref()).map_or_else(
            || classical.clone(),
            |it| AnyRuleset::new(it.base().clone()),
        );
        let searched = searched.misere_when(misere);
        Rules {
            classical,
            notation,
            lifted,
            misere,
            searched,
        }
    }

    pub(crate) fn lift(&self) -> Option<LiftRules> {
        self.lifted.as_ref().map(|lifted| lifted.base().rules())
    }

    /// The position of [`searched`](Self::searched) that has these realizations.
    pub(super) fn start(&self, starts: &[AnyPosition]) -> Result<AnyPosition> {
        if let Some(lifted) = &self.lifted {
            let position = lifted.base().superpose(starts.iter().cloned())?;
            return Ok(AnyPosition::new(position));
        }
        match starts {
            [only, rest @ ..] if rest.iter().all(|other| other == only) => Ok(only.clone()),
            _ => Err(ErrorKind::NotOneRealization.into()),
        }
    }

    /// The lift and `position` as its superposition, unless play is classical.
    pub(crate) fn open<'a>(
        &'a self,
        position: &'a AnyPosition,
    ) -> Option<(&'a Lifted, &'a Superposition<AnyPosition>)> {
        Some((self.lifted.as_ref()?, position.downcast_ref()?))
    }

    pub(crate) fn realizations<'a>(&'a self, position: &'a AnyPosition) -> &'a [AnyPosition] {
        match self.open(position) {
            Some((_, superposition)) => superposition.realizations(),
            None => slice::from_ref(position),
        }
    }

    pub(super) fn budget_left(&self, position: &AnyPosition) -> Budget {
        (self.open(position)).map_or(Budget::Unlimited, |(lifted, superposition)| {
            superposition.budget_left(&lifted.base().rules())
        })
    }

    /// The move made of classical `labels`.
    pub(crate) fn move_of(&self, labels: impl IntoIterator<Item = AnyMove>) -> Move {
        Move::new(QuantumMove::new(labels), self.notation.clone())
    }

    /// A move of [`searched`](Self::searched), as users see it.
    pub(crate) fn found(&self, chosen: &AnyMove) -> Move {
        match chosen.downcast_ref::<QuantumMove<AnyMove>>() {
            Some(quantum) if self.lifted.is_some() => self.move_of(quantum.labels().to_vec()),
            _ => self.move_of([chosen.clone()]),
        }
    }

    pub(super) fn play(
        &self,
        position: &AnyPosition,
        player: Player,
        chosen: &QuantumMove<AnyMove>,
        meter: &Meter,
    ) -> Result<AnyPosition, Refusal> {
        if let Some((lifted, superposition)) = self.open(position) {
            let next = (lifted.base()).play_within(superposition, player, chosen, meter);
            return next.map(AnyPosition::new);
        }
        meter.tick(1).map_err(Refusal::Unknown)?;
        let label = match chosen.labels() {
            [] => return Err(Refusal::Empty),
            [label] => label,
            _ => return Err(Refusal::rule("classical play has no quantum moves")),
        };
        (self.searched.play(position, player, label)).map_err(|error| error.reason().clone())
    }

    /// Writes the realizations of `position` as a ket, unless play is classical.
    pub(super) fn write(&self, position: &AnyPosition, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let realizations = self.realizations(position);
        if let ([only], None) = (realizations, &self.lifted) {
            return write!(f, "{}", self.notation.position(only));
        }
        for (place, each) in realizations.iter().enumerate() {
            let before = if place == 0 { "⟨" } else { " | " };
            write!(f, "{before}{}", self.notation.position(each))?;
        }
        f.write_str("⟩")
    }
}
