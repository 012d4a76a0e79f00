//! The numbers by which a formula's variables are known in moves and answers.
//!
//! `--formula` renumbers a file's variables to suit the game, and records the file's own numbers in
//! the field `numbers`. A formula family's `Notation` holds a [`Numbers`], and passes each literal
//! or variable of a label through it.

use serde_json::Value;

use super::{
    Instance,
    json::{self, FromJson},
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

fn literal(value: &Value) -> Result<i32> {
    i32::try_from(i64::from_json(value)?).map_err(|_| json::expected("a literal", value))
}

fn renumber(table: &[i32], literal: i32) -> i32 {
    let place = (literal.unsigned_abs() as usize).checked_sub(1);
    let number = place.and_then(|place| table.get(place));
    number.map_or(literal, |number| literal.signum() * number)
}
