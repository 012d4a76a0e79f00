//! The fields and labels of the formula games.

use qcg_games::{
    Cnf, FormulaError,
    qbf::{Move, Side},
};
use serde_json::Value;

use super::choice;
use crate::{
    error::{Error, Result},
    game::Notation,
    instance::{
        Field, Fields, Instance, Shape,
        json::{self, FromJson},
    },
};

pub(super) const VARIABLES: Field = Field::new(
    "variables",
    Shape::One,
    "The number of variables, which count from 1",
)
.positional();

pub(super) const CLAUSES: Field =
    Field::new("clauses", Shape::Lists, "The clauses, as '1,2;-1,-2'");

/// Room for a literal or a clause in the formula, and in a game's index of it.
const BYTES_PER_LITERAL: usize = 32;
const BYTES_PER_CLAUSE: usize = 32;

impl From<FormulaError> for Error {
    fn from(error: FormulaError) -> Self {
        Error::input(error)
    }
}

fn literal(value: &Value) -> Result<i32> {
    let number = i64::from_json(value).ok();
    let literal = number.and_then(|number| number.try_into().ok());
    literal.ok_or_else(|| json::expected("a literal: a variable or its negative", value))
}

/// The formula of `clauses`.
pub(super) fn read(instance: &Instance<'_>, fields: Fields<'_>, variables: usize) -> Result<Cnf> {
    let clauses = fields.read("clauses", |clauses| {
        json::list(clauses, |clause| json::list(clause, literal))
    })?;
    let bytes = |clause: &Vec<i32>| BYTES_PER_CLAUSE + clause.len() * BYTES_PER_LITERAL;
    instance.meter().reserve(clauses.iter().map(bytes).sum())?;
    Ok(Cnf::new(variables, clauses)?)
}

/// A game and its starts, where a realization may override `clauses`.
pub(super) fn with_starts<R, P>(
    instance: &Instance<'_>,
    variables: usize,
    new: impl FnOnce(Cnf) -> Result<R>,
    start: fn(&R) -> P,
    add: fn(&mut R, Cnf) -> Result<P, FormulaError>,
) -> Result<(R, Vec<P>)> {
    let mut rules = new(read(
        instance,
        super::base(instance, "clauses")?,
        variables,
    )?)?;
    let starts = instance.starts(|fields| match fields.overrides("clauses") {
        true => Ok(add(&mut rules, read(instance, fields, variables)?)?),
        false => Ok(start(&rules)),
    })?;
    Ok((rules, starts))
}

impl FromJson<'_> for Side {
    fn from_json(value: &Value) -> Result<Self> {
        match value {
            Value::Bool(true) => Ok(Side::True),
            Value::Bool(false) => Ok(Side::False),
            _ => choice("player", value, &[Side::True, Side::False], Side::name),
        }
    }
}

/// A label is a literal, `"end"`, `"pass"`, `["clause", place]` or `["ko", literal]`.
pub(super) struct Literals {
    pub(super) first: Side,
}

impl Notation<Move> for Literals {
    fn read(&self, value: &Value) -> Result<Move> {
        let is = |word: &Value, name| word.as_str().is_some_and(|w| w.eq_ignore_ascii_case(name));
        match value.as_array().map(Vec::as_slice) {
            None if value.is_number() => literal(value).map(Move::Literal),
            None if is(value, "end") => Ok(Move::End),
            None if is(value, "pass") => Ok(Move::Pass),
            Some([word, place]) if is(word, "clause") => usize::from_json(place).map(Move::Clause),
            Some([word, chosen]) if is(word, "ko") => literal(chosen).map(Move::Knockout),
            _ => Err(json::expected(
                r#"a literal, "end", "pass", ["clause", place] or ["ko", literal]"#,
                value,
            )),
        }
    }

    fn write(&self, label: &Move) -> Value {
        match *label {
            Move::Literal(literal) => literal.into(),
            Move::Knockout(literal) => serde_json::json!(["ko", literal]),
            Move::Clause(place) => serde_json::json!(["clause", place]),
            word => word.to_string().into(),
        }
    }

    fn winner_names(&self) -> Option<[&'static str; 2]> {
        Some([self.first, self.first.opponent()].map(Side::name))
    }
}
