//! Judging the expected fields of an instance.

use qcg_core::Meter;
use qcg_games::instance::{Fields, FromJson, InstanceError, Object, Value, json};
use qcg_ising::tangled::Verdict;

use super::{
    instance::{EXPECTED, Instance},
    settings::{FIRST_FIT, Resources, number},
};
use crate::{Error, Failure, FailureKind, Result};

const DEFAULT_TOLERANCE: f64 = 1e-9;

fn invalid(cause: impl std::fmt::Display) -> Error {
    InstanceError::invalid(cause).into()
}

fn differs(text: String) -> Failure {
    Failure::new(FailureKind::Differs, text)
}

/// Judges every expected field of an instance, as `qcg check` does. No failures means a pass.
///
/// The fields are `score`, `influence`, `winner`, `outcome` and `move`. Numbers must agree within
/// the instance's `tolerance`, which by default is 1e-9.
///
/// A line that names no schedule may hold the results of either built-in one, since stored lines do
/// not say which was the default when they were written. The failures are those of today's default.
pub fn compare(object: &Object, resources: &mut Resources, meter: &Meter) -> Result<Vec<Failure>> {
    let failures = compare_as_given(object, resources, meter)?;
    let anneals = (object.get("adjudicator")).is_some_and(|it| it != "exact" && it != "sa");
    if failures.is_empty() || !anneals || Fields::new(object).raw("schedule").is_some() {
        return Ok(failures);
    }
    let mut earlier = object.clone();
    earlier.insert("schedule".into(), FIRST_FIT.into());
    let holds = compare_as_given(&earlier, resources, meter)?.is_empty();
    Ok(if holds { Vec::new() } else { failures })
}

fn compare_as_given(
    object: &Object,
    resources: &mut Resources,
    meter: &Meter,
) -> Result<Vec<Failure>> {
    let instance = Instance::read(object, resources)?;
    let fields = Fields::new(object);
    let carried = |&name| Some((name, fields.raw(name)?));
    let expected: Vec<_> = EXPECTED.iter().filter_map(carried).collect();
    if expected.is_empty() {
        return Err(invalid(
            "the line expects nothing: give it a field such as \"score\"",
        ));
    }
    let tolerance = fields.read_optional("tolerance", |value| match number(value)? {
        tolerance @ 0.0.. => Ok(tolerance),
        _ => Err(InstanceError::expected("a number, 0 or more", value)),
    })?;
    let judge = Judge {
        found: Found::new(&instance, meter)?,
        tolerance: tolerance.unwrap_or(DEFAULT_TOLERANCE),
        instance,
        meter,
    };
    let failure = |(name, value)| {
        let result = judge.test(name, value);
        Some(result.unwrap_or_else(|error| Some(error.into()))?.of(name))
    };
    Ok(expected.into_iter().filter_map(failure).collect())
}

/// The result of a finished game, or of best play in an unfinished one.
struct Found {
    score: f64,
    verdict: Verdict,
    too_close: bool,
    /// Whether the score is that of one ending, computed and not sampled.
    is_computed: bool,
    /// Only a finished game has these.
    influence: Option<Vec<f64>>,
}

impl Found {
    fn new(instance: &Instance, meter: &Meter) -> Result<Found> {
        if !instance.game().is_over(instance.state()) {
            let solved = instance.solve(meter)?;
            let found = solved.solution();
            return Ok(Found {
                score: found.score,
                verdict: found.verdict,
                too_close: found.too_close,
                is_computed: false,
                influence: None,
            });
        }
        let found = instance.score(meter)?.adjudication().clone();
        let result = found.score.zip(found.verdict);
        let (score, verdict) = result.expect("at the end every player has a vertex");
        Ok(Found {
            score,
            verdict,
            too_close: found.too_close,
            is_computed: found.standard_error.is_none(),
            influence: Some(found.influence),
        })
    }
}

struct Judge<'a> {
    instance: Instance,
    meter: &'a Meter,
    found: Found,
    tolerance: f64,
}

impl Judge<'_> {
    fn test(&self, name: &str, expected: &Value) -> Result<Option<Failure>> {
        match (name, &self.found.influence) {
            ("score", _) => Ok(self.near(number(expected)?, self.found.score).map(differs)),
            ("outcome", _) | ("winner", Some(_)) => self.verdict(expected),
            ("influence", Some(found)) => self.influence(expected, found),
            ("move", None) => self.best_move(expected),
            (_, Some(_)) => Err(invalid("the game is over")),
            (_, None) => Err(invalid(
                "the game is not over, so expect its \"outcome\" or its \"score\"",
            )),
        }
    }

    fn near(&self, expected: f64, found: f64) -> Option<String> {
        let tolerance = self.tolerance;
        ((expected - found).abs() > tolerance)
            .then(|| format!("expected {expected} within {tolerance}, found {found}"))
    }

    fn influence(&self, expected: &Value, found: &[f64]) -> Result<Option<Failure>> {
        let expected = json::list(expected, number)?;
        if expected.len() != found.len() {
            let (vertices, given) = (found.len(), expected.len());
            let cause = format!("expected {vertices} numbers, one for each vertex, found {given}");
            return Err(invalid(cause));
        }
        let fault = |at: usize| {
            let fault = self.near(expected[at], found[at])?;
            Some(differs(format!("vertex {at}: {fault}")))
        };
        Ok((0..found.len()).find_map(fault))
    }

    fn verdict(&self, expected: &Value) -> Result<Option<Failure>> {
        let expected = <&str>::from_json(expected)?.trim().to_lowercase();
        let seats = self.instance.game().seats().map(|seat| seat.to_string());
        let known: Vec<String> = seats.chain(["draw".to_owned()]).collect();
        if !known.contains(&expected) {
            let known = known.iter().map(String::as_str);
            return Err(InstanceError::unknown_name("verdict", &expected, known).into());
        }
        let found = self.found.verdict.to_string();
        // A computed score repeats exactly, so a verdict that matches is confirmed under the line's own
        // schedule, however that may differ from the makers'.
        let is_confirmed = expected == found && self.found.is_computed;
        if self.found.too_close && !is_confirmed {
            let doubt = "the score is too close to the threshold to call";
            return Ok(Some(Failure::new(FailureKind::Undecided, doubt)));
        }
        Ok((expected != found).then(|| differs(format!("expected {expected}, found {found}"))))
    }

    /// Any move that keeps the score passes, whether or not the solver chose it.
    fn best_move(&self, expected: &Value) -> Result<Option<Failure>> {
        let mut next = self.instance.clone();
        if let Err(refusal) = next.play(next.game().action(usize::from_json(expected)?)?) {
            return Ok(Some(differs(refusal.to_string())));
        }
        let (after, best) = (next.solve(self.meter)?.solution().score, self.found.score);
        let lost = |_| {
            differs(format!(
                "{expected} leads to {after}, and the best to {best}"
            ))
        };
        Ok(self.near(best, after).map(lost))
    }
}
