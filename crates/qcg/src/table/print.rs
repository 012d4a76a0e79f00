//! A solved table as text, CSV or a heat map.

use std::{fmt::Alignment::Right, iter::once};

use csv::WriterBuilder;
use qcg_core::Nimber;

use super::{Axis, Entry, Solved, Table};
use crate::render::{HeatMap, aligned};

impl Solved {
    /// A list for one axis. Otherwise a grid of the last two, for each size along the others.
    pub fn text(&self) -> String {
        let [outer @ .., down, across] = &self.axes[..] else {
            let row = |entry: &Entry| vec![entry.sizes[0].to_string(), entry.to_string()];
            let head = vec![self.axes[0].name.clone()];
            return aligned(once(head).chain(self.entries.iter().map(row)), Right);
        };
        let grid = |grid: &[Entry]| {
            let corner = format!("{} \\ {}", down.name, across.name);
            let head = once(corner).chain(across.sizes.clone().map(|size| size.to_string()));
            let row = |row: &[Entry]| {
                let cells = row.iter().map(Entry::to_string);
                Vec::from_iter(once(row[0].sizes[outer.len()].to_string()).chain(cells))
            };
            let rows = grid.chunks(across.len() as usize).map(row);
            let fixed = (outer.iter().zip(&grid[0].sizes))
                .map(|(axis, size)| format!("{} = {size}", axis.name));
            let heading = (!outer.is_empty()).then(|| Vec::from_iter(fixed).join(", ") + "\n");
            heading.unwrap_or_default() + &aligned(once(head.collect()).chain(rows), Right)
        };
        let grids = self.entries.chunks((down.len() * across.len()) as usize);
        Vec::from_iter(grids.map(grid)).join("\n\n")
    }

    /// A header, then a row for each entry.
    pub fn csv(&self) -> String {
        let columns = self.columns();
        let rows = self.entries.iter().map(|entry| csv_row(entry, columns));
        Vec::from_iter(once(csv_header(&self.axes, columns)).chain(rows)).join("\n")
    }

    /// The table as a heat map, ready to be drawn.
    pub fn heat_map(&self) -> HeatMap {
        let subject = self.subject();
        let mut map = HeatMap::new(format!("{subject}: {}", self.description));
        for axis in &self.axes {
            map = map.axis(&axis.name, axis.sizes.clone());
        }
        for entry in &self.entries {
            map.push(entry, entry.outcome, entry.nimber.map(Nimber::get));
        }
        map
    }

    /// What the entries are, as a heading.
    pub(super) fn subject(&self) -> &'static str {
        match self.columns() {
            [true, _] => "Nimbers",
            [_, true] => "Values",
            _ => "Outcomes",
        }
    }

    /// Whether any entry has a nimber, and whether any has a value.
    fn columns(&self) -> [bool; 2] {
        [
            self.entries.iter().any(|entry| entry.nimber.is_some()),
            self.entries.iter().any(|entry| entry.value.is_some()),
        ]
    }
}

/// For writing CSV as the entries are found. `model` is the first entry that is known: like all the
/// others, it has a nimber, a value or neither.
impl Table<'_> {
    /// The header of [`Solved::csv`].
    pub fn csv_header(&self, model: &Entry) -> String {
        csv_header(&self.axes, [model.nimber.is_some(), model.value.is_some()])
    }

    /// The row of `entry` in [`Solved::csv`].
    pub fn csv_row(&self, entry: &Entry, model: &Entry) -> String {
        csv_row(entry, [model.nimber.is_some(), model.value.is_some()])
    }
}

fn csv_header(axes: &[Axis], [nimbers, values]: [bool; 2]) -> String {
    let names = axes.iter().map(|axis| &*axis.name).chain(["outcome"]);
    record((names.chain(nimbers.then_some("nimber"))).chain(values.then_some("value")))
}

fn csv_row(entry: &Entry, [nimbers, values]: [bool; 2]) -> String {
    let nimber = entry.nimber.map(|nimber| nimber.get().to_string());
    let cells = entry.sizes.iter().map(u64::to_string);
    let cells = (cells.chain([entry.outcome_text()]))
        .chain(nimbers.then(|| nimber.unwrap_or_default()))
        .chain(values.then(|| entry.value().unwrap_or_default().to_owned()));
    record(cells)
}

/// One row of CSV, without a line end.
fn record(cells: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = WriterBuilder::new()
        .buffer_capacity(64)
        .from_writer(Vec::new());
    writer.write_record(cells).expect("a vector takes any row");
    let row = writer.into_inner().expect("a vector takes any row");
    String::from_utf8_lossy(&row[..row.len() - 1]).into_owned()
}
