//! The titles and column names above the edges of an edge list.

use std::borrow::Cow;

use qcg_core::Meter;

use super::{Row, Rows, Survey, weight};
use crate::io::{ReadError, error::Excerpt, graph::Builder, text};

/// The most rows that may be titles or column names.
const PREAMBLE: usize = 8;

/// The names of the two columns of ends, in lower case and without punctuation.
const ENDS: &[[&str; 2]] = &[
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["fromnodeid", "tonodeid"],
    ["u", "v"],
];
const WEIGHTS: &[&str] = &["weight", "weights", "w", "cost", "value"];

/// Where a header puts things.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    pub(super) weight: Option<usize>,
    pub(super) count: usize,
}

impl Columns {
    /// The columns that `row` names, if it is a header in the usual words.
    fn named(row: &Row<'_>) -> Option<Columns> {
        let letters = |field: &Cow<'_, str>| -> String {
            let letters = field.chars().filter(|c| c.is_alphanumeric()).take(20);
            letters.flat_map(char::to_lowercase).collect()
        };
        let names: Vec<String> = row.fields.iter().map(letters).collect();
        let place = |name: &str| names.iter().position(|own| own == name);
        let ends = (ENDS.iter()).find_map(|[from, to]| Some([place(from)?, place(to)?]))?;
        let third = (names.len() == 3 && ends == [0, 1]).then_some(2);
        let is_data = row.fields.iter().any(|field| text::real(field).is_some());
        (!is_data).then(|| Columns {
            ends,
            weight: WEIGHTS.iter().find_map(|name| place(name)).or(third),
            count: names.len(),
        })
    }
}

/// Moves `rows` past any titles and column names, and returns the columns if they were named.
pub(super) fn skip_preamble<'t>(
    rows: &mut Rows<'t>,
    graph: &mut Builder<'t, '_>,
    meter: &Meter,
) -> Result<Option<Columns>, ReadError> {
    // Each leading row that does not start with a number, and the place after it.
    let mut leading: Vec<(Row<'t>, Rows<'t>)> = Vec::new();
    let (mut ahead, mut row) = (rows.clone(), Row::default());
    let is_number = |field: &str| text::real(field).is_some();
    while leading.len() < PREAMBLE && ahead.advance(&mut row, meter)? && !is_number(row.field(0)) {
        leading.push((row.clone(), ahead.clone()));
    }
    let (mut skipped, mut columns) = (0, None);
    for (place, (row, after)) in leading.iter().enumerate() {
        let third_is_name = place == 0 && row.fields.len() == 3 && {
            let name = row.field(2);
            WEIGHTS.iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        let by_weight = third_is_name.then_some(Columns {
            ends: [0, 1],
            weight: Some(2),
            count: 3,
        });
        let Some(named) = Columns::named(row).or(by_weight) else {
            continue;
        };
        // Titles have fewer fields than the table under them. And vertices may be called `u` and
        // `v`, or `start` and `end`: then those names come again.
        let under_titles = leading[..place].iter().all(|(title, _)| {
            title
                .fields
                .iter()
                .filter(|field| !field.is_empty())
                .count()
                != row.fields.len()
                || title.field(0).contains([' ', ':'])
        });
        let names = named.ends.map(|end| row.field(end));
        if under_titles && (by_weight.is_some() || !mentions(after.clone(), names, named, meter)?) {
            if matches!(names, ["u", "v"] | ["start", "end"]) && row.fields.len() == 2 {
                let text = Excerpt(row.line);
                graph.warn(row.number, format_args!("{text} is read as column names"));
            }
            (skipped, columns) = (place + 1, Some(named));
            break;
        }
    }
    if columns.is_none()
        && let Some((_, after)) = leading.last()
    {
        // Words above a table of numbers are its title, unless they could be edges into it.
        let is_title = |row: &Row<'_>| !is_number(row.field(1)) || weight(row, row, None).is_err();
        if leading.iter().all(|(row, _)| is_title(row)) {
            let rest = Survey::new(after.clone(), [0, 1], meter)?;
            if rest.numeric && rest.rows > 0 {
                skipped = leading.len();
            }
        }
    }
    if let Some((_, after)) = leading[..skipped].last() {
        *rows = after.clone();
        rows.has_header = columns.is_some();
    }
    for (title, _) in &leading[..skipped - usize::from(columns.is_some())] {
        let text = Excerpt(title.line);
        graph.warn(title.number, format_args!("{text} is skipped as a heading"));
    }
    Ok(columns)
}

/// Whether an end of some edge is one of `names`, other than in a repeat of the header.
fn mentions(
    mut rows: Rows<'_>,
    names: [&str; 2],
    columns: Columns,
    meter: &Meter,
) -> Result<bool, ReadError> {
    let mut row = Row::default();
    while rows.advance(&mut row, meter)? {
        let ends = columns.ends.map(|end| row.field(end));
        if ends == names {
            let cause = "the column names come again; a file holds one table of edges";
            return Err(ReadError::at(row.number, cause));
        }
        // In a flow network `source` is a vertex, but not one with an edge straight to `target`.
        let usual =
            names[0].eq_ignore_ascii_case("source") || names[0].eq_ignore_ascii_case("from");
        if !usual && ends.iter().any(|end| names.contains(end)) {
            return Ok(true);
        }
    }
    Ok(false)
}
