//! Checking one claim on one instance.

use qcg_core::{Decider, Outcome, Player, Ruleset, SolveError};
use serde_json::Value;

use super::{Counterexample, table::Table};
use crate::{Claim, Image, Instance, Preserved, ReduceError, instances::json::Line};

pub(super) enum Finding {
    /// The claim says nothing of the instance.
    Skipped,
    /// With whether the player to move wins the source.
    Held(bool),
    Undecided(String),
    Failed(Box<Counterexample>),
}

/// What the reduction made of an instance.
pub(super) type Built<S, T> = Result<Image<S, T>, ReduceError>;

/// An expected field of a JSON line.
type Expected = Option<(&'static str, Value)>;

pub(super) struct Judge<'a, S, D> {
    pub(super) source: &'a S,
    pub(super) claim: Claim,
    pub(super) solver: &'a D,
}

impl<S: Instance, D: Decider> Judge<'_, S, D> {
    pub(super) fn judge<T: Instance>(&self, built: &Built<S, T>) -> Finding {
        let (image, target) = match built.as_ref().map(|image| (image, image.target().start())) {
            Ok((image, Ok(target))) => (image, target),
            Ok((_, Err(error))) => return self.unbuilt(&error),
            Err(ReduceError::OutOfScope(_)) => return Finding::Skipped,
            Err(error) => return self.unbuilt(error),
        };
        let source = match self
            .source
            .start()
            .map(|start| Table::new(start, self.claim.source()))
        {
            Ok(Ok(table)) => table,
            Ok(Err(_)) => return Finding::Skipped,
            Err(error) => return Finding::Undecided(error.to_string()),
        };
        match Table::new(target, self.claim.target()) {
            Ok(target) => (self.compare(image, &source, &target))
                .unwrap_or_else(|error| Finding::Undecided(error.to_string())),
            Err(cause) => self.fail(format!("in the target, {cause}"), Some(image), [None, None]),
        }
    }

    fn unbuilt(&self, error: &ReduceError) -> Finding {
        match error {
            ReduceError::TooLarge { .. } => Finding::Undecided(error.to_string()),
            _ => self.fail::<S>(format!("no target was built: {error}"), None, [None, None]),
        }
    }

    fn compare<T: Instance>(
        &self,
        image: &Image<S, T>,
        source: &Table<S::Game>,
        target: &Table<T::Game>,
    ) -> Result<Finding, SolveError> {
        let (solver, claim) = (self.solver, self.claim);
        let wins = if claim.preserved() == Preserved::Nimber {
            let (wanted, found) = (source.nimber(solver)?, target.nimber(solver)?);
            if wanted != found {
                let cause = format!("the source has nimber {wanted}, but the target has {found}");
                let expected = Some(("nimber", wanted.get().into()));
                return Ok(self.fail(cause, Some(image), [expected.clone(), expected]));
            }
            wanted.get() != 0
        } else {
            let wins = source.wins(solver, source.mover)?;
            let mut turns = vec![(source.mover, target.mover, wins)];
            if claim.preserved() == Preserved::Outcome
                && !(source.is_impartial() && target.is_impartial())
            {
                let other = source.mover.opponent();
                turns.push((other, target.mover.opponent(), source.wins(solver, other)?));
            }
            for (in_source, in_target, wins) in turns {
                let wanted = wins != claim.swaps();
                if target.wins(solver, in_target)? != wanted {
                    let verb = |wins| if wins { "wins" } else { "loses" };
                    let who = if target.is_impartial() {
                        "the player to move".into()
                    } else {
                        format!("{in_target}, moving first,")
                    };
                    let cause = format!(
                        "{who} {} the source and {} the target",
                        verb(wins),
                        verb(!wanted)
                    );
                    let expected = [
                        self.outcome(source, in_source, wins),
                        self.outcome(target, in_target, wanted),
                    ];
                    return Ok(self.fail(cause, Some(image), expected));
                }
            }
            wins
        };
        if wins && !claim.swaps() && image.maps_moves() {
            for labels in target.moves()? {
                let Some(back) = image.move_back(&labels) else {
                    continue;
                };
                // A quantum move stands for no move of a classical source.
                let comparable = back.len() == 1 || claim.source().lift().is_some();
                if comparable
                    && !source.wins_by(solver, &back)?
                    && target.wins_by(solver, &labels)?
                {
                    let cause = format!(
                        "{labels:?} wins the target, but stands for {back:?}, which does not win the source"
                    );
                    return Ok(self.fail(cause, Some(image), [None, None]));
                }
            }
        }
        Ok(Finding::Held(wins))
    }

    /// The outcome class that `table` has if it is true that `player`, moving first, `wins`.
    fn outcome<G: Ruleset>(&self, table: &Table<G>, player: Player, wins: bool) -> Expected {
        let mut both = [wins; 2];
        if !table.is_impartial() {
            both[player.opponent().index()] = table.wins(self.solver, player.opponent()).ok()?;
        }
        Some((
            "outcome",
            Outcome::from_wins(both[0], both[1]).to_string().into(),
        ))
    }

    fn fail<T: Instance>(
        &self,
        cause: String,
        image: Option<&Image<S, T>>,
        expected: [Expected; 2],
    ) -> Finding {
        let claim = self.claim;
        Finding::Failed(Box::new(Counterexample {
            claim,
            cause,
            source: Line::new(self.source, claim.source(), expected[0].as_slice()).to_text(),
            target: image.map(|image| {
                Line::new(image.target(), claim.target(), expected[1].as_slice()).to_text()
            }),
        }))
    }
}
