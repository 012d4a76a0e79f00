//! A state as SVG.

use std::fmt::{self, Write};

use super::{Colour, Seat, State, Tangled, layout};

const RADIUS: f64 = 23.0;
const MARGIN: f64 = 44.0;
/// The room that the two nearest vertices get.
const GAP: f64 = 72.0;
const NARROWEST: f64 = 380.0;
const WIDEST: f64 = 4000.0;
const INK: &str = "#222222";
const OWNERS: [&str; 6] = [
    "#c62828", "#1565c0", "#b35c00", "#00747a", "#6d4c41", "#ad1457",
];

/// The three colours also differ in width and dashes, so that they survive printing in grey.
fn stroke(colour: Option<Colour>) -> &'static str {
    match colour {
        None => r##"stroke="#888888" stroke-width="1.5" stroke-dasharray="2 4""##,
        Some(Colour::Grey) => r##"stroke="#b0b0b0" stroke-width="3""##,
        Some(Colour::Green) => r##"stroke="#2e9e4f" stroke-width="6""##,
        Some(Colour::Purple) => r##"stroke="#7b2fbe" stroke-width="6" stroke-dasharray="14 4""##,
    }
}

fn fill(seat: Seat) -> &'static str {
    OWNERS[seat.index() % OWNERS.len()]
}

impl Tangled {
    /// A picture of `state`: the edges in their colours, and each vertex with its number, its
    /// owner's colour and its entry of `influence`, which may be empty.
    pub fn svg(&self, state: &State, influence: &[f64]) -> String {
        let mut svg = String::new();
        self.draw(state, influence, &mut svg)
            .expect("a string takes any text");
        svg
    }

    fn draw(&self, state: &State, influence: &[f64], svg: &mut String) -> fmt::Result {
        let (points, width, height) = fitted(layout::points(self));
        let total = height + 28.0;
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{total:.0}" viewBox="0 0 {width:.0} {total:.0}" font-family="sans-serif" font-size="12" fill="{INK}">"#
        )?;
        writeln!(svg, "<title>A state of Tangled</title>")?;
        writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        for (edge, &(u, v)) in self.edges().iter().enumerate() {
            line(svg, points[u], points[v], state.colour(edge))?;
        }
        for (vertex, &(x, y)) in points.iter().enumerate() {
            let owner = state.owner(vertex);
            let (paint, ink) = owner.map_or(("white", INK), |seat| (fill(seat), "white"));
            let owner = owner.map_or("free".to_owned(), |seat| seat.to_string());
            let base = y + if vertex < influence.len() { -3.0 } else { 5.0 };
            write!(
                svg,
                r#"<g text-anchor="middle" fill="{ink}"><title>vertex {vertex}: {owner}</title><circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{paint}" stroke="{INK}" stroke-width="1.5"/><text x="{x:.1}" y="{base:.1}" font-size="14" font-weight="bold">{vertex}</text>"#
            )?;
            if let Some(value) = influence.get(vertex) {
                let (y, value) = (y + 11.0, (value * 100.0).round() / 100.0 + 0.0);
                let value = format!("{value:.2}").replace('-', "−");
                write!(
                    svg,
                    r#"<text x="{x:.1}" y="{y:.1}" font-size="11">{value}</text>"#
                )?;
            }
            writeln!(svg, "</g>")?;
        }
        let legend = [
            (Some(Colour::Green), "J = −1"),
            (Some(Colour::Purple), "J = +1"),
            (Some(Colour::Grey), "J = 0"),
            (None, "uncoloured"),
        ];
        for (place, (colour, text)) in legend.into_iter().enumerate() {
            let (x, y) = (width / 2.0 - 200.0 + 98.0 * place as f64, height + 6.0);
            line(svg, (x, y), (x + 32.0, y), colour)?;
            let (x, y) = (x + 38.0, y + 4.0);
            writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}">{text}</text>"#)?;
        }
        writeln!(svg, "</svg>")
    }
}

fn line(
    svg: &mut String,
    (x1, y1): layout::Point,
    (x2, y2): layout::Point,
    colour: Option<Colour>,
) -> fmt::Result {
    let stroke = stroke(colour);
    writeln!(
        svg,
        r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" {stroke}/>"#
    )
}

/// The points in pixels, with the width and height that hold them.
fn fitted(points: Vec<layout::Point>) -> (Vec<layout::Point>, f64, f64) {
    let range = |axis: fn(&layout::Point) -> f64| {
        let values = || points.iter().map(axis);
        let least = values().fold(f64::MAX, f64::min);
        (least, values().fold(f64::MIN, f64::max) - least)
    };
    let ((left, across), (top, down)) = (range(|point| point.0), range(|point| point.1));
    let mut nearest = f64::MAX;
    for (place, a) in points.iter().enumerate() {
        for b in &points[..place] {
            nearest = nearest.min((a.0 - b.0).hypot(a.1 - b.1));
        }
    }
    let span = across.max(down);
    let scale = (GAP / nearest).clamp(NARROWEST / span, WIDEST / span);
    let width = (across * scale).max(NARROWEST) + 2.0 * MARGIN;
    let indent = (width - across * scale) / 2.0;
    let pixel = |&(x, y): &layout::Point| (indent + (x - left) * scale, MARGIN + (y - top) * scale);
    let pixels = points.iter().map(pixel).collect();
    (pixels, width, down * scale + 2.0 * MARGIN)
}
