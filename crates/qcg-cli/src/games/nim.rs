//! `nim`.

use qcg_games::Nim;

use super::{Family, heaps};
use crate::game;

pub(super) const FAMILY: Family = Family {
    name: "nim",
    summary: "take any number of objects from one heap; a label is HEAP,TAKEN",
    fields: &[heaps::HEAPS],
    example: "3 2",
    build: |instance| game::build(instance, Nim, heaps::starts(instance)?, heaps::Takes),
};
