//! How the transverse field and the problem's energy change through an anneal.

mod fit;
mod table;

use std::sync::{Arc, LazyLock};

use self::fit::Fit;
use crate::moments::Drift;

/// Cubics on this many pieces follow the fitted curves to within 10⁻⁶ GHz.
const FITTED_PIECES: usize = 256;
const FITTED_RANGE: (f64, f64) = (0.001, 0.999);
/// A straight stretch is cut into pieces no wider than this, each with a step size of its own.
const WIDEST_PIECE: f64 = 1.0 / 64.0;
/// In GHz. Anything near it is in the wrong unit.
const STRONGEST: f64 = 1e6;

/// Why a [`Schedule`] could not be made. A `line` counts from 1, in the text or among the rows.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum ScheduleError {
    /// There are fewer than two rows.
    #[error("a schedule needs at least two rows of s, A and B")]
    TooShort,
    /// A cell is not a number.
    #[error("line {line}: expected a number for {column}, found {found:?}")]
    NotANumber {
        line: usize,
        column: &'static str,
        found: String,
    },
    /// A row has the wrong number of cells.
    #[error("line {line}: expected {expected} columns, found {found}")]
    Columns {
        line: usize,
        expected: usize,
        found: usize,
    },
    /// The header does not say which column is which.
    #[error("line {line}: the header must name the columns s, A and B, once each")]
    Header { line: usize },
    /// A value is out of range.
    #[error("line {line}: {column} is {value}, but it must be from 0 to {most}")]
    Range {
        line: usize,
        column: &'static str,
        value: f64,
        most: f64,
    },
    /// `s` does not increase.
    #[error("line {line}: the schedule runs backwards: s goes from {from} to {to}, and must rise")]
    Backwards { line: usize, from: f64, to: f64 },
    /// The transverse field ends stronger than it began, relative to the problem.
    #[error("the schedule runs backwards: A/B ends higher than it starts; are A and B swapped?")]
    Reversed,
    /// With A = 0 at the start, there is no single ground state to start from.
    #[error("A must be above 0 at the start of the schedule")]
    NoStartingField,
    /// The header gives a unit that is not one of frequency.
    #[error("line {line}: {column} is in {unit}, but it must be in GHz, MHz, kHz or Hz")]
    Unit {
        line: usize,
        column: &'static str,
        unit: String,
    },
    /// The stretch asked for is empty, or is not all in the schedule.
    #[error("the anneal cannot run from s = {from} to {to}: s must rise, within {least} to {most}")]
    Stretch {
        from: f64,
        to: f64,
        least: f64,
        most: f64,
    },
}

/// The strengths A(s) and B(s), in GHz, of H(s) = −A(s) Σ X<sub>u</sub> + B(s) E(Z).
///
/// The default is a fit to the table for D-Wave's Advantage2 that Tangled's makers use,
/// from s = 0.001 to 0.999. A table from D-Wave is not on this scale: pass it through
/// [`as_makers`](Self::as_makers) or [`as_dwave`](Self::as_dwave).
///
/// ```
/// let schedule = qcg_ising::Schedule::from_csv("s,A,B\n0,2,0\n1,0,4\n")?;
/// assert_eq!(schedule.at(0.25), (1.5, 1.0));
/// # Ok::<(), qcg_ising::ScheduleError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Schedule {
    /// The curves, if there are no rows.
    fit: Option<Fit>,
    rows: Arc<[[f64; 3]]>,
    pieces: Arc<[Piece]>,
}

/// A stretch of `s` on which A and B are cubics in the part of the stretch that has passed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Piece {
    start: f64,
    pub(crate) width: f64,
    pub(crate) a: [f64; 4],
    pub(crate) b: [f64; 4],
}

/// The coefficients start from the constant.
#[inline(always)]
pub(crate) fn polynomial<const N: usize>(coefficients: &[f64; N], x: f64) -> f64 {
    let mut sum = coefficients[N - 1];
    for place in (0..N - 1).rev() {
        sum = sum * x + coefficients[place];
    }
    sum
}

/// The cubic that meets `curve` at 0, 1/4, 3/4 and 1.
fn cubic(curve: impl Fn(f64) -> f64) -> [f64; 4] {
    let first = curve(0.0);
    let [p, q, r] = [0.25, 0.75, 1.0].map(|x| (curve(x) - first) / x);
    let (slope, later) = ((q - p) / 0.5, (r - q) / 0.25);
    let bend = (later - slope) / 0.75;
    [first, p - 0.25 * slope + 0.1875 * bend, slope - bend, bend]
}

impl Default for Schedule {
    fn default() -> Self {
        static FITTED: LazyLock<Schedule> =
            LazyLock::new(|| Schedule::fitted(Fit::Second, FITTED_RANGE));
        FITTED.clone()
    }
}

impl Schedule {
    /// The coarser fit that was the default of earlier versions. Boards that were solved with it need it.
    pub fn first_fit() -> Schedule {
        Schedule::fitted(Fit::First, FITTED_RANGE)
    }

    fn fitted(fit: Fit, (from, to): (f64, f64)) -> Schedule {
        let width = (to - from) / FITTED_PIECES as f64;
        let piece = |index| {
            let start = from + width * index as f64;
            let [a, b] = [0, 1].map(|curve| cubic(|x| fit.at(start + width * x)[curve]));
            Piece { start, width, a, b }
        };
        Schedule {
            fit: Some(fit),
            rows: Arc::new([]),
            pieces: (0..FITTED_PIECES).map(piece).collect(),
        }
    }

    /// Straight lines through the rows `[s, A, B]`. The anneal runs from the first `s` to the last.
    pub fn new(rows: impl IntoIterator<Item = [f64; 3]>) -> Result<Self, ScheduleError> {
        Schedule::numbered(&(1..).zip(rows).collect::<Vec<_>>())
    }

    /// Reads the rows of [`new`](Self::new) from a table with commas, semicolons, tabs, bars or
    /// spaces between its cells. A header may name `s`, `A` and `B` in any order, among other
    /// columns. Blank lines, titles above the header, and lines that start with `#` are skipped, unless
    /// such a line is the only header.
    /// A and B are in GHz, unless the header says MHz, kHz or Hz.
    pub fn from_csv(text: &str) -> Result<Self, ScheduleError> {
        Schedule::numbered(&table::read(text)?.rows)
    }

    /// Whether a table has the header that D-Wave publishes, `A(s) (GHz)` and `B(s) (GHz)`. Its
    /// numbers then need scaling, unless somebody has done that already.
    pub fn has_dwave_header(text: &str) -> bool {
        table::read(text).is_ok_and(|table| table.is_dwave)
    }

    /// A table of D-Wave's as its processors apply it: with A/2 and B/2.
    #[must_use]
    pub fn as_dwave(&self) -> Schedule {
        self.scaled(0.5, 0.5)
    }

    /// A table of D-Wave's as Tangled's makers apply it: with A/4 and B/2. They also run only
    /// [between](Self::between) s = 0.001 and 0.999.
    #[must_use]
    pub fn as_makers(&self) -> Schedule {
        self.scaled(0.25, 0.5)
    }

    /// The built-in fit is on the right scale already, and stays as it is.
    fn scaled(&self, a: f64, b: f64) -> Schedule {
        let rows = self.rows.iter().map(|row| [row[0], row[1] * a, row[2] * b]);
        Schedule::new(rows).unwrap_or_else(|_| self.clone())
    }

    /// The same curves, for an anneal that runs from s = `from` to `to`. The makers call those
    /// `s_min` and `s_max`. The built-in fit reaches from 0 to 1.
    pub fn between(&self, from: f64, to: f64) -> Result<Schedule, ScheduleError> {
        let [least, most] = match self.rows[..] {
            [first, .., last] => [first[0], last[0]],
            _ => [0.0, 1.0],
        };
        if !(least <= from && from < to && to <= most) {
            return Err(ScheduleError::Stretch {
                from,
                to,
                least,
                most,
            });
        } else if let Some(fit) = self.fit {
            return Ok(Schedule::fitted(fit, (from, to)));
        }
        let end = |s| {
            let (given, (a, b)) = (self.rows.iter().find(|row| row[0] == s), self.at(s));
            given.copied().unwrap_or([s, a, b])
        };
        let inner = self.rows.iter().filter(|row| from < row[0] && row[0] < to);
        Schedule::new(
            [end(from)]
                .into_iter()
                .chain(inner.copied())
                .chain([end(to)]),
        )
    }

    /// How far an anneal may end from the makers', if this is only a fit to their table.
    pub(crate) fn drift(&self, spins: usize, time: f64) -> Drift {
        (self.fit).map_or(Drift::default(), |fit| fit.drift(spins, time))
    }

    /// Tells it from other schedules, in saved files.
    pub(crate) fn name(&self) -> String {
        let (from, to) = self.range();
        let numbers = self.rows.as_flattened().iter();
        let bytes = Vec::from_iter(numbers.flat_map(|it| it.to_le_bytes()));
        let source = match self.fit {
            Some(fit) => fit.name().to_owned(),
            None => format!(
                "a schedule of {} rows with checksum {:08x}",
                self.rows.len(),
                crc32fast::hash(&bytes)
            ),
        };
        let [from, to] = [from, to].map(|s| (s * 1e12).round() / 1e12);
        format!("{source} from s = {from} to {to}")
    }

    fn numbered(rows: &[(usize, [f64; 3])]) -> Result<Self, ScheduleError> {
        for &(line, row) in rows {
            let limits = table::COLUMNS.into_iter().zip([1.0, STRONGEST, STRONGEST]);
            for ((column, most), value) in limits.zip(row) {
                if !(0.0..=most).contains(&value) {
                    return Err(ScheduleError::Range {
                        line,
                        column,
                        value,
                        most,
                    });
                }
            }
        }
        let [(_, first), .., (_, last)] = rows else {
            return Err(ScheduleError::TooShort);
        };
        let mut pieces = Vec::new();
        for (&(_, [from, a, b]), &(line, [to, next_a, next_b])) in rows.iter().zip(&rows[1..]) {
            if to <= from {
                return Err(ScheduleError::Backwards { line, from, to });
            }
            let parts = ((to - from) / WIDEST_PIECE).ceil();
            let [width, da, db] = [to - from, next_a - a, next_b - b].map(|whole| whole / parts);
            pieces.extend((0..parts as u32).map(f64::from).map(|part| Piece {
                start: from + part * width,
                width,
                a: [a + part * da, da, 0.0, 0.0],
                b: [b + part * db, db, 0.0, 0.0],
            }));
        }
        if last[1] * first[2] > first[1] * last[2] {
            Err(ScheduleError::Reversed)
        } else if first[1] == 0.0 {
            Err(ScheduleError::NoStartingField)
        } else {
            Ok(Schedule {
                fit: None,
                rows: rows.iter().map(|row| row.1).collect(),
                pieces: pieces.into(),
            })
        }
    }

    /// The rows that it was made from. The default schedule is a formula, and has none.
    pub fn rows(&self) -> &[[f64; 3]] {
        &self.rows
    }

    /// The first and the last `s`.
    pub fn range(&self) -> (f64, f64) {
        let last = &self.pieces[self.pieces.len() - 1];
        (self.pieces[0].start, last.start + last.width)
    }

    /// A(s) and B(s). Outside the range they keep their values at its ends.
    pub fn at(&self, s: f64) -> (f64, f64) {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.start <= s).max(1) - 1];
        let x = ((s - piece.start) / piece.width).clamp(0.0, 1.0);
        let [a, b] = [piece.a, piece.b].map(|curve| polynomial(&curve, x).max(0.0));
        (a, b)
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}

impl std::fmt::Debug for Schedule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Schedule");
        fields.field("range", &self.range()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_follow_the_fit() {
        for fit in [Fit::First, Fit::Second] {
            let schedule = Schedule::fitted(fit, FITTED_RANGE);
            for s in (10..9990).map(|step| f64::from(step) / 1e4) {
                let ((a, b), [fitted_a, fitted_b]) = (schedule.at(s), fit.at(s));
                assert!((a - fitted_a).abs() < 1e-6, "A at {s}");
                assert!((b - fitted_b).abs() < 1e-6, "B at {s}");
            }
        }
    }
}
