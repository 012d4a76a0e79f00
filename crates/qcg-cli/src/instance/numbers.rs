//! The numbers by which a formula's variables are known in moves and answers.
//!
//! `--formula` renumbers a file's variables to suit the game, and records the file's own numbers in
//! the field `numbers`. A formula family's `Notation` holds a [`Numbers`], and passes each literal
//! or variable of a label through it.

use qcg_core::Meter;
use serde_json::Value;

use super::{
    Instance,
    json::{self, FromJson, Object},
};
use crate::error::{Error, Result};

/// The field that every family with `clauses` takes.
pub(super) const FIELD: &str = "numbers";

/// A renumbering of the variables. Without the field, each keeps its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbers {
    /// The user's number for each of the game's variables, and the reverse. Both start with 1's.
    shown: Vec<i32>,
    inner: Vec<i32>,
}

impl Numbers {
    pub(crate) fn new(instance: &Instance<'_>) -> Result<Numbers> {
        let numbers = instance.fields().read_optional(FIELD, |list| {
            let shown = json::list(list, literal)?;
            let mut inner = vec![0; shown.len()];
            for (variable, &number) in (1..).zip(&shown) {
                let place = usize::try_from(i64::from(number) - 1).ok();
                match place.and_then(|place| inner.get_mut(place)) {
                    Some(slot) if *slot == 0 => *slot = variable,
                    _ => {
                        let wanted = format_args!("each of 1 to {} once", shown.len());
                        return Err(json::expected(wanted, &number.into()));
                    }
                }
            }
            match instance.fields().optional::<usize>("variables")? {
                Some(variables) if variables != shown.len() => Err(Error::Input(format!(
                    "there are {variables} variables, but {} numbers",
                    shown.len()
                ))),
                _ => Ok(Numbers { shown, inner }),
            }
        })?;
        Ok(numbers.unwrap_or_default())
    }

    /// The game's literal for the one that the user wrote. One out of range is left for the game
    /// to refuse.
    pub(crate) fn read(&self, value: &Value) -> Result<i32> {
        literal(value).map(|literal| renumber(&self.inner, literal))
    }

    /// The user's literal for the game's.
    pub(crate) fn shown(&self, literal: i32) -> i32 {
        renumber(&self.shown, literal)
    }
}

/// Renumbers the clauses of `object` so that the variables in `order` become 1, 2, 3 and so on, and
/// records their old numbers. The first `own` of those are the file's, and the rest are padding.
pub(super) fn apply(object: &mut Object, order: &[u32], own: usize, meter: &Meter) -> Result<()> {
    fn walk(value: &mut Value, table: &[i32], meter: &Meter) -> Result<()> {
        meter.tick(1)?;
        match value {
            Value::Array(items) => (items.iter_mut()).try_for_each(|item| walk(item, table, meter)),
            Value::Object(realization) => (realization.get_mut("clauses"))
                .map_or(Ok(()), |clauses| walk(clauses, table, meter)),
            Value::Number(_) => {
                let old = literal(value)?;
                if old.unsigned_abs() as usize > table.len() {
                    return Err(json::expected("a variable of the file", value));
                }
                *value = renumber(table, old).into();
                Ok(())
            }
            _ => Ok(()),
        }
    }
    if object.get(FIELD).is_some_and(|given| !given.is_null()) {
        return Err(Error::Input(format!(
            "{FIELD:?} comes from the file, so it cannot be given too"
        )));
    }
    if order.iter().copied().eq(1..=own as u32) {
        return Ok(());
    }
    meter.reserve(order.len() * (size_of::<Value>() + size_of::<i32>()))?;
    let mut table = vec![0; order.len()];
    for (variable, &number) in (1..).zip(order) {
        table[number as usize - 1] = variable;
    }
    for key in ["clauses", "realizations"] {
        if let Some(value) = object.get_mut(key) {
            walk(value, &table[..own], meter).map_err(|error| error.at(format_args!("{key:?}")))?;
        }
    }
    object.insert(FIELD.to_owned(), order.into());
    Ok(())
}

fn literal(value: &Value) -> Result<i32> {
    i32::try_from(i64::from_json(value)?).map_err(|_| json::expected("a literal", value))
}

fn renumber(table: &[i32], literal: i32) -> i32 {
    let place = (literal.unsigned_abs() as usize).checked_sub(1);
    let number = place.and_then(|place| table.get(place));
    number.map_or(literal, |number| literal.signum() * number)
}
