//! A solved table as text or CSV.

use serde_json::Value;

use super::family::Axis;
use crate::instance::json::Object;

/// The sizes of one entry, and its answer.
pub(super) type Entry = (Vec<u64>, Object);

fn field(answer: &Object, name: &str) -> Option<String> {
    answer.get(name).map(|value| match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    })
}

/// The most that is known of an entry.
pub(super) fn cell((_, answer): &Entry) -> String {
    let best = ["nimber", "value", "outcome"]
        .into_iter()
        .find_map(|name| field(answer, name));
    best.filter(|text| text != "unknown").unwrap_or("?".into())
}

/// The sizes of `entry` along the `outer` axes, which its whole grid shares.
pub(super) fn heading(outer: &[Axis], entry: &Entry) -> String {
    let fixed = outer
        .iter()
        .zip(&entry.0)
        .map(|(axis, size)| format!("{} = {size}", axis.name));
    fixed.collect::<Vec<_>>().join(", ")
}

/// A list for one axis. Otherwise a grid of the last two, for each value of the others.
pub(super) fn text(axes: &[Axis], entries: &[Entry]) -> Vec<String> {
    let [outer @ .., down, across] = axes else {
        let rows = entries
            .iter()
            .map(|entry| vec![entry.0[0].to_string(), cell(entry)]);
        return aligned(
            [vec![axes[0].name.clone(), String::new()]]
                .into_iter()
                .chain(rows)
                .collect(),
        );
    };

    let mut lines = Vec::new();
    for grid in entries.chunks(down.len() * across.len()) {
        if !outer.is_empty() {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.push(heading(outer, &grid[0]));
        }
        let corner = format!("{} \\ {}", down.name, across.name);
        let head = [corner]
            .into_iter()
            .chain((across.first..=across.last).map(|size| size.to_string()));
        let row = |row: &[Entry]| {
            [row[0].0[outer.len()].to_string()]
                .into_iter()
                .chain(row.iter().map(cell))
                .collect()
        };
        lines.extend(aligned(
            [head.collect()]
                .into_iter()
                .chain(grid.chunks(across.len()).map(row))
                .collect(),
        ));
    }
    lines
}

fn aligned(rows: Vec<Vec<String>>) -> Vec<String> {
    // One very long value should not widen its whole column.
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count().min(40))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:>width$}"))
            .collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A header, then a row for each entry. Only a value can hold a comma, and none holds a quote.
pub(super) fn csv(axes: &[Axis], entries: &[Entry]) -> Vec<String> {
    let given = |name: &&str| entries.iter().any(|(_, answer)| answer.contains_key(*name));
    let names: Vec<_> = ["outcome", "nimber", "value"]
        .into_iter()
        .filter(given)
        .collect();
    let header = axes
        .iter()
        .map(|axis| &*axis.name)
        .chain(names.iter().copied())
        .collect::<Vec<_>>()
        .join(",");
    let row = |(sizes, answer): &Entry| {
        let cells = names
            .iter()
            .map(|name| field(answer, name).unwrap_or_default());
        let quoted = cells.map(|cell| {
            if cell.contains(',') {
                format!("\"{cell}\"")
            } else {
                cell
            }
        });
        sizes
            .iter()
            .map(u64::to_string)
            .chain(quoted)
            .collect::<Vec<_>>()
            .join(",")
    };
    [header]
        .into_iter()
        .chain(entries.iter().map(row))
        .collect()
}
