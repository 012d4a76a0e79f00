//! The experiment as SVG: queries against n on log-log axes, above the observed error rate.
//!
//! All of its text is fixed or numeric, so none needs escaping.

use std::fmt::{self, Display, Formatter};

use qcg_games::subtraction_matrix::Family;
use qcg_solve::grover::{Algorithm, Sample};

/// Okabe and Ito's colours, which suit colour-blind readers, in the order of [`Algorithm::ALL`].
const COLOURS: [&str; 7] = [
    "#000000", "#999999", "#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#009e73",
];
const LEFT: f64 = 80.0;
const RIGHT: f64 = 600.0;
const LEGEND: f64 = 630.0;
/// The bottom and the top of each panel.
const QUERIES: [f64; 2] = [430.0, 50.0];
const ERRORS: [f64; 2] = [560.0, 465.0];

pub(super) struct Series<'a> {
    pub(super) algorithm: Algorithm,
    pub(super) samples: Vec<&'a Sample>,
    pub(super) exponent: Option<f64>,
}

impl Series<'_> {
    /// A line with a dot at each point. Those of classical algorithms are dashed.
    fn draw(&self, f: &mut Formatter<'_>, points: &[[f64; 2]]) -> fmt::Result {
        let place = Algorithm::ALL
            .iter()
            .position(|&each| each == self.algorithm);
        let colour = COLOURS[place.unwrap_or(0) % COLOURS.len()];
        let dashes = if self.algorithm.is_quantum() {
            "none"
        } else {
            "6 3"
        };
        let path: Vec<_> = points
            .iter()
            .map(|[x, y]| format!("{x:.1},{y:.1}"))
            .collect();
        let style = format!(
            r#"fill="none" stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}""#
        );
        writeln!(f, r#"<polyline points="{}" {style}/>"#, path.join(" "))?;
        points.iter().try_for_each(|[x, y]| {
            writeln!(
                f,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#
            )
        })
    }
}

pub(super) struct Plot<'a> {
    pub(super) family: Family,
    pub(super) runs: u32,
    pub(super) fitted_from: usize,
    pub(super) series: &'a [Series<'a>],
}

/// Maps the whole numbers `low` to `high`, and all between, onto a stretch of the page.
struct Axis {
    low: i32,
    high: i32,
    page: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone, page: [f64; 2]) -> Axis {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        let high = (values.fold(0.0, f64::max).ceil() as i32).max(low + 1);
        Axis { low, high, page }
    }

    fn place(&self, value: f64) -> f64 {
        let part = (value - f64::from(self.low)) / f64::from(self.high - self.low);
        self.page[0] + part * (self.page[1] - self.page[0])
    }

    fn ticks(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.low..=self.high).map(|tick| (tick, self.place(tick.into())))
    }
}

fn text(f: &mut Formatter<'_>, [x, y]: [f64; 2], anchor: &str, text: impl Display) -> fmt::Result {
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#
    )
}

fn rule(f: &mut Formatter<'_>, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> fmt::Result {
    writeln!(
        f,
        r##"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="#e0e0e0"/>"##
    )
}

fn level(f: &mut Formatter<'_>, y: f64, label: impl Display) -> fmt::Result {
    rule(f, [LEFT, y], [RIGHT, y])?;
    text(f, [LEFT - 8.0, y + 4.0], "end", label)
}

fn power(base: u32, exponent: i32) -> String {
    format!(r#"{base}<tspan dy="-5" font-size="10">{exponent}</tspan>"#)
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let samples = || {
            self.series
                .iter()
                .flat_map(|series| series.samples.iter().copied())
        };
        let log_n = |sample: &Sample| (sample.stones() as f64).log2();
        let log_queries = |sample: &Sample| sample.mean_queries().log10();
        let across = Axis::covering(samples().map(log_n), [LEFT, RIGHT]);
        let up = Axis::covering(samples().map(log_queries), QUERIES);
        let worst = samples().map(Sample::error_rate).fold(0.0, f64::max);
        let top_rate = [0.02, 0.1, 0.5]
            .into_iter()
            .find(|&top| worst <= top)
            .unwrap_or(1.0);
        let errors = Axis {
            low: 0,
            high: 1,
            page: ERRORS,
        };

        let title = format!(
            "Queries to solve {} subtraction games, mean of {}",
            self.family, self.runs
        );
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="860" height="615" "#
        )?;
        writeln!(
            f,
            r#"viewBox="0 0 860 615" font-family="sans-serif" font-size="13">"#
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r#"<rect width="860" height="615" fill="white"/>"#)?;
        writeln!(
            f,
            r#"<text x="{LEFT}" y="30" font-size="16">{title}</text>"#
        )?;
        for (tick, x) in across.ticks() {
            for [bottom, top] in [QUERIES, ERRORS] {
                rule(f, [x, bottom], [x, top])?;
            }
            text(f, [x, ERRORS[0] + 22.0], "middle", power(2, tick))?;
        }
        text(
            f,
            [(LEFT + RIGHT) / 2.0, ERRORS[0] + 44.0],
            "middle",
            "stones, n",
        )?;
        for (tick, y) in up.ticks() {
            level(f, y, power(10, tick))?;
        }
        for part in [0.0, 0.5, 1.0] {
            level(
                f,
                errors.place(part),
                format!("{:.0}%", 100.0 * part * top_rate),
            )?;
        }
        for ([bottom, top], name) in [(QUERIES, "queries"), (ERRORS, "runs that err")] {
            writeln!(f, r#"<g transform="rotate(-90)">"#)?;
            text(f, [-(bottom + top) / 2.0, 24.0], "middle", name)?;
            writeln!(f, "</g>")?;
        }

        let mut y = QUERIES[1] + 10.0;
        text(
            f,
            [845.0, y],
            "end",
            format!("exponent for n ≥ {}", self.fitted_from),
        )?;
        let mut quantum = None;
        for series in self.series {
            let points = |height: &dyn Fn(&Sample) -> f64| -> Vec<_> {
                let samples = series.samples.iter();
                samples
                    .map(|sample| [across.place(log_n(sample)), height(sample)])
                    .collect()
            };
            series.draw(f, &points(&|sample| up.place(log_queries(sample))))?;
            let is_quantum = series.algorithm.is_quantum();
            if is_quantum {
                series.draw(
                    f,
                    &points(&|sample| errors.place(sample.error_rate() / top_rate)),
                )?;
            }
            if quantum.replace(is_quantum) != Some(is_quantum) {
                y += 30.0;
                let heading = if is_quantum {
                    "Quantum, simulated"
                } else {
                    "Classical"
                };
                writeln!(
                    f,
                    r#"<text x="{LEGEND}" y="{y}" font-weight="bold">{heading}</text>"#
                )?;
            }
            y += 22.0;
            series.draw(f, &[[LEGEND + 3.0, y - 4.0], [LEGEND + 36.0, y - 4.0]])?;
            text(f, [LEGEND + 48.0, y], "start", series.algorithm)?;
            if let Some(exponent) = series.exponent {
                text(f, [845.0, y], "end", format!("{exponent:.2}"))?;
            }
        }
        write!(f, "</svg>")
    }
}
