//! Laying out graphs.

use std::collections::{HashMap, hash_map::Entry};

use qcg_core::{Limit, Meter};
use qcg_games::{
    layout,
    picture::{Drawing, Edge, Font, Graph, Mark, Part, Point, Rgb, Spot, Style, brief},
};

use super::shares::Shares;

/// The most characters shown of a vertex's name.
pub(super) const LONGEST_NAME: usize = 24;
const RADIUS: f64 = 12.0;
const NAME: Font = Font::new(12.0);
const LABEL: Font = Font::new(11.0);
/// How far apart the middles of parallel edges are.
const BEND: f64 = 18.0;

/// The symbol of a spot, unless it is free and so best left blank.
pub(super) fn shown_symbol(spot: &Spot) -> Option<&str> {
    (*spot != Spot::FREE).then(|| spot.symbol())
}

/// The number of vertices, and the edges.
type Skeleton = (usize, Vec<(usize, usize)>);

/// Where the vertices of each graph met so far are, with edges about one unit long.
#[derive(Debug, Default)]
pub(super) struct Layouts(HashMap<Skeleton, Vec<Point>>);

impl Layouts {
    fn points(&mut self, graph: &Graph, meter: &Meter) -> Result<&[Point], Limit> {
        let edges = graph.edges().iter().map(Edge::ends).collect();
        Ok(match self.0.entry((graph.vertices().len(), edges)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let points = layout::spread_within(new.key().0, &new.key().1, meter)?;
                new.insert(points)
            }
        })
    }

    /// `vertex_part` and `edge_part` say what a click on each vertex and each edge points at.
    pub(super) fn draw(
        &mut self,
        graph: &Graph,
        vertex_part: &dyn Fn(usize) -> Part,
        edge_part: &dyn Fn(usize) -> Part,
        shares: &Shares,
        meter: &Meter,
    ) -> Result<Drawing, Limit> {
        let (spots, edges) = (graph.vertices(), graph.edges());
        if spots.is_empty() {
            return Ok(Drawing::caption("no vertices", Font::new(13.0)));
        }
        let names =
            Vec::from_iter((0..spots.len()).map(|each| brief(graph.name(each), LONGEST_NAME)));
        let halves = Vec::from_iter(
            names
                .iter()
                .map(|name| (NAME.width(name) / 2.0 + 4.0).max(RADIUS)),
        );
        let widest = halves.iter().copied().fold(RADIUS, f64::max);
        let label = edges
            .iter()
            .map(|edge| LABEL.width(edge.label()))
            .fold(0.0, f64::max);
        // Where edges are many, vertices end up closer than an edge's length.
        let density = (edges.len() as f64 / spots.len() as f64).clamp(1.0, 2.5);
        let unit = 2.0 * widest + label + 24.0 * density.powi(2);
        let points = Vec::from_iter(
            self.points(graph, meter)?
                .iter()
                .map(|(x, y)| (x * unit, y * unit)),
        );

        // For each pair of vertices, the edges between them and how many of those are drawn.
        let mut bundles = HashMap::<_, (f64, f64)>::new();
        let bundle = |(from, to): (usize, usize)| (from.min(to), from.max(to));
        for edge in edges {
            bundles.entry(bundle(edge.ends())).or_default().0 += 1.0;
        }
        let (mut drawing, mut bounds, mut labels) = (Drawing::default(), Bounds::EMPTY, Vec::new());
        for (place, edge) in edges.iter().enumerate() {
            meter.tick(4)?;
            let (from, to) = edge.ends();
            let (count, drawn) = bundles.entry(bundle((from, to))).or_default();
            let is_gone = [from, to]
                .iter()
                .any(|&end| spots[end].mark() == Mark::Gone);
            let mark = if is_gone { Mark::Gone } else { edge.mark() };
            let course = if from == to {
                Course::around(points[from], *drawn)
            } else {
                let bend = (*drawn - (*count - 1.0) / 2.0) * if from < to { BEND } else { -BEND };
                let arrow = graph.is_directed().then_some(halves[to]);
                Course::between(points[from], points[to], bend, arrow)
            };
            *drawn += 1.0;
            drawing.part(edge_part(place), |drawing| course.draw(drawing, mark));
            let label = if mark == Mark::Gone { "" } else { edge.label() };
            bounds.cover(course.middle, (LABEL.width(label) / 2.0 + 2.0, 8.0));
            labels.extend((!label.is_empty()).then_some((place, course.middle, mark, label)));
        }
        // Labels go over all the edges.
        for (place, point, mark, text) in labels {
            let font = LABEL.colour(mark.ink());
            drawing.part(edge_part(place), |drawing| drawing.label(point, font, text));
        }
        for (place, spot) in spots.iter().enumerate() {
            meter.tick(4)?;
            let ((x, y), half) = (points[place], halves[place]);
            let part = vertex_part(place);
            drawing.part(part, |drawing| {
                vertex(drawing, (x, y), half, &names[place], spot);
                shares.draw(drawing, part, (x, y + RADIUS - 3.0));
            });
            bounds.cover((x, y + RADIUS + shares.height(part)), (0.0, 0.0));
            bounds.cover((x, y + 6.0), (half + 6.0, RADIUS + 8.0));
        }
        let Bounds { low, high } = bounds;
        let mut framed = Drawing::new(high.0 - low.0, high.1 - low.1);
        framed.place((-low.0, -low.1), drawing);
        Ok(framed)
    }
}

/// A lozenge that is twice `half` wide, with the name inside and the symbol below.
fn vertex(drawing: &mut Drawing, (x, y): Point, half: f64, name: &str, spot: &Spot) {
    let mark = spot.mark();
    drawing.rectangle(
        (x - half, y - RADIUS),
        (2.0 * half, 2.0 * RADIUS),
        RADIUS,
        mark.into(),
    );
    if mark == Mark::Gone {
        return drawing.text((x, y), NAME.colour(Rgb::new(0x888888)), name);
    }
    drawing.text((x, y), NAME, name);
    if let Some(symbol) = shown_symbol(spot) {
        drawing.label(
            (x, y + RADIUS + 7.0),
            Font::new(9.0).colour(mark.ink()),
            symbol,
        );
    }
}

/// The corners of what has been drawn.
struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    const EMPTY: Bounds = Bounds {
        low: (f64::MAX, f64::MAX),
        high: (f64::MIN, f64::MIN),
    };

    fn cover(&mut self, (x, y): Point, (across, down): Point) {
        self.low = (self.low.0.min(x - across), self.low.1.min(y - down));
        self.high = (self.high.0.max(x + across), self.high.1.max(y + down));
    }
}

/// Where an edge runs.
struct Course {
    curve: [Point; 4],
    is_straight: bool,
    middle: Point,
    arrowhead: Option<[Point; 3]>,
}

impl Course {
    /// A loop above a vertex, outside its `earlier` loops.
    fn around((x, y): Point, earlier: f64) -> Course {
        let reach = 44.0 + 20.0 * earlier;
        Course {
            curve: [
                (x, y),
                (x - reach, y - reach),
                (x + reach, y - reach),
                (x, y),
            ],
            is_straight: false,
            middle: (x, y - 0.75 * reach),
            arrowhead: None,
        }
    }

    /// `arrow` is half the width of the vertex that the edge points to.
    fn between(from: Point, to: Point, bend: f64, arrow: Option<f64>) -> Course {
        let (dx, dy) = direction(from, to);
        let aside = |by: f64| {
            (
                (from.0 + to.0) / 2.0 - dy * by,
                (from.1 + to.1) / 2.0 + dx * by,
            )
        };
        let control = aside(2.0 * bend);
        let (dx, dy) = direction(control, to);
        let back = |by: f64, side: f64| (to.0 - dx * by - dy * side, to.1 - dy * by + dx * side);
        let rim = arrow.map(|half| 1.0 / (dx / half).hypot(dy / RADIUS) + 1.5);
        let end = rim.map_or(to, |rim| back(rim + 4.0, 0.0));
        // These make the cubic curve the parabola with the one control point.
        let handle = |(x, y): Point| ((x + 2.0 * control.0) / 3.0, (y + 2.0 * control.1) / 3.0);
        Course {
            curve: [from, handle(from), handle(end), end],
            is_straight: bend == 0.0,
            middle: aside(bend),
            arrowhead: rim.map(|rim| [back(rim, 0.0), back(rim + 9.0, 3.5), back(rim + 9.0, -3.5)]),
        }
    }

    fn draw(&self, drawing: &mut Drawing, mark: Mark) {
        let is_faint = matches!(mark, Mark::Plain | Mark::Gone);
        let style = Style::line(mark.ink(), if is_faint { 1.3 } else { 2.6 });
        match self.is_straight {
            true => drawing.line(self.curve[0], self.curve[3], style),
            false => drawing.curve(self.curve, style),
        }
        if let Some(corners) = &self.arrowhead {
            drawing.polyline(corners, Style::area(mark.ink()));
        }
    }
}

fn direction(from: Point, to: Point) -> Point {
    let (sin, cos) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
    (cos, sin)
}
