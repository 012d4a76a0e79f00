//! `subtraction`.

use qcg_games::Subtraction;

use super::{Family, heaps};
use crate::{
    error::{Error, Result},
    game::{self, Game},
    instance::{Field, Instance, Shape, json::FromJson},
};

pub(super) const FAMILY: Family = Family {
    name: "subtraction",
    summary: "take an allowed amount from one heap; a label is HEAP,TAKEN",
    fields: &[
        heaps::HEAPS,
        Field::new("take", Shape::List, "The allowed amounts, as 1,3,4"),
    ],
    example: "10 --take 1,3,4",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let rules = instance.fields().read("take", |amounts| {
        Subtraction::new(Vec::from_json(amounts)?).map_err(Error::input)
    })?;
    game::build(instance, rules, heaps::starts(instance)?, heaps::Takes)
}
