//! Checking claims on one instance, and writing down a failure.

use qcg_core::{Flavor, Limit, Ruleset, SolveError};

use super::{
    Counterexample,
    compare::{Comparison, Expected, compare, outcome},
    report::Shown,
    table::{Moves, SetUp},
};
use crate::{
    Claim, Play, ReduceError,
    case::{Case, Fault, Side, guard},
};

pub(crate) enum Finding {
    /// The claim says nothing of the instance.
    Skipped,
    /// With whether the player to move wins the source.
    Held(bool),
    /// With the cause and the instance, and the limit that a search reached.
    Undecided(String, Option<Limit>),
    Failed(Box<Counterexample>),
}

/// A finding for each of `claims`.
pub(crate) fn judge<G: Ruleset, H: Ruleset>(
    case: &Case<'_, G, H>,
    claims: &[Claim],
    for_source: &dyn SetUp<G>,
    for_target: &dyn SetUp<H>,
) -> Vec<Finding> {
    let finding = |&claim| {
        let judge = Judge {
            case,
            claim,
            for_source,
            for_target,
        };
        let panicked = |message| judge.fail(format!("a panic during play: {message}"), None, None);
        guard(|| judge.finding()).unwrap_or_else(panicked)
    };
    claims.iter().map(finding).collect()
}

struct Judge<'a, G: Ruleset, H: Ruleset> {
    case: &'a Case<'a, G, H>,
    claim: Claim,
    for_source: &'a dyn SetUp<G>,
    for_target: &'a dyn SetUp<H>,
}

impl<G: Ruleset, H: Ruleset> Judge<'_, G, H> {
    fn finding(&self) -> Finding {
        let fail = |cause| self.fail(cause, None, None);
        if self.case.is_out_of_scope() {
            return Finding::Skipped;
        }
        let (source, target) = match (&self.case.source.start, &self.case.target.start) {
            (Ok(source), Ok(target)) => (source, target),
            (Err(Fault::Panic(message)), _) => {
                return fail(format!("a panic while building the source: {message}"));
            }
            (_, Err(Fault::Panic(message))) => {
                return fail(format!("a panic while building the target: {message}"));
            }
            (_, Err(Fault::Error(error))) if !matches!(error, ReduceError::TooLarge { .. }) => {
                return fail(format!("no target was built: {error}"));
            }
            (_, Err(Fault::Error(error))) | (Err(Fault::Error(error)), _) => {
                return self.undecided(error, None);
            }
        };
        let Ok(source) = self.for_source.set_up(source, self.claim.source()) else {
            return Finding::Skipped;
        };
        match self.for_target.set_up(target, self.claim.target()) {
            Ok(target) => self
                .solve(&*source, &*target)
                .unwrap_or_else(|error| match error {
                    SolveError::Unknown { limit, .. } => self.undecided(&error, Some(limit)),
                    _ => self.undecided(&error, None),
                }),
            Err(cause) => fail(format!("in the target, {cause}")),
        }
    }

    fn solve(
        &self,
        source: &dyn Moves<G::Move>,
        target: &dyn Moves<H::Move>,
    ) -> Result<Finding, SolveError> {
        let wins = match compare(self.claim, source, target)? {
            Comparison::Agree(wins) => wins,
            Comparison::Differ {
                cause,
                source,
                target,
            } => {
                return Ok(self.fail(cause, source, Some(target)));
            }
        };
        let Some(way_back) = self
            .case
            .back
            .as_ref()
            .filter(|_| wins && !self.claim.swaps())
        else {
            return Ok(Finding::Held(wins));
        };
        for labels in target.moves()? {
            let Some(mut back) = labels.iter().map(way_back).collect::<Option<Vec<_>>>() else {
                continue;
            };
            back.sort_unstable();
            back.dedup();
            // A quantum move stands for no move of a classical source.
            let comparable = back.len() == 1 || self.claim.source().lift().is_some();
            if comparable && !source.wins_by(&back)? && target.wins_by(&labels)? {
                let cause = format!(
                    "{labels:?} wins the target, but stands for {back:?}, which does not win the source"
                );
                return Ok(self.fail(cause, None, None));
            }
        }
        Ok(Finding::Held(wins))
    }

    fn instance(&self) -> Option<String> {
        self.case.instance.map(|instance| format!("{instance:?}"))
    }

    fn undecided(&self, cause: &dyn std::fmt::Display, limit: Option<Limit>) -> Finding {
        let source = || text(&self.case.source, self.claim.source(), None);
        let instance = self.instance().unwrap_or_else(source);
        Finding::Undecided(format!("{cause}: {instance}"), limit)
    }

    /// A side for which no answer is given here carries its own outcome.
    fn fail(&self, cause: String, source: Option<Expected>, target: Option<Expected>) -> Finding {
        let (case, claim) = (self.case, self.claim);
        // A reduction can fail on a superposition while the claim is about classical play.
        let plays = [claim.source(), Flavor::D.into()];
        let target = show(&case.target, self.for_target, &[claim.target()], target);
        Finding::Failed(Box::new(Counterexample {
            claim,
            cause,
            instance: self.instance(),
            source: show(&case.source, self.for_source, &plays, source),
            target: case.target.start.is_ok().then_some(target),
        }))
    }
}

/// `side` with the answer `expected`, or else with its outcome in the first of `plays` that allows it.
fn show<G: Ruleset>(
    side: &Side<'_, G>,
    solver: &dyn SetUp<G>,
    plays: &[Play],
    expected: Option<Expected>,
) -> Shown {
    let solve = || {
        let start = side.start.as_ref().ok().filter(|_| side.writer.is_some())?;
        let set_up = |&play| Some((play, solver.set_up(start, play).ok()?));
        let (play, table) = plays.iter().find_map(set_up)?;
        Some((play, outcome(&*table)?))
    };
    let given = expected.map(|expected| (plays[0], expected));
    let (play, expected) = given.or_else(|| guard(solve).ok()?).unzip();
    Shown {
        checkable: expected.is_some() && side.writer.is_some(),
        text: text(side, play.unwrap_or(plays[0]), expected),
    }
}

/// The JSON line of `side` if it has one, and else its position.
fn text<G: Ruleset>(side: &Side<'_, G>, play: Play, expected: Option<Expected>) -> String {
    let start = match (&side.writer, &side.start) {
        (Some(write), _) => return write(play, expected.as_slice()),
        (None, Ok(start)) => start,
        (None, Err(_)) => return String::new(),
    };
    let position = match start.realizations() {
        [only] => format!("{only:?}"),
        all => format!("the superposition of {all:?}"),
    };
    match start.moves() {
        [] => position,
        moves => format!("{position} after the moves {moves:?}"),
    }
}
