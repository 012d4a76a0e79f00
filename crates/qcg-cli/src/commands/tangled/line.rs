//! The JSON answer to a Tangled instance, and its comparison with expected fields.

use qcg_core::Meter;
use qcg_games::tangled::Tangled;
use qcg_ising::tangled::{Adjudication, Solution, solve};
use serde_json::Value;

use super::{
    Resources,
    setup::{Setup, number},
};
use crate::{
    error::{Error, Result, Status, unknown_name},
    expect::Failure,
    instance::{
        Fields,
        json::{self, FromJson, Object},
    },
};

/// The fields that `qcg check` compares.
pub(super) const EXPECTED: &[&str] = &["score", "influence", "winner", "outcome", "move"];
const DEFAULT_TOLERANCE: f64 = 1e-9;

fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Object {
    let present = |(name, value): (&str, Option<Value>)| Some((name.to_owned(), value?));
    fields.into_iter().filter_map(present).collect()
}

pub(super) fn scored(found: &Adjudication) -> Object {
    let uncertain = found.too_close || found.standard_error.is_some();
    object([
        ("score", found.score.map(Value::from)),
        ("influence", Some(found.influence.clone().into())),
        ("winner", found.verdict.map(|it| it.to_string().into())),
        ("standard_error", found.standard_error.map(Value::from)),
        ("too_close", uncertain.then_some(found.too_close.into())),
    ])
}

pub(super) fn solved(game: &Tangled, found: &Solution) -> Object {
    object([
        ("score", Some(found.score.into())),
        ("outcome", Some(found.verdict.to_string().into())),
        ("move", found.action.map(|it| game.number(it).into())),
        ("too_close", found.too_close.then_some(true.into())),
        ("states", Some(found.states.into())),
    ])
}

/// Gives an unknown answer the states that were searched.
pub(super) fn counted<T>(result: Result<T, qcg_ising::Error>, meter: &Meter) -> Result<T> {
    result.map_err(|error| match error {
        qcg_ising::Error::Limit(limit) => meter.unknown(limit).into(),
        other => other.into(),
    })
}

impl Setup {
    pub(super) fn adjudicate(&self, meter: &Meter) -> Result<Adjudication> {
        Ok((self.adjudicator).adjudicate(&self.game, &self.state, meter)?)
    }

    pub(super) fn solve(&self, meter: &Meter) -> Result<Solution> {
        counted(
            solve(&self.game, &self.state, &self.adjudicator, meter),
            meter,
        )
    }

    /// The adjudication of a finished game, or the solution of an unfinished one.
    fn answer(&self, meter: &Meter) -> Result<Object> {
        Ok(match self.game.is_over(&self.state) {
            true => scored(&self.adjudicate(meter)?),
            false => solved(&self.game, &self.solve(meter)?),
        })
    }
}

/// The answer to one line of `qcg batch`.
pub(crate) fn answer(object: &Object, resources: &Resources, meter: &Meter) -> Result<Object> {
    Setup::new(object, resources, resources.threads)?.answer(meter)
}

/// Judges every expected field on one line of `qcg check`. No failures means a pass.
pub(crate) fn compare(
    object: &Object,
    resources: &Resources,
    meter: &Meter,
) -> Result<Vec<Failure>> {
    let setup = Setup::new(object, resources, resources.threads)?;
    let fields = Fields::new(object);
    let carried = |&name| Some((name, fields.raw(name)?));
    let expected: Vec<_> = EXPECTED.iter().filter_map(carried).collect();
    if expected.is_empty() {
        return Err(Error::input(
            "the line expects nothing: give it a field such as \"score\"",
        ));
    }
    let tolerance = fields.read_optional("tolerance", |value| match number(value)? {
        tolerance @ 0.0.. => Ok(tolerance),
        _ => Err(json::expected("a number, 0 or more", value)),
    })?;
    let judge = Judge {
        answer: setup.answer(meter)?,
        tolerance: tolerance.unwrap_or(DEFAULT_TOLERANCE),
        setup,
        meter,
    };
    let failure = |(name, value)| {
        let result = judge.test(name, value);
        let Failure { status, text } = result.unwrap_or_else(|error| Some(error.into()))?;
        let text = format!("{name}: {text}");
        Some(Failure { status, text })
    };
    Ok(expected.into_iter().filter_map(failure).collect())
}

struct Judge<'a> {
    setup: Setup,
    meter: &'a Meter,
    answer: Object,
    tolerance: f64,
}

fn differs(text: String) -> Failure {
    let status = Status::Differs;
    Failure { status, text }
}

impl Judge<'_> {
    fn test(&self, name: &str, expected: &Value) -> Result<Option<Failure>> {
        let stand_in = self.answer.get("winner").filter(|_| name == "outcome");
        let Some(found) = self.answer.get(name).or(stand_in) else {
            return Err(Error::input(match name {
                "move" => "the game is over",
                _ => "the game is not over, so expect its \"outcome\" or its \"score\"",
            }));
        };
        match name {
            "score" => Ok(self.near(number(expected)?, number(found)?).map(differs)),
            "influence" => self.influence(expected, found),
            "move" => self.best_move(expected),
            _ => self.verdict(expected, found),
        }
    }

    fn near(&self, expected: f64, found: f64) -> Option<String> {
        let tolerance = self.tolerance;
        ((expected - found).abs() > tolerance)
            .then(|| format!("expected {expected} within {tolerance}, found {found}"))
    }

    fn influence(&self, expected: &Value, found: &Value) -> Result<Option<Failure>> {
        let (expected, found) = (json::list(expected, number)?, json::list(found, number)?);
        if expected.len() != found.len() {
            let (vertices, given) = (found.len(), expected.len());
            let cause = format!("expected {vertices} numbers, one for each vertex, found {given}");
            return Err(Error::Input(cause));
        }
        let fault = |at: usize| {
            Some(format!(
                "vertex {at}: {}",
                self.near(expected[at], found[at])?
            ))
        };
        Ok((0..found.len()).find_map(fault).map(differs))
    }

    fn verdict(&self, expected: &Value, found: &Value) -> Result<Option<Failure>> {
        let expected = <&str>::from_json(expected)?.trim().to_lowercase();
        let seats = self.setup.game.seats().map(|seat| seat.to_string());
        let known: Vec<String> = seats.chain(["draw".to_owned()]).collect();
        if !known.contains(&expected) {
            let known = known.iter().map(String::as_str);
            return Err(unknown_name("verdict", &expected, known));
        }
        if self.answer.get("too_close") == Some(&Value::Bool(true)) {
            return Ok(Some(Failure {
                status: Status::Unknown,
                text: "the score is too close to the threshold to call".to_owned(),
            }));
        }
        let found = <&str>::from_json(found)?;
        Ok((expected != found).then(|| differs(format!("expected {expected}, found {found}"))))
    }

    /// Any move that keeps the score passes, whether or not the solver chose it.
    fn best_move(&self, expected: &Value) -> Result<Option<Failure>> {
        let (game, mut state) = (&self.setup.game, self.setup.state.clone());
        if let Err(refusal) = game.play(&mut state, game.action(usize::from_json(expected)?)?) {
            return Ok(Some(differs(refusal.to_string())));
        }
        let after = solve(game, &state, &self.setup.adjudicator, self.meter)?.score;
        let best = number(&self.answer["score"])?;
        let lost = self.near(best, after).is_some();
        Ok(lost.then(|| {
            differs(format!(
                "{expected} leads to {after}, and the best to {best}"
            ))
        }))
    }
}
