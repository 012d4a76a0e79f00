//! The game `brussels-sprouts` in an instance: its fields, its notation and its picture.

use std::fmt::Display;

use super::{BrusselsSprouts, Curve, Position};
use crate::{
    instance::{
        Family, Field, FromJson, Instance, InstanceError, Labels, Result, Setup, Shape, Value,
    },
    picture::{MOST_PARTS, Mark, Part, Picture, Spot},
};

pub(crate) fn family() -> Family {
    const SUMMARY: &str = "join two free arms of a region; a label is ARM,ARM, then the boundaries that go with the lower";
    Family::new("brussels-sprouts", SUMMARY, build)
        .with_fields([
            Field::size("crosses", "The number of crosses").at_least(1),
            Field::new(
                "regions",
                Shape::Json,
                "A later position: regions, as lists of boundaries, as lists of arms",
            )
            .varying(),
        ])
        .with_example("2 --flavor classical")
}

fn build(instance: &Instance<'_>) -> Result<Setup> {
    let rules =
        BrusselsSprouts::new(instance.fields().get("crosses")?).map_err(InstanceError::game)?;
    let starts = instance.starts(|fields| {
        let given = fields.read_optional("regions", |regions| {
            let regions = Vec::from_json(regions)?;
            rules.position(&regions).map_err(InstanceError::game)
        })?;
        Ok(given.unwrap_or_else(|| rules.start()))
    })?;
    Ok(
        Setup::builder_with(rules, starts, Labels::new(read_curve, write_curve))
            .position_text(Display::fmt)
            .picture(|_, position| picture(position))
            .parts(|_, curve| curve.arms().map(Part::Vertex).into())
            .words(words)
            .build(),
    )
}

/// Each boundary is a ring of its arms. Once there are several regions, each arm is marked with the
/// lowest arm of its own.
fn picture(position: &Position) -> Picture {
    if position.arms() > MOST_PARTS {
        return Picture::too_large();
    }
    let (regions, mut spots) = (position.regions(), vec![Spot::FREE; position.arms()]);
    let mut edges = Vec::new();
    for region in &regions {
        for ring in region {
            edges.extend(ring.windows(2).map(|pair| (pair[0], pair[1])));
            edges.extend((ring.len() > 2).then(|| (ring[0], ring[ring.len() - 1])));
            for &arm in ring.iter().filter(|_| regions.len() > 1) {
                spots[arm] = Spot::written(Mark::Plain, format_args!("r{}", region[0][0]));
            }
        }
    }
    Picture::graph(spots, edges).with_note(position)
}

/// A label is `[arm, arm, boundaries…]`.
fn read_curve(value: &Value) -> Result<Curve> {
    match Vec::from_json(value).as_deref() {
        Ok([one, other, rest @ ..]) => Ok(Curve::new(*one, *other, rest.iter().copied())),
        _ => Err(InstanceError::expected(
            "a label [arm, arm, boundaries…]",
            value,
        )),
    }
}

fn write_curve(label: &Curve) -> Value {
    label
        .arms()
        .iter()
        .chain(label.with_lower())
        .copied()
        .collect()
}

fn words(curve: &Curve) -> String {
    let [lower, higher] = curve.arms();
    let others = Vec::from_iter(curve.with_lower().iter().map(|arm| format!("arm {arm}")));
    match others.join(" and ") {
        none if none.is_empty() => format!("join arms {lower} and {higher}"),
        others => format!("join arms {lower} and {higher}, leaving {others} with arm {lower}"),
    }
}
