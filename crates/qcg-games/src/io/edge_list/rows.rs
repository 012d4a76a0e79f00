//! The lines of an edge list, split into fields.

use std::borrow::Cow;

use qcg_core::Meter;

use crate::io::{ReadError, text};

/// The most fields on one line.
const MAX_FIELDS: usize = 1 << 10;

/// In order of preference: a file with tabs or semicolons may have commas inside its fields.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// What a spreadsheet writes for a formula that failed. Such a line is no comment.
const FAILED_CELLS: [&str; 5] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?"];

/// One line that holds something.
#[derive(Clone, Default)]
pub(super) struct Row<'t> {
    pub(super) number: usize,
    pub(super) line: &'t str,
    /// Without the empty ones at the end.
    pub(super) fields: Vec<Cow<'t, str>>,
    /// The weight in a dictionary such as `{'weight': 3}`, which NetworkX writes.
    pub(super) weight: Option<&'t str>,
    /// Whether it was written `a -> b`.
    pub(super) is_arc: bool,
}

impl Row<'_> {
    pub(super) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }
}

/// A place in the text. A copy reads the same rows again.
#[derive(Clone)]
pub(super) struct Rows<'t> {
    lines: text::Lines<'t>,
    separator: Option<char>,
    /// Under column names, a field's place counts even if an earlier one is empty.
    pub(super) has_header: bool,
}

fn is_filler(line: &str) -> bool {
    // Excel reads and writes a first line such as `sep=;`.
    let is_cell = FAILED_CELLS.iter().any(|cell| line.starts_with(cell));
    text::is_comment(line) && !is_cell || line.len() <= 5 && line.starts_with("sep=")
}

/// The line without its comment and its dictionary, and the inside of that dictionary.
fn strip(line: &str) -> (&str, &str) {
    let (mut quoted, mut after_blank, mut brace) = (false, false, None);
    let (mut end, mut first_mark) = (line.len(), true);
    for (place, byte) in line.bytes().enumerate() {
        match byte {
            b'"' => quoted = !quoted,
            b'{' if !quoted => brace = brace.or(Some(place)),
            b'#' | b'%' | b'/' if !quoted && after_blank => {
                // `a #1` and `Room #1,Hall` name vertices.
                let after = line[place..].trim_start_matches(['#', '%', '/']);
                let numeric = || text::words(&line[..place]).all(|w| text::real(w).is_some());
                let spaced = after.is_empty() || after.starts_with(text::is_blank);
                if text::is_comment(&line[place..]) && (spaced || first_mark && numeric()) {
                    end = place;
                    break;
                }
                first_mark = false;
            }
            _ => {}
        }
        after_blank = byte.is_ascii_whitespace();
    }
    let line = line[..end].trim_end();
    match brace.and_then(|place| Some((&line[..place], line[place + 1..].strip_suffix('}')?))) {
        Some((edge, inside)) if inside.is_empty() || inside.contains(':') => (edge, inside),
        _ => (line, ""),
    }
}

impl<'t> Rows<'t> {
    /// Takes the separator that most of the first lines have, or else white space.
    pub(super) fn new(text: &'t str) -> Self {
        let lines = text::lines(text);
        let sample = lines.clone().filter(|(_, line)| !is_filler(line));
        let sample: Vec<&str> = sample.take(50).map(|(_, line)| strip(line).0).collect();
        let votes = |separator: char| {
            let has = |line: &&&str| line.split('"').step_by(2).any(|s| s.contains(separator));
            sample.iter().filter(has).count()
        };
        let best = SEPARATORS.into_iter().rev().max_by_key(|&each| votes(each));
        let separator = best.filter(|&best| 2 * votes(best) >= sample.len());
        Rows {
            lines,
            separator,
            has_header: false,
        }
    }

    /// Fills in `row` with the next row. False at the end.
    pub(super) fn advance(&mut self, row: &mut Row<'t>, meter: &Meter) -> Result<bool, ReadError> {
        for (number, line) in self.lines.by_ref() {
            meter.tick(1 + line.len() / 16)?;
            if is_filler(line) {
                continue;
            }
            let (edge, dictionary) = strip(line);
            (row.number, row.line) = (number, line);
            row.weight = dictionary.split(',').find_map(|entry| {
                let (key, value) = entry.split_once(':')?;
                (key.trim().trim_matches(['\'', '"']) == "weight").then(|| value.trim())
            });
            // Numbers are numbers, whichever mixture of tabs and spaces lies between them.
            let numeric = |word| text::real(word).is_some();
            let mixed = self.separator == Some('\t')
                && edge.contains(' ')
                && edge.split('\t').any(|f| text::trim(f).contains(' '))
                && edge.split_whitespace().all(numeric);
            row.fields.clear();
            if mixed {
                let words = edge.split_whitespace().take(MAX_FIELDS);
                row.fields.extend(words.map(Cow::Borrowed));
            } else {
                split(edge, self.separator, self.has_header, row)?;
            }
            while row.fields.last().is_some_and(|last| last.is_empty()) {
                row.fields.pop();
            }
            if self.separator.is_some() && !self.has_header && mixes_separators(row) {
                let wanted = "one kind of separator, and a point in a decimal";
                return Err(ReadError::expected(number, wanted, line));
            }
            row.is_arc = row.fields.len() > 2 && row.field(1) == "->";
            if row.is_arc || row.fields.len() > 2 && matches!(row.field(1), "--" | "-") {
                row.fields.remove(1);
            }
            if !row.fields.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether the first field is really a row of its own, as in `1 2,5` or `a b 0,5`.
fn mixes_separators(row: &Row<'_>) -> bool {
    let mut words = row.field(0).split_whitespace();
    let is_number = |word: &str| text::integer(word).is_some();
    let is_decimal = |whole| is_number(whole) && row.fields.len() == 2 && is_number(row.field(1));
    match (words.next(), words.next(), words.next()) {
        (Some(first), Some(second), third) if !row.line.starts_with('"') => {
            is_number(first) && is_number(second) || third.is_some_and(is_decimal)
        }
        _ => false,
    }
}

/// Splits at `separator` or at white space. A field may be in quotes, in which `""` is a quote.
/// A run of tabs only lines the columns up, unless `keep_empty`.
fn split<'t>(
    line: &'t str,
    separator: Option<char>,
    keep_empty: bool,
    row: &mut Row<'t>,
) -> Result<(), ReadError> {
    let is_padding = |c| text::is_blank(c) && (Some(c) != separator);
    let ends_field = |c| separator.map_or_else(|| text::is_blank(c), |separator| c == separator);
    let mut rest = line.trim_start_matches(text::is_blank);
    while !rest.is_empty() {
        ReadError::bound(row.number, row.fields.len() + 1, "fields", MAX_FIELDS)?;
        let field = if let Some(inside) = rest.strip_prefix('"') {
            let mut quotes = inside.match_indices('"').map(|(place, _)| place).peekable();
            let end = loop {
                let unclosed = || ReadError::at(row.number, "a quote is not closed on its line");
                let place = quotes.next().ok_or_else(unclosed)?;
                if quotes.next_if_eq(&(place + 1)).is_none() {
                    break place;
                }
            };
            rest = &inside[end + 1..];
            if separator.is_some() {
                rest = rest.trim_start_matches(is_padding);
            }
            if !rest.is_empty() && !rest.starts_with(ends_field) {
                return Err(ReadError::expected(row.number, "a separator", rest));
            }
            match text::trim(&inside[..end]) {
                field if field.contains('"') => field.replace("\"\"", "\"").into(),
                field => field.into(),
            }
        } else {
            let (field, after) = rest.split_at(rest.find(ends_field).unwrap_or(rest.len()));
            rest = after;
            text::trim(field).into()
        };
        row.fields.push(field);
        rest = rest.strip_prefix(ends_field).unwrap_or(rest);
        rest = rest.trim_start_matches(|c| is_padding(c) || c == '\t' && !keep_empty);
    }
    Ok(())
}
