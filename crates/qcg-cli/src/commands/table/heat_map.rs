//! A solved table as SVG.

use super::{
    family::Axis,
    print::{Entry, cell, heading},
};
use crate::{
    output::brief,
    picture::{
        Mark,
        svg::{Drawing, INK, text_width},
    },
};

const CELL: f64 = 28.0;
const FONT: f64 = 12.0;
/// A table of one axis goes on in another row after this many entries.
const ROW: usize = 32;
/// The colours of nimber 1 and of the largest nimber.
const SHADES: [[f64; 3]; 2] = [[222.0, 235.0, 247.0], [8.0, 64.0, 129.0]];

/// The colours of an entry's cell and of its text. A loss for the player to move is always gold.
fn colours((_, answer): &Entry, largest: u64) -> (String, &'static str) {
    if let Some(nimber @ 1..) = answer.get("nimber").and_then(|nimber| nimber.as_u64()) {
        let part = (nimber - 1) as f64 / (largest - 1).max(1) as f64;
        let channel =
            |each: usize| (SHADES[0][each] + part * (SHADES[1][each] - SHADES[0][each])) as u8;
        let fill = format!("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
        return (fill, if part > 0.55 { "white" } else { INK });
    }
    let mark = match answer["outcome"].as_str() {
        Some("P") => Mark::Gold,
        Some("N") => Mark::Plain,
        Some("L") => Mark::Blue,
        Some("R") => Mark::Red,
        _ => Mark::Gone,
    };
    (mark.fill().into(), INK)
}

pub(super) fn svg(title: &str, axes: &[Axis], entries: &[Entry]) -> String {
    let nimbers = entries
        .iter()
        .filter_map(|(_, answer)| answer.get("nimber")?.as_u64());
    let largest = nimbers.max().unwrap_or(0);
    let text = |entry: &Entry| brief(cell(entry), 24);
    let (outer, inner) = axes.split_at(axes.len().saturating_sub(2));
    let across = &inner[inner.len() - 1];
    let texts = entries.iter().map(text).chain([across.last.to_string()]);
    let width = texts
        .map(|text| text_width(&text, FONT) + 8.0)
        .fold(CELL, f64::max);
    let (size, columns) = match inner {
        [down, _] => (down.len() * across.len(), across.len()),
        _ => (ROW, ROW),
    };
    let grid = |grid: &[Entry]| {
        let rows = grid.chunks(columns);
        let margin = inner.len().saturating_sub(1) as f64 * CELL;
        let mut drawing = Drawing::new(
            2.0 * margin + width * columns.min(grid.len()) as f64,
            CELL * (rows.len() + 1) as f64,
        );
        for (place, row) in rows.enumerate() {
            let y = CELL * (place + 1) as f64;
            if inner.len() == 2 {
                drawing.text(
                    (CELL / 2.0, y + CELL / 2.0),
                    FONT,
                    Mark::Plain.ink(),
                    &row[0].0[outer.len()].to_string(),
                );
            }
            for (column, entry) in row.iter().enumerate() {
                let (x, (fill, ink)) = (margin + width * column as f64, colours(entry, largest));
                if place == 0 {
                    drawing.text(
                        (x + width / 2.0, CELL * 0.6),
                        FONT,
                        Mark::Plain.ink(),
                        &entry.0[axes.len() - 1].to_string(),
                    );
                }
                drawing.rectangle(
                    (x, y),
                    (width, CELL),
                    &format!(r##"fill="{fill}" stroke="#d0d0d0""##),
                );
                drawing.text((x + width / 2.0, y + CELL / 2.0), FONT, ink, &text(entry));
            }
        }
        let heading =
            (!outer.is_empty()).then(|| Drawing::caption(&heading(outer, &grid[0]), FONT));
        Drawing::column(&Vec::from_iter(heading.into_iter().chain([drawing])), 0.0)
    };
    let grids = Vec::from_iter(entries.chunks(size).map(grid));
    let abreast = if outer.is_empty() {
        1
    } else {
        (1000.0 / grids[0].width).max(1.0) as usize
    };
    let axes = match inner {
        [down, _] => format!("{} down, {} across.", down.name, across.name),
        _ => format!("{} across.", across.name),
    };
    let mut parts = vec![Drawing::caption(title, 15.0)];
    parts.extend(grids.chunks(abreast).map(|row| Drawing::row(row, 4.0)));
    parts.push(Drawing::caption(
        &format!("{axes} Gold: the player to move loses."),
        11.0,
    ));
    Drawing::column(&parts, 8.0).document(title)
}
