//! `subtraction-matrix`.

use std::borrow::Cow;

use qcg_games::subtraction_matrix::SubtractionMatrix;
use serde_json::Value;

use super::{Family, Numbers};
use crate::{
    error::{Error, Result},
    game::{self, Game},
    instance::{Field, Instance, Shape, json},
};

pub(super) const FAMILY: Family = Family {
    name: "subtraction-matrix",
    summary: "go from j stones to i if bit i of row j is 1; a label is the number taken",
    fields: &[
        Field::new("rows", Shape::List, "Rows 1 to n, column 0 first").positional(),
        Field::new("start", Shape::One, "The number of stones [default: n]").varies(),
    ],
    example: "1 01 110",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let rules = instance.fields().read("rows", |rows| {
        SubtractionMatrix::from_rows(json::list(rows, row)?).map_err(Error::input)
    })?;
    let most = rules.start();
    let starts = instance.starts(|fields| match fields.optional("start")?.unwrap_or(most) {
        stones if stones <= most => Ok(stones),
        stones => Err(Error::Input(format!(
            "\"start\": the matrix has {most} rows, so there cannot be {stones} stones"
        ))),
    })?;
    game::build(instance, rules, starts, Numbers)
}

/// The command line reads a short row that starts with 1 as a number.
fn row(value: &Value) -> Result<Cow<'_, str>> {
    match value {
        Value::String(text) => Ok(text.into()),
        _ if value.is_u64() => Ok(value.to_string().into()),
        _ => Err(json::expected(
            r#"a row in a JSON list, as ["1","01"]"#,
            value,
        )),
    }
}
