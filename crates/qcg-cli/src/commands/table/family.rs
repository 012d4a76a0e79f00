//! The positions of a table: every size up to that of one instance.

use clap::ValueEnum;
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    instance::{Instance, json::Object},
};

const MAX_ENTRIES: u64 = 100_000;
const MAX_HEAPS: usize = 16;
/// Every entry of a table of graphs lists its edges, so the table's size is quadratic in this.
const MAX_VERTICES: u64 = 1000;

/// The graphs of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Graphs {
    Path,
    Cycle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sizes {
    Heaps,
    /// Each axis is the field of its name.
    Fields,
    Graphs(Graphs),
}

/// One size that varies.
#[derive(Debug)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) first: u64,
    pub(super) last: u64,
}

impl Axis {
    pub(super) fn len(&self) -> usize {
        (self.last - self.first + 1) as usize
    }
}

#[derive(Debug)]
pub(super) struct Family {
    largest: Object,
    sizes: Sizes,
    pub(super) axes: Vec<Axis>,
}

impl Family {
    pub(super) fn new(
        instance: &Instance<'_>,
        largest: &Object,
        graphs: Option<Graphs>,
    ) -> Result<Family> {
        if let Some(field) = ["moves", "realizations", "edges"]
            .iter()
            .find(|&&field| largest.get(field).is_some_and(|given| *given != json!([])))
        {
            return Err(Error::Input(format!(
                "a table varies the size of a plain start, so it takes no {field:?}"
            )));
        }
        let takes = |name: &str| {
            instance
                .family()
                .fields
                .iter()
                .any(|field| field.name == name)
        };
        let axis = |name: &str, first| {
            Ok(Axis {
                name: name.into(),
                first,
                last: instance.fields().get(name)?,
            })
        };
        let (sizes, axes) = if takes("edges") && takes("vertices") {
            let graphs = graphs.unwrap_or(Graphs::Path);
            (
                Sizes::Graphs(graphs),
                vec![axis(
                    "vertices",
                    if graphs == Graphs::Cycle { 3 } else { 1 },
                )?],
            )
        } else if graphs.is_some() {
            return Err(Error::input("--family is for games on graphs"));
        } else if takes("heaps") {
            let heaps: Vec<u64> = instance.fields().get("heaps")?;
            let axis = |(heap, last)| Axis {
                name: format!("heap{heap}"),
                first: 0,
                last,
            };
            (
                Sizes::Heaps,
                heaps.into_iter().enumerate().map(axis).collect(),
            )
        } else {
            let names = ["rows", "columns", "size", "crosses"]
                .into_iter()
                .filter(|name| takes(name));
            (
                Sizes::Fields,
                names.map(|name| axis(name, 1)).collect::<Result<_>>()?,
            )
        };
        if axes.is_empty() {
            return Err(Error::input(
                "this instance has no size for a table to vary",
            ));
        }
        if let Some(axis) = axes.iter().find(|axis| axis.last < axis.first) {
            return Err(Error::Input(format!(
                "{:?} must be at least {}",
                axis.name, axis.first
            )));
        }
        let entries = axes.iter().fold(1u64, |count, axis| {
            count.saturating_mul((axis.last - axis.first).saturating_add(1))
        });
        if entries > MAX_ENTRIES
            || axes.len() > MAX_HEAPS
            || (matches!(sizes, Sizes::Graphs(_)) && entries > MAX_VERTICES)
        {
            return Err(Error::Input(format!(
                "the table is too large: the limits are {MAX_ENTRIES} entries, {MAX_HEAPS} heaps and {MAX_VERTICES} graphs"
            )));
        }
        Ok(Family {
            largest: largest.clone(),
            sizes,
            axes,
        })
    }

    /// The sizes of every entry, with the last axis changing fastest.
    pub(super) fn entries(&self) -> Vec<Vec<u64>> {
        self.axes.iter().fold(vec![Vec::new()], |prefixes, axis| {
            let extend = |prefix: &Vec<u64>| {
                Vec::from_iter((axis.first..=axis.last).map(|size| [&prefix[..], &[size]].concat()))
            };
            prefixes.iter().flat_map(extend).collect()
        })
    }

    pub(super) fn instance(&self, sizes: &[u64]) -> Object {
        let mut object = self.largest.clone();
        if self.sizes == Sizes::Heaps {
            object.insert("heaps".into(), json!(sizes));
            return object;
        }
        object.extend(
            self.axes
                .iter()
                .zip(sizes)
                .map(|(axis, &size)| (axis.name.clone(), Value::from(size))),
        );
        if let Sizes::Graphs(graphs) = self.sizes {
            let edges = sizes[0] - u64::from(graphs == Graphs::Path);
            object.insert(
                "edges".into(),
                (0..edges)
                    .map(|from| json!([from, (from + 1) % sizes[0]]))
                    .collect(),
            );
        }
        object
    }
}
