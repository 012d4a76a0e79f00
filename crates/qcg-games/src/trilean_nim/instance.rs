//! The game `trilean-nim` in an instance: its fields, its notation and its picture.

use super::TrileanNim;
use crate::{
    instance::{Family, Field, Instance, Result, Setup, pieces::heap_starts},
    nim,
};

pub(crate) fn family() -> Family {
    const SUMMARY: &str = "Nim with heaps of 0, 1 or 2; a label is HEAP,TAKEN";
    Family::new("trilean-nim", SUMMARY, build)
        .with_fields([Field::HEAPS])
        .with_one_ruleset()
        .with_example("2 1 2")
}

fn build(instance: &Instance<'_>) -> Result<Setup> {
    let starts = heap_starts(instance, |sizes| Ok(TrileanNim.position(sizes)?))?;
    // The moves are Nim's, so the code compiled for Nim serves.
    Ok(nim::instance::setup(starts))
}
