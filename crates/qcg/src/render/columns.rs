//! Text in columns.

use std::fmt::Alignment;

/// One very long cell should not widen its whole column.
const WIDEST: usize = 40;

/// A line for each row, with two spaces between the columns. A row may be shorter than the others.
pub fn aligned(rows: impl Iterator<Item = Vec<String>>, alignment: Alignment) -> String {
    let (rows, mut widths) = (Vec::from_iter(rows), Vec::new());
    for row in &rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (cell, width) in row.iter().zip(&mut widths) {
            *width = cell.chars().take(WIDEST).count().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let cells = (1..)
            .zip(row)
            .zip(&widths)
            .map(|((place, cell), width)| match alignment {
                Alignment::Right => format!("{cell:>width$}"),
                Alignment::Center => format!("{cell:^width$}"),
                Alignment::Left if place < row.len() => format!("{cell:<width$}"),
                Alignment::Left => cell.clone(),
            });
        Vec::from_iter(cells).join("  ")
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
