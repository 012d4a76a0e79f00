//! `boolean-nim`.

use qcg_games::BooleanNim;

use super::{Family, heaps};
use crate::{
    error::Result,
    game::{self, Game},
    instance::Instance,
};

pub(super) const FAMILY: Family = Family {
    name: "boolean-nim",
    summary: "Nim with heaps of 0 or 1; a label is HEAP,1",
    fields: &[heaps::HEAPS],
    example: "1 0 1 1",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let count = heaps::count(instance)?;
    let rules = BooleanNim::new(count)?;
    let starts = heaps::starts_with(instance, |sizes| Ok(rules.position_from_sizes(sizes)?))?;
    game::build(instance, rules, starts, heaps::Takes)
}
