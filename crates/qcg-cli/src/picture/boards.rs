//! Pictures and superpositions as SVG.

use std::f64::consts::FRAC_PI_3;

use super::{
    Mark, Picture, Shape, Spot, Tiling,
    network::Layouts,
    svg::{Drawing, INK, Point, stroke, text_width},
};
use crate::game::View;

const CELL: f64 = 28.0;
const STONE: f64 = 16.0;
/// Larger heaps are shown by their size alone.
const MOST_STONES: u64 = 24;
/// A superposition wider than this goes on in another row.
const WIDEST: f64 = 1200.0;

/// Draws positions, and keeps each graph's layout from one to the next.
#[derive(Debug, Default)]
pub(crate) struct Painter {
    layouts: Layouts,
}

impl Painter {
    /// One realization as it is, and several in a ket.
    pub(crate) fn superposition(&mut self, view: &View) -> Drawing {
        let mut parts: Vec<_> = view
            .pictures
            .iter()
            .map(|each| self.picture(each))
            .collect();
        parts.extend(view.unpictured().map(|text| Drawing::caption(&text, 13.0)));
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let height = parts.iter().map(|part| part.height).fold(16.0, f64::max);
        let bar = |ends: f64, middle: f64| {
            let mut bar = Drawing::new(ends.max(middle), height + 8.0);
            bar.path(
                'L',
                &[(ends, 0.0), (middle, bar.height / 2.0), (ends, bar.height)],
                &stroke(INK, 1.6),
            );
            bar
        };
        let point = (height / 6.0).clamp(5.0, 14.0);
        let (mut rows, mut row, last) = (Vec::new(), vec![bar(point, 0.0)], parts.len() - 1);
        for (place, part) in parts.into_iter().enumerate() {
            let used: f64 = row.iter().map(|each| each.width + 9.0).sum();
            if place > 0 && used + part.width > WIDEST {
                rows.push(Drawing::row(&std::mem::take(&mut row), 9.0));
            }
            row.extend([part, bar(0.0, if place == last { point } else { 0.0 })]);
        }
        rows.push(Drawing::row(&row, 9.0));
        Drawing::column(&rows, 14.0)
    }

    fn picture(&mut self, picture: &Picture) -> Drawing {
        let shape = match &picture.shape {
            Shape::Heaps(sizes) => Some(heaps(sizes)),
            Shape::Cells(tiling, rows) => Some(cells(*tiling, rows)),
            Shape::Graph(graph) => Some(self.layouts.draw(graph)),
            Shape::Formula(formula) => Some(self.layouts.draw(&formula.graph())),
            Shape::Words | Shape::TooLarge => None,
        };
        let note = (!picture.note.is_empty()).then(|| Drawing::caption(&picture.note, 13.0));
        Drawing::column(&Vec::from_iter(shape.into_iter().chain(note)), 4.0)
    }
}

/// Stacks of stones, each above its size.
fn heaps(sizes: &[u64]) -> Drawing {
    let stones = |size: u64| if size <= MOST_STONES { size } else { 0 };
    let floor = sizes.iter().map(|&size| stones(size)).max().unwrap_or(0) as f64 * STONE + 1.0;
    let stack = |&size: &u64| {
        let mut stack = Drawing::new(text_width(&size.to_string(), 13.0).max(STONE), floor + 17.0);
        let middle = stack.width / 2.0;
        for stone in 0..stones(size) {
            stack.circle(
                (middle, floor - (stone as f64 + 0.5) * STONE - 1.0),
                STONE / 2.0 - 1.0,
                &Mark::Gold.paint(),
            );
        }
        stack.path(
            'L',
            &[(0.0, floor), (stack.width, floor)],
            &stroke(INK, 1.0),
        );
        stack.text((middle, floor + 10.0), 13.0, INK, &size.to_string());
        stack
    };
    Drawing::row(&Vec::from_iter(sizes.iter().map(stack)), 5.0)
}

fn cells(tiling: Tiling, rows: &[Vec<Spot>]) -> Drawing {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let corner = CELL / 3f64.sqrt();
    let (pitch, rim) = match tiling {
        Tiling::Squares => (CELL, CELL / 2.0),
        Tiling::Hexagons | Tiling::Triangle => (1.5 * corner, corner + 2.0),
    };
    let mut drawing = Drawing::default();
    for (place, row) in rows.iter().enumerate() {
        let indent = match tiling {
            Tiling::Squares => 0,
            Tiling::Hexagons => place,
            Tiling::Triangle => columns - row.len(),
        };
        for (column, spot) in row.iter().enumerate() {
            let (x, y) = (
                rim + (column as f64 + indent as f64 / 2.0) * CELL,
                rim + place as f64 * pitch,
            );
            let style = format!(
                r#"fill="{}" stroke="{}""#,
                spot.mark.fill(),
                Mark::Plain.ink()
            );
            // Clockwise from the top.
            let corners = |turns: &[u8]| -> Vec<Point> {
                let angles = turns
                    .iter()
                    .map(|&turn| (f64::from(turn) * FRAC_PI_3).sin_cos());
                angles
                    .map(|(sin, cos)| (x + corner * sin, y - corner * cos))
                    .collect()
            };
            match tiling {
                Tiling::Squares => drawing.rectangle((x - rim, y - rim), (CELL, CELL), &style),
                Tiling::Triangle => drawing.circle((x, y), CELL / 2.0 - 1.0, &style),
                Tiling::Hexagons => {
                    drawing.path('L', &corners(&[0, 1, 2, 3, 4, 5, 6]), &style);
                    let borders = [
                        (place == 0, Mark::Blue, [5, 0, 1]),
                        (place + 1 == rows.len(), Mark::Blue, [2, 3, 4]),
                        (column == 0, Mark::Red, [3, 4, 5]),
                        (column + 1 == columns, Mark::Red, [0, 1, 2]),
                    ];
                    for (_, mark, turns) in borders.iter().filter(|border| border.0) {
                        drawing.path('L', &corners(turns), &stroke(mark.ink(), 3.0));
                    }
                }
            }
            if spot.mark != Mark::Plain {
                drawing.text((x, y), 13.0, INK, spot.symbol);
            }
            (drawing.width, drawing.height) = (drawing.width.max(x + rim), y + rim);
        }
    }
    drawing
}
