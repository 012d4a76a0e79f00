//! `atropos`.

use qcg_games::{
    Atropos,
    atropos::{Circle, Paint},
};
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
    name: "atropos",
    summary: "colour a circle without making a three-coloured triangle; a label is X0,X1,X2,COLOUR",
    fields: &[
        Field::new(
            "size",
            Shape::One,
            "The number of inner circles along a side",
        )
        .positional(),
        Field::new(
            "painted",
            Shape::Json,
            "Circles already coloured, as a list of labels",
        )
        .varies(),
        Field::new("last", Shape::List, "The one played last, as X0,X1,X2").varies(),
    ],
    example: "2",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let rules = Atropos::new(instance.fields().get("size")?).map_err(Error::input)?;
    let starts = instance.starts(|fields| {
        let painted: Option<Vec<Paint>> = fields.optional("painted")?;
        let last = fields.read_optional("last", |last| {
            circle(json::tuple::<3>(last, "a circle [x0, x1, x2]")?.each_ref())
        })?;
        let position = rules.position(painted.unwrap_or_default(), last);
        position.map_err(Error::input)
    })?;
    game::build(instance, rules, starts, Paints)
}

fn circle([x0, x1, x2]: [&Value; 3]) -> Result<Circle> {
    Ok([
        u32::from_json(x0)?,
        u32::from_json(x1)?,
        u32::from_json(x2)?,
    ])
}

impl FromJson<'_> for Paint {
    fn from_json(value: &Value) -> Result<Self> {
        let [x0, x1, x2, colour] = json::tuple(value, "a label [x0, x1, x2, colour]")?;
        Ok(Paint::new(circle([x0, x1, x2])?, u32::from_json(colour)?))
    }
}

/// A label is `[x0, x1, x2, colour]`.
struct Paints;

impl Notation<Paint> for Paints {
    fn read(&self, value: &Value) -> Result<Paint> {
        Paint::from_json(value)
    }

    fn write(&self, label: &Paint) -> Value {
        label.circle().into_iter().chain([label.colour()]).collect()
    }
}
