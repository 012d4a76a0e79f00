//! The game `boolean-nim` in an instance: its fields, its notation and its picture.

use std::fmt::Display;

use super::BooleanNim;
use crate::{
    instance::{
        Family, Field, Instance, Labels, Result, Setup,
        pieces::{heap_picture, heap_starts, taken_words},
    },
    picture::Part,
};

pub(crate) fn family() -> Family {
    const SUMMARY: &str = "Nim with heaps of 0 or 1; a label is HEAP,1";
    Family::new("boolean-nim", SUMMARY, build)
        .with_fields([Field::HEAPS])
        .with_one_ruleset()
        .with_example("1 0 1 1")
}

fn build(instance: &Instance<'_>) -> Result<Setup> {
    // Every realization has the same number of heaps.
    let counts = heap_starts(instance, |sizes| Ok(sizes.len()))?;
    let rules = BooleanNim::new(counts.first().copied().unwrap_or(0))?;
    let starts = heap_starts(instance, |sizes| Ok(rules.position_from_sizes(sizes)?))?;
    Ok(Setup::builder_with(rules, starts, Labels::takes())
        .position_text(Display::fmt)
        .picture(|rules, position| heap_picture(&rules.sizes(position)))
        .parts(|_, label| vec![Part::Object(label.heap(), 0)])
        .words(taken_words)
        .build())
}
