//! The lines of an edge list or of a matrix, split into fields.

use std::{
    borrow::Cow,
    cell::RefCell,
    io::{Cursor, SeekFrom},
    rc::Rc,
};

use qcg_core::Meter;
use smallvec::SmallVec;

use super::{
    ReadError,
    text::{self, is_filler},
};

/// In order of preference: a file with tabs or semicolons may have commas inside its fields.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

type Fields<'t> = SmallVec<[Cow<'t, str>; 3]>;

/// One line that holds something.
#[derive(Clone, Default)]
pub(super) struct Row<'t> {
    pub(super) number: usize,
    pub(super) line: &'t str,
    /// Without the empty ones at the end.
    pub(super) fields: Fields<'t>,
    /// The weight in a dictionary such as `{'weight': 3}`, which NetworkX writes.
    pub(super) weight: Option<&'t str>,
    /// Whether it is an arc, if it was written `a -> b` or `a -- b`.
    pub(super) is_arc: Option<bool>,
}

impl Row<'_> {
    pub(super) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }
}

/// A place in the text. A copy reads the same rows again.
#[derive(Clone)]
pub(super) struct Rows<'t, 'm> {
    lines: text::Lines<'t>,
    meter: &'m Meter,
    most_fields: usize,
    pub(super) separator: Option<char>,
    csv: Rc<RefCell<csv::Reader<Cursor<String>>>>,
    /// Under column names, a field's place counts even if an earlier one is empty.
    pub(super) has_header: bool,
}

/// The line without its comment and its dictionary, and the inside of that dictionary.
fn strip(line: &str) -> (&str, &str) {
    if !(line.bytes()).any(|byte| matches!(byte, b'#' | b'%' | b'/' | b'{' | b'`')) {
        return (line, "");
    }
    // `a #1` and `Room #1,Hall` name vertices.
    let (mut end, mut numeric) = (0, true);
    for word in text::pieces(line, |c| c.is_ascii_whitespace()) {
        let bare = || word.trim_start_matches(['#', '%', '/']).is_empty();
        if end > 0 && text::is_comment(word) && (numeric || bare()) {
            break;
        }
        numeric = numeric && text::words(word).all(|part| text::real(part).is_some());
        end += word.len() + 1;
    }
    let line = line[..end.saturating_sub(1)].trim_end();
    let edge = text::pieces(line, |c| c == '{').next().unwrap_or(line);
    match (line.get(edge.len() + 1..)).and_then(|rest| rest.strip_suffix('}')) {
        Some(inside) if inside.is_empty() || inside.contains(':') => (edge, inside),
        _ => (line, ""),
    }
}

impl<'t, 'm> Rows<'t, 'm> {
    /// Takes the separator that most of the first lines have, or else white space.
    pub(super) fn new(text: &'t str, most_fields: usize, meter: &'m Meter) -> Self {
        let sample = text::lines(text).filter(|(_, line)| !is_filler(line));
        let sample: Vec<&str> = sample.take(50).map(|(_, line)| strip(line).0).collect();
        let votes = |separator: char| {
            let has = |line: &&&str| text::pieces(line, |c| c == separator).nth(1).is_some();
            sample.iter().filter(has).count()
        };
        let best = SEPARATORS.into_iter().rev().max_by_key(|&each| votes(each));
        let separator = best.filter(|&best| 2 * votes(best) >= sample.len());
        let mut csv = csv::ReaderBuilder::new();
        csv.delimiter(separator.unwrap_or(',') as u8);
        csv.has_headers(false).flexible(true);
        Rows {
            lines: text::lines(text),
            meter,
            most_fields,
            separator,
            csv: Rc::new(csv.from_reader(Cursor::default()).into()),
            has_header: false,
        }
    }

    fn row(&self, number: usize, line: &'t str) -> Result<Row<'t>, ReadError> {
        let (edge, dictionary) = strip(line);
        let entries = (dictionary.split(',')).filter_map(|entry| entry.split_once(':'));
        let weight = entries
            .map(|(key, value)| (key.trim().trim_matches(['\'', '"']), value.trim()))
            .filter(|(key, _)| key.eq_ignore_ascii_case("weight"))
            .max_by_key(|&(key, _)| key);
        // Numbers are numbers, whichever mixture of tabs and spaces lies between them.
        let mixed = |separator| {
            let numeric = || edge.split_whitespace().all(|it| text::real(it).is_some());
            separator == '\t' && edge.split('\t').any(|it| it.trim().contains(' ')) && numeric()
        };
        // A run of tabs only lines the columns up.
        let keep_empty = self.has_header || self.separator != Some('\t');
        let kept = |field: &Cow<'_, str>| keep_empty || !field.is_empty();
        let most = self.most_fields + 1;
        let unclosed = || ReadError::at(number, "a quote is not closed on its line");
        let mut fields: Fields<'t> = match self.separator.filter(|&it| !mixed(it)) {
            None => {
                let names = text::names(edge, text::is_blank).take(most);
                names.collect::<Option<_>>().ok_or_else(unclosed)?
            }
            Some(separator) if edge.contains('"') => {
                let record = self.quoted(edge, separator).ok_or_else(unclosed)?;
                let fields = record.iter().map(|it| text::trim(it).to_owned().into());
                fields.filter(kept).take(most).collect()
            }
            Some(separator) => {
                let fields = edge.split(separator).map(|it| text::trim(it).into());
                fields.filter(kept).take(most).collect()
            }
        };
        ReadError::bound(number, fields.len(), "fields", self.most_fields)?;
        let last = fields.iter().rposition(|it| !it.is_empty());
        fields.truncate(last.map_or(0, |last| last + 1));
        let is_link = fields.len() > 2 && matches!(&*fields[1], "->" | "--" | "-");
        let is_arc = is_link.then(|| fields[1] == "->");
        if is_link {
            fields.remove(1);
        }
        let weight = weight.map(|(_, value)| value);
        Ok(Row {
            number,
            line,
            fields,
            weight,
            is_arc,
        })
    }

    /// The fields of a line of CSV. `None` if a quote is not closed.
    fn quoted(&self, line: &str, separator: char) -> Option<csv::StringRecord> {
        // People put spaces round quotes, which CSV does not allow.
        let is_padding = |c| text::is_blank(c) && c != separator;
        let fields = text::pieces(line, |c| c == separator).map(|it| it.trim_matches(is_padding));
        let line = Vec::from_iter(fields).join(separator.encode_utf8(&mut [0; 4])) + "\n";
        let (mut csv, mut record) = (self.csv.borrow_mut(), csv::StringRecord::new());
        *csv.get_mut().get_mut() = line;
        csv.seek_raw(SeekFrom::Start(0), csv::Position::new())
            .ok()?;
        csv.read_record(&mut record).ok()?;
        (!record.as_slice().ends_with('\n')).then_some(record)
    }
}

impl<'t> Iterator for Rows<'t, '_> {
    type Item = Result<Row<'t>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (number, line) = self.lines.next()?;
            let room = self.meter.reserve(32 * line.len().min(self.most_fields));
            if let Err(limit) = room.and(self.meter.tick(1 + line.len() / 16)) {
                return Some(Err(limit.into()));
            }
            match (!is_filler(line)).then(|| self.row(number, line)) {
                Some(Ok(row)) if row.fields.is_empty() => {}
                None => {}
                row => return row,
            }
        }
    }
}
