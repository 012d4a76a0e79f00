//! Positions under captions.

use qcg_core::{Limit, Meter};
use qcg_games::picture::{Drawing, Font};

use super::{Boards, dot, painter::Painter};

impl Boards {
    /// A drawing of each picture by itself, for a page that arranges them.
    pub fn drawings(&self, meter: &Meter) -> Result<Vec<Drawing>, Limit> {
        let mut painter = Painter::new(meter);
        self.pictures()
            .iter()
            .map(|it| painter.picture(it))
            .collect()
    }
}

/// One position or several, one above another, each under a caption. The realizations of a
/// superposition stand side by side in a ket.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    heading: Option<String>,
    panels: Vec<(String, Boards)>,
}

impl Figure {
    /// A figure with nothing in it.
    pub fn new() -> Figure {
        Figure::default()
    }

    /// Sets a heading above all the panels.
    #[must_use]
    pub fn heading(mut self, heading: impl Into<String>) -> Figure {
        self.heading = Some(heading.into());
        self
    }

    /// Adds a position below the others.
    #[must_use]
    pub fn panel(mut self, caption: impl Into<String>, boards: impl Into<Boards>) -> Figure {
        self.panels.push((caption.into(), boards.into()));
        self
    }

    /// Lays the figure out.
    pub fn drawing(&self, meter: &Meter) -> Result<Drawing, Limit> {
        let heading = self.heading.as_deref();
        let mut rows = Vec::from_iter(heading.map(|text| Drawing::caption(text, Font::new(17.0))));
        let mut painter = Painter::new(meter);
        for (caption, boards) in &self.panels {
            rows.push(Drawing::caption(caption, Font::new(14.0)));
            rows.push(painter.superposition(boards)?);
        }
        let title = heading.or(self.panels.first().map(|(caption, _)| &**caption));
        Ok(Drawing::column(rows, 12.0).titled(title.unwrap_or_default()))
    }

    /// An SVG file.
    pub fn svg(&self, meter: &Meter) -> Result<String, Limit> {
        self.drawing(meter)?.svg_within(meter)
    }

    /// A DOT file, with a cluster for each panel.
    pub fn dot(&self, meter: &Meter) -> Result<String, Limit> {
        let mut file = dot::File::new(self.heading.as_deref().unwrap_or_default(), meter);
        for (place, (caption, boards)) in self.panels.iter().enumerate() {
            file.superposition(&format!("p{place}"), caption, boards)?;
        }
        Ok(file.finish())
    }
}
