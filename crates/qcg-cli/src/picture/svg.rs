//! Pieces of SVG that know their size, and so can be put side by side.

use console::measure_text_width;

use super::{Mark, printable};

pub(crate) type Point = (f64, f64);

pub(crate) const INK: &str = "#222222";
const MARGIN: f64 = 14.0;

impl Mark {
    /// The colour of a line. These are after Okabe and Ito, and suit colour-blind readers.
    pub(crate) fn ink(self) -> &'static str {
        match self {
            Mark::Plain => "#555555",
            Mark::Blue => "#0072b2",
            Mark::Red => "#d55e00",
            Mark::Green => "#009e73",
            Mark::Gold => "#c98a00",
            Mark::Gone => "#c4c4c4",
        }
    }

    /// The colour of an area, on which dark text can be read.
    pub(crate) fn fill(self) -> &'static str {
        match self {
            Mark::Plain => "#ffffff",
            Mark::Blue => "#9fcdea",
            Mark::Red => "#f5b78a",
            Mark::Green => "#9be0c8",
            Mark::Gold => "#f8dc6e",
            Mark::Gone => "#e4e4e4",
        }
    }

    /// The attributes of an outlined area.
    pub(super) fn paint(self) -> String {
        format!(r#"fill="{}" stroke="{}""#, self.fill(), self.ink())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub(crate) width: f64,
    pub(crate) height: f64,
    body: String,
}

/// About how wide `text` is in a font of `size`.
pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    measure_text_width(&printable(text)) as f64 * size * 0.6
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

impl Drawing {
    pub(crate) fn new(width: f64, height: f64) -> Drawing {
        Drawing {
            width,
            height,
            body: String::new(),
        }
    }

    /// One line of text.
    pub(crate) fn caption(text: &str, size: f64) -> Drawing {
        let mut drawing = Drawing::new(text_width(text, size), size * 1.4);
        drawing.text((drawing.width / 2.0, drawing.height / 2.0), size, INK, text);
        drawing
    }

    /// The parts from left to right, each centred in the height.
    pub(crate) fn row(parts: &[Drawing], gap: f64) -> Drawing {
        let mut row = Drawing::new(
            0.0,
            parts.iter().map(|part| part.height).fold(0.0, f64::max),
        );
        for part in parts {
            row.place((row.width, (row.height - part.height) / 2.0), part);
            row.width += part.width + gap;
        }
        row.width = (row.width - gap).max(0.0);
        row
    }

    /// The parts from top to bottom, each centred in the width.
    pub(crate) fn column(parts: &[Drawing], gap: f64) -> Drawing {
        let mut column = Drawing::new(parts.iter().map(|part| part.width).fold(0.0, f64::max), 0.0);
        for part in parts {
            column.place(((column.width - part.width) / 2.0, column.height), part);
            column.height += part.height + gap;
        }
        column.height = (column.height - gap).max(0.0);
        column
    }

    pub(crate) fn scaled(&self, factor: f64) -> Drawing {
        Drawing {
            width: self.width * factor,
            height: self.height * factor,
            body: format!("<g transform=\"scale({factor:.3})\">\n{}</g>\n", self.body),
        }
    }

    pub(crate) fn place(&mut self, (x, y): Point, part: &Drawing) {
        self.body += &format!(
            "<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>\n",
            part.body
        );
    }

    /// Text that is centred on a point. This is the only way in for a user's words.
    pub(crate) fn text(&mut self, (x, y): Point, size: f64, colour: &str, text: &str) {
        let (y, text) = (y + size * 0.35, escape(text));
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\" fill=\"{colour}\">{text}</text>\n"
        );
    }

    /// The same on a white patch, to be read over a line.
    pub(crate) fn label(&mut self, (x, y): Point, size: f64, colour: &str, text: &str) {
        let (width, height) = (text_width(text, size) + 2.0, size + 3.0);
        self.rectangle(
            (x - width / 2.0, y - height / 2.0),
            (width, height),
            r#"fill="white" opacity="0.85""#,
        );
        self.text((x, y), size, colour, text);
    }

    pub(crate) fn rectangle(&mut self, (x, y): Point, (width, height): Point, style: &str) {
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {style}/>\n"
        );
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f64, style: &str) {
        self.body += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {style}/>\n");
    }

    /// A path from the first point, on which `command` draws the rest: `L` for lines, `Q` or `C`
    /// for a curve.
    pub(crate) fn path(&mut self, command: char, points: &[Point], style: &str) {
        let points: Vec<_> = points
            .iter()
            .map(|(x, y)| format!("{x:.1} {y:.1}"))
            .collect();
        self.body += &format!(
            "<path d=\"M{}{command}{}\" {style}/>\n",
            points[0],
            points[1..].join(" ")
        );
    }

    /// A whole file.
    pub(crate) fn document(&self, title: &str) -> String {
        let (width, height) = (
            (self.width + 2.0 * MARGIN).ceil(),
            (self.height + 2.0 * MARGIN).ceil(),
        );
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>",
            escape(title),
            self.body
        )
    }
}

/// The attributes of an unfilled line.
pub(crate) fn stroke(colour: &str, width: f64) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round""#)
}
