//! The fields and labels of the heap games.

use qcg_games::{HeapError, Heaps, Take};
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    game::Notation,
    instance::{
        Field, Instance, Shape,
        json::{FromJson, tuple},
    },
};

/// Every move copies the list, so a longer one could outrun the memory limit between two checks.
const MAX_HEAPS: usize = 1 << 16;

pub(super) const HEAPS: Field = Field::new("heaps", Shape::List, "The size of each heap")
    .positional()
    .varies();

/// The heaps of each realization.
pub(super) fn starts(instance: &Instance<'_>) -> Result<Vec<Heaps>> {
    starts_with(instance, |sizes| Ok(sizes.into()))
}

/// What `position` makes of the heaps of each realization.
pub(super) fn starts_with<P>(
    instance: &Instance<'_>,
    position: impl Fn(&[u64]) -> Result<P>,
) -> Result<Vec<P>> {
    let mut first = None;
    instance.starts(|fields| {
        let sizes: Vec<u64> = fields.get("heaps")?;
        match sizes.len() {
            count if count > MAX_HEAPS => Err(Error::Input(format!(
                "{count} heaps are too many: the limit is {MAX_HEAPS}"
            ))),
            count if count != *first.get_or_insert(count) => Err(Error::input(
                "every realization needs the same number of heaps; write 0 for an empty one",
            )),
            _ => position(&sizes),
        }
    })
}

/// The number of heaps, which is the same in every realization.
pub(super) fn count(instance: &Instance<'_>) -> Result<usize> {
    let counts = starts_with(instance, |sizes| Ok(sizes.len()))?;
    Ok(counts.first().copied().unwrap_or(0))
}

impl From<HeapError> for Error {
    fn from(error: HeapError) -> Self {
        Error::input(error)
    }
}

/// A label is `[heap, taken]`.
pub(super) struct Takes;

impl Notation<Take> for Takes {
    fn read(&self, value: &Value) -> Result<Take> {
        let [heap, taken] = tuple(value, "a label [heap, taken]")?;
        Ok(Take::new(usize::from_json(heap)?, u64::from_json(taken)?))
    }

    fn write(&self, label: &Take) -> Value {
        json!([label.heap(), label.taken()])
    }
}
