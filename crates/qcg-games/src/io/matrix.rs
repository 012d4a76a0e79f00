//! Adjacency matrices, bare or with the names of the vertices. Several may follow each other, with
//! a blank line between.

use std::iter::Peekable;

use qcg_core::Meter;

use super::{
    GraphFile, GraphReader, ReadError,
    columns::is_header,
    error::Excerpt,
    graph::{Builder, OneWay},
    rows::{Row, Rows},
    text::{self, is_number},
};
use crate::MAX_VERTICES;

/// Unless it is `declared`, a square of numbers counts only if its diagonal is 0, or all its entries
/// are 0 or 1. Three weighted edges are a square too.
pub(super) fn read(
    text: &str,
    declared: bool,
    reader: GraphReader,
    meter: &Meter,
) -> Result<Vec<GraphFile>, ReadError> {
    let mut rows = Rows::new(text, MAX_VERTICES, meter).peekable();
    let (mut all, mut last_line) = (Vec::new(), None);
    while let Some(first) = rows.next().transpose()? {
        if last_line == Some(first.number - 1) {
            let cause = "the matrix has more rows than columns";
            return Err(ReadError::at(first.number, cause));
        }
        let (graph, line) = one(first, &mut rows, declared, Builder::new(reader, meter))?;
        text::push(&mut all, graph, meter)?;
        last_line = Some(line);
    }
    last_line.map(|_| all).ok_or_else(ReadError::no_graph)
}

/// Whether the text starts as a spreadsheet's matrix does: an empty corner, and then one name both
/// beside it and under it.
pub(super) fn begins(text: &str, meter: &Meter) -> bool {
    let mut rows = Rows::new(text, MAX_VERTICES, meter).map_while(Result::ok);
    let is_corner = |first: &Row<'_>| first.field(0).is_empty() && !is_header(first);
    let top = rows.next().filter(is_corner).zip(rows.next());
    top.is_some_and(|(first, next)| is_row_of(first.field(1), &next))
}

/// Whether `row` has the name of the column `label`. R calls the first row `1` and its column `V1`.
fn is_row_of(label: &str, row: &Row<'_>) -> bool {
    let [label, name] = [label, row.field(0)].map(|it| text::normal(it.into()));
    label == name || label.strip_prefix('V') == Some(&name) && row.line.starts_with('"')
}

/// One matrix, and its last line.
fn one<'t>(
    mut first: Row<'t>,
    rows: &mut Peekable<Rows<'t, '_>>,
    declared: bool,
    mut graph: Builder<'t, '_>,
) -> Result<(GraphFile, usize), ReadError> {
    let mut next = rows.peek().cloned().transpose()?.unwrap_or_default();
    // A line with the size may come first.
    let size = text::count(first.field(0)).filter(|&size| size > 1 && first.fields.len() == 1);
    if size == Some(next.fields.len() as i128) {
        first = rows.next().ok_or_else(ReadError::no_graph)??;
        next = rows.peek().cloned().transpose()?.unwrap_or_default();
    }
    let (own, below, has_word) = (
        first.fields.len(),
        next.fields.len(),
        !is_number(first.field(0)),
    );
    // Whether the first row has a field above the rows' names, and whether the rows have names.
    let corner =
        own == below && has_word && (first.field(0).is_empty() || is_row_of(first.field(1), &next));
    let is_short = own + 1 == below && next.number == first.number + 1;
    let row_names = corner || is_short && is_row_of(first.field(0), &next);
    let named = row_names || own == below && has_word;
    let labels = &first.fields[usize::from(corner)..];
    let size = labels.len();
    // Column names above a few edges are not the names of vertices.
    let is_table = named && (size < 2 || !row_names && (size < 3 || is_header(&first)));
    if is_table && !declared || has_word && !named {
        let wanted = "a row of numbers, a name for each column, or a title that starts with `#`";
        return Err(ReadError::expected(first.number, wanted, first.line));
    } else if named {
        for (place, label) in labels.iter().enumerate() {
            if label.is_empty() || graph.vertex(first.number, label.clone())? != place {
                let wanted = "a name of its own for each column";
                return Err(ReadError::expected(first.number, wanted, label));
            }
        }
    } else {
        graph.count(first.number, size, 0)?;
    }

    let mut own = (!named).then(|| Ok(first.clone())).into_iter().chain(rows);
    let (mut hollow, mut binary, mut sides, mut line) = (true, true, [false; 2], first.number);
    for (from, label) in labels.iter().enumerate() {
        let Some(row) = own.next().transpose()? else {
            let cause = format_args!("the matrix has {size} columns, but ends after {from} rows");
            return Err(ReadError::at(line, cause));
        };
        line = row.number;
        let entries = &row.fields[usize::from(row_names)..];
        if row_names && !is_row_of(label, &row) {
            let wanted = format!("the row of {}", Excerpt(label));
            return Err(ReadError::expected(line, &wanted, row.field(0)));
        } else if entries.len() != size {
            let wanted = format!("a row of {size} numbers");
            return Err(ReadError::expected(line, &wanted, row.line));
        }
        for (to, entry) in entries.iter().enumerate() {
            let value =
                text::real(entry).ok_or_else(|| ReadError::expected(line, "a number", entry))?;
            hollow &= from != to || value == 0.0;
            binary &= value == 0.0 || value == 1.0;
            if !(declared || hollow || binary) {
                return Err(ReadError::at(line, "this is no usual adjacency matrix"));
            } else if value != 0.0 {
                sides[usize::from(from < to)] |= from != to;
                graph.edge(line, [from, to], graph.weight(line, entry)?)?;
            }
        }
    }
    // Half of a symmetric matrix is often left out.
    let one_way = if sides == [true; 2] {
        OneWay::Arcs
    } else {
        OneWay::Unsure
    };
    Ok((graph.finish_arcs(one_way)?, line))
}
