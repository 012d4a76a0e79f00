//! `brussels-sprouts`.

use qcg_games::{BrusselsSprouts, brussels_sprouts::Curve};
use serde_json::Value;

use super::Family;
use crate::{
    error::{Error, Result},
    game::{self, Game, Notation},
    instance::{
        Field, Instance, Shape,
        json::{self, FromJson},
    },
};

pub(super) const FAMILY: Family = Family {
    name: "brussels-sprouts",
    summary: "join two free arms of a region; a label is ARM,ARM, then the boundaries that go with the lower",
    fields: &[
        Field::new("crosses", Shape::One, "The number of crosses").positional(),
        Field::new(
            "regions",
            Shape::Json,
            "A later position: regions, as lists of boundaries, as lists of arms",
        )
        .varies(),
    ],
    example: "2 --flavor classical",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let rules = BrusselsSprouts::new(instance.fields().get("crosses")?).map_err(Error::input)?;
    let starts = instance.starts(|fields| {
        let given = fields.read_optional("regions", |regions| {
            let regions = Vec::from_json(regions)?;
            rules.position(&regions).map_err(Error::input)
        })?;
        Ok(given.unwrap_or_else(|| rules.start()))
    })?;
    game::build(instance, rules, starts, Curves)
}

/// A label is `[arm, arm, boundaries…]`.
struct Curves;

impl Notation<Curve> for Curves {
    fn read(&self, value: &Value) -> Result<Curve> {
        match Vec::from_json(value).as_deref() {
            Ok([one, other, rest @ ..]) => Ok(Curve::new(*one, *other, rest.iter().copied())),
            _ => Err(json::expected("a label [arm, arm, boundaries…]", value)),
        }
    }

    fn write(&self, label: &Curve) -> Value {
        label
            .arms()
            .iter()
            .chain(label.with_lower())
            .copied()
            .collect()
    }
}
