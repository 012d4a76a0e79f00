//! `trilean-nim`.

use qcg_games::{Nim, TrileanNim};

use super::{Family, heaps};
use crate::game;

pub(super) const FAMILY: Family = Family {
    name: "trilean-nim",
    summary: "Nim with heaps of 0, 1 or 2; a label is HEAP,TAKEN",
    fields: &[heaps::HEAPS],
    example: "2 1 2",
    build: |instance| {
        let starts = heaps::starts_with(instance, |sizes| Ok(TrileanNim.position(sizes)?))?;
        // The moves are Nim's, so the solvers compiled for Nim serve.
        game::build(instance, Nim, starts, heaps::Takes)
    },
};
