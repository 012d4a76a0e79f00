//! Graphs as SVG.

use std::collections::HashMap;

use qcg_games::layout;

use super::{
    Edge, Graph, Mark,
    svg::{Drawing, INK, Point, stroke, text_width},
};

const RADIUS: f64 = 12.0;
const FONT: f64 = 12.0;
/// How far apart the middles of parallel edges are.
const BEND: f64 = 18.0;

/// The number of vertices, and the edges.
type Skeleton = (usize, Vec<(usize, usize)>);

#[derive(Debug, Default)]
pub(super) struct Layouts(HashMap<Skeleton, Vec<Point>>);

impl Layouts {
    pub(super) fn draw(&mut self, graph: &Graph) -> Drawing {
        let names =
            Vec::from_iter((0..graph.vertices.len()).map(|vertex| graph.name(vertex, false)));
        let halves = Vec::from_iter(
            names
                .iter()
                .map(|name| (text_width(name, FONT) / 2.0 + 4.0).max(RADIUS)),
        );
        let widest = halves.iter().copied().fold(RADIUS, f64::max);
        let label = graph
            .edges
            .iter()
            .map(|edge| text_width(&edge.label, 11.0))
            .fold(0.0, f64::max);
        // Where edges are many, vertices end up closer than an edge's length.
        let density = (graph.edges.len() as f64 / names.len().max(1) as f64).clamp(1.0, 2.5);
        let unit = 2.0 * widest + label + 24.0 * density.powi(2);

        let skeleton = (
            names.len(),
            graph.edges.iter().map(|edge| edge.ends).collect(),
        );
        let points = (self.0.entry(skeleton))
            .or_insert_with_key(|(vertices, edges)| layout::spread(*vertices, edges));
        let mut sketch = Sketch {
            drawing: Drawing::default(),
            low: (f64::MAX, f64::MAX),
            high: (f64::MIN, f64::MIN),
            labels: Vec::new(),
        };
        let points = Vec::from_iter(points.iter().map(|(x, y)| (x * unit, y * unit)));

        let mut bundles = HashMap::<_, (f64, f64)>::new();
        let bundle = |edge: &Edge| (edge.ends.0.min(edge.ends.1), edge.ends.0.max(edge.ends.1));
        for edge in &graph.edges {
            bundles.entry(bundle(edge)).or_default().0 += 1.0;
        }
        for edge in &graph.edges {
            let (from, to) = edge.ends;
            let (count, drawn) = bundles.entry(bundle(edge)).or_default();
            let is_gone = [from, to]
                .iter()
                .any(|&end| graph.vertices[end].1.mark == Mark::Gone);
            let mark = if is_gone { Mark::Gone } else { edge.mark };
            let label = if mark == Mark::Gone { "" } else { &edge.label };
            if from == to {
                sketch.self_loop(points[from], *drawn, mark, label);
            } else {
                let bend =
                    (*drawn - (*count - 1.0) / 2.0) * BEND * if from < to { 1.0 } else { -1.0 };
                sketch.edge(
                    [points[from], points[to]],
                    bend,
                    graph.directed.then_some(halves[to]),
                    mark,
                    label,
                );
            }
            *drawn += 1.0;
        }
        for (point, mark, text) in std::mem::take(&mut sketch.labels) {
            sketch.drawing.label(point, 11.0, mark.ink(), text);
        }
        for (vertex, (_, spot)) in graph.vertices.iter().enumerate() {
            let ((x, y), half) = (points[vertex], halves[vertex]);
            let style = format!(r#"rx="{RADIUS}" {}"#, spot.mark.paint());
            sketch
                .drawing
                .rectangle((x - half, y - RADIUS), (2.0 * half, 2.0 * RADIUS), &style);
            sketch.drawing.text(
                (x, y),
                FONT,
                if spot.mark == Mark::Gone {
                    "#888888"
                } else {
                    INK
                },
                &names[vertex],
            );
            if !matches!(spot.mark, Mark::Plain | Mark::Gone) {
                sketch
                    .drawing
                    .label((x, y + RADIUS + 7.0), 9.0, spot.mark.ink(), spot.symbol);
            }
            sketch.cover((x, y + 6.0), (half + 6.0, RADIUS + 8.0));
        }
        let Sketch {
            drawing, low, high, ..
        } = sketch;
        if names.is_empty() {
            return Drawing::caption("no vertices", 13.0);
        }
        let mut framed = Drawing::new(high.0 - low.0, high.1 - low.1);
        framed.place((-low.0, -low.1), &drawing);
        framed
    }
}

/// A drawing around the origin, and the corners of what it covers.
struct Sketch<'g> {
    drawing: Drawing,
    low: Point,
    high: Point,
    /// These go over all the edges.
    labels: Vec<(Point, Mark, &'g str)>,
}

impl<'g> Sketch<'g> {
    fn cover(&mut self, (x, y): Point, (across, down): Point) {
        self.low = (self.low.0.min(x - across), self.low.1.min(y - down));
        self.high = (self.high.0.max(x + across), self.high.1.max(y + down));
    }

    fn curve(
        &mut self,
        command: char,
        points: &[Point],
        middle: Point,
        mark: Mark,
        label: &'g str,
    ) {
        let width = if matches!(mark, Mark::Plain | Mark::Gone) {
            1.3
        } else {
            2.6
        };
        self.drawing
            .path(command, points, &stroke(mark.ink(), width));
        self.cover(middle, (text_width(label, 11.0) / 2.0 + 2.0, 8.0));
        self.labels
            .extend((!label.is_empty()).then_some((middle, mark, label)));
    }

    fn self_loop(&mut self, (x, y): Point, earlier: f64, mark: Mark, label: &'g str) {
        let reach = 44.0 + 20.0 * earlier;
        let points = [
            (x, y),
            (x - reach, y - reach),
            (x + reach, y - reach),
            (x, y),
        ];
        self.curve('C', &points, (x, y - 0.75 * reach), mark, label);
    }

    /// `arrow` is half the width of the vertex that the edge points to.
    fn edge(
        &mut self,
        [from, to]: [Point; 2],
        bend: f64,
        arrow: Option<f64>,
        mark: Mark,
        label: &'g str,
    ) {
        let (dx, dy) = direction(from, to);
        let aside = |by: f64| {
            (
                (from.0 + to.0) / 2.0 - dy * by,
                (from.1 + to.1) / 2.0 + dx * by,
            )
        };
        let control = aside(2.0 * bend);
        let Some(half) = arrow else {
            return self.curve('Q', &[from, control, to], aside(bend), mark, label);
        };
        let (dx, dy) = direction(control, to);
        let rim = 1.0 / (dx / half).hypot(dy / RADIUS) + 1.5;
        let back = |by: f64, side: f64| (to.0 - dx * by - dy * side, to.1 - dy * by + dx * side);
        self.curve(
            'Q',
            &[from, control, back(rim + 4.0, 0.0)],
            aside(bend),
            mark,
            label,
        );
        let head = [back(rim, 0.0), back(rim + 9.0, 3.5), back(rim + 9.0, -3.5)];
        self.drawing
            .path('L', &head, &format!(r#"fill="{}""#, mark.ink()));
    }
}

fn direction(from: Point, to: Point) -> Point {
    let (sin, cos) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
    (cos, sin)
}
