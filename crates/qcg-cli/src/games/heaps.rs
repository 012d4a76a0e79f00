//! The fields and labels of the heap games.

use qcg_games::{Heaps, Take};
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
    instance
        .starts(|fields| {
            let sizes: Vec<u64> = fields.get("heaps")?;
            match sizes.len() {
                ..=MAX_HEAPS => Ok(sizes.into()),
                count => Err(Error::Input(format!(
                    "{count} heaps are too many: the limit is {MAX_HEAPS}"
                ))),
            }
        })
        .and_then(|starts: Vec<Heaps>| {
            if starts
                .windows(2)
                .any(|pair| pair[0].sizes().len() != pair[1].sizes().len())
            {
                return Err(Error::input(
                    "every realization needs the same number of heaps; write 0 for an empty one",
                ));
            }
            Ok(starts)
        })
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
