//! Edge lists in plain text or CSV, with or without weights, column names and a line of counts.
//!
//! No standard says what the first lines of such a file mean, so one pass surveys the whole of it
//! and a second reads the edges.

use std::{borrow::Cow, collections::HashSet};

use qcg_core::Meter;
use unicode_normalization::UnicodeNormalization;

use super::{
    GraphFile,
    GraphFormat::{self, Counted, Edges, Headed},
    GraphReader, ReadError,
    columns::Columns,
    graph::Builder,
    konect,
    rows::{Row, Rows},
    text,
};

/// The most fields on one line.
const MAX_FIELDS: usize = 1 << 10;

/// Unless the format is `declared`, a row that may well be something other than an edge is an error.
pub(super) fn read(
    text: &str,
    declared: Option<GraphFormat>,
    mut reader: GraphReader,
    meter: &Meter,
) -> Result<GraphFile, ReadError> {
    let says = |start| text::heading(text).any(|line| text::opens(line, start));
    if says("Directed graph") || matches!(konect::kind(text), Some((konect::Kind::Directed, _))) {
        reader.directed.get_or_insert(true);
    }
    let mut rows = Rows::new(text, MAX_FIELDS, meter);
    let mut below = rows.clone();
    let first = below.next().ok_or_else(ReadError::no_graph)??;
    let (second, raw) = (below.clone().next(), text.lines().nth(first.number - 1));
    let columns = Columns::new(&first, second.transpose()?.filter(|it| is_named(raw, it)));
    below.has_header = columns.known || declared == Some(Headed);
    let ends = if below.has_header {
        columns.ends
    } else {
        [0, 1]
    };
    let mut rest = Survey::new(below.clone(), &first, ends, declared)?;
    let is_plain = !rest.recurs && rest.words == 0 && rest.rows > 0;
    let format = match declared {
        None | Some(Edges) if columns.known && (!columns.vertex_like || is_plain) => Headed,
        Some(format) => format,
        // SNAP keeps its counts in a comment.
        None if says("FromNodeId") => Edges,
        None => first_row(&first, &rest)?,
    };

    let mut graph = Builder::new(reader, meter);
    let columns = (format == Headed).then_some(columns);
    let ends = columns.as_ref().map_or([0, 1], |columns| columns.ends);
    let counts = counts(&first).filter(|_| format == Counted);
    if let Some([vertices, _]) = counts {
        graph.count(first.number, vertices, rest.base())?;
    } else if format == Counted {
        let wanted = "the numbers of vertices and edges";
        return Err(ReadError::expected(first.number, wanted, first.line));
    }
    match format {
        Edges => rest.add(&first, ends),
        _ => rows = below,
    }
    rows.has_header = columns.is_some();
    let (numeric, is_csv) = (rest.words == 0, rows.separator.is_some());
    if rest.has_marks || rows.has_header && is_csv && !numeric {
        refuse_tags(text, rows.separator)?;
    }

    let (mut first_edge, mut directed) = (None::<Row<'_>>, None);
    for row in rows {
        let row = row?;
        let line = row.number;
        check_punctuation(&row, ends, is_csv, columns.is_some())?;
        let mut vertex = |end: usize| match row.fields.get(end).filter(|name| !name.is_empty()) {
            None => Ok(None),
            Some(name) if counts.is_some() => graph.numbered(line, name).map(Some),
            Some(name) => graph.vertex(line, spelling(name, numeric)).map(Some),
        };
        let [Some(from), Some(to)] = [vertex(ends[0])?, vertex(ends[1])?] else {
            if declared.is_some() && row.fields.len() == ends[0] + 1 && !row.line.ends_with('}') {
                continue;
            } else if columns.is_none() {
                weight(&row, &row)?;
            }
            let wanted = "two vertices (a title starts with `#`, and a vertex alone on a line \
                          needs `--graph-format edges`)";
            return Err(ReadError::expected(line, wanted, row.line));
        };
        let like = first_edge.get_or_insert_with(|| row.clone());
        let (weight, is_arc) = match &columns {
            Some(columns) => (columns.weight(&row, reader)?, columns.is_arc(&row, reader)?),
            None => (weight(&row, like)?, row.is_arc),
        };
        let is_alike = (*directed.get_or_insert(is_arc) == Some(true)) == (is_arc == Some(true));
        if !is_alike && reader.directed != Some(false) {
            return Err(ReadError::at(line, "the file mixes edges and arcs"));
        }
        let weight = weight.map_or(Ok(1.0), |word| graph.weight(line, word))?;
        graph.edge(line, [from, to], weight)?;
    }
    match counts {
        Some([_, edges]) => graph.compare_edges(first.number, edges)?,
        None if rest.rows == 0 => return Err(ReadError::no_graph()),
        None => {}
    }
    let graph = match directed.flatten() {
        None if !says("Undirected graph") => graph.finish_edges()?,
        directed => graph.finish(directed == Some(true))?,
    };
    let is_bare = format == Edges && text::heading(text).next().is_none();
    if declared.is_none()
        && let Some((line, doubt)) = doubt(text, &graph, &rest, is_bare, meter)?
    {
        let advice = "if the file is meant as it is, choose `--graph-format edges`";
        return Err(ReadError::at(line, format_args!("{doubt}; {advice}")));
    }
    Ok(graph)
}

/// Whether `row` starts with a row's name that has no field in the `header`, as R and pandas write.
fn is_named(header: Option<&str>, row: &Row<'_>) -> bool {
    let mark = if row.line.starts_with('"') { '"' } else { '\t' };
    header.is_some_and(|it| it.starts_with(mark)) && text::count(row.field(0)).is_some()
}

/// A line at which the vertices may not be those that were meant, and why.
fn doubt(
    text: &str,
    graph: &GraphFile,
    all: &Survey,
    is_bare: bool,
    meter: &Meter,
) -> Result<Option<(usize, &'static str)>, ReadError> {
    Ok(if all.words == 0 {
        // igraph counts from 0, and leaves out a vertex with no edges.
        let skips = matches!(all.range, Some((0, most)) if most >= graph.vertices() as i128);
        (skips && is_bare).then_some((1, "a number is skipped, and may be a vertex with no edges"))
    } else if 3 * all.words < all.rows {
        Some((
            all.word_line,
            "a vertex here is not a whole number, unlike most",
        ))
    } else {
        meter.reserve(graph.vertices() * 96)?;
        let (mut seen, mut names) = (HashSet::new(), graph.names().filter(|name| name.len() > 2));
        let fold = |name: &str| String::from_iter(name.trim_end_matches('.').nfkc()).to_lowercase();
        let twin = names.find(|name| !seen.insert(fold(name)));
        let line = |name: Cow<'_, str>| text::line_of(text, text.find(&*name).unwrap_or(0));
        twin.map(|name| {
            (
                line(name),
                "a name here is another's, but for case or a full stop",
            )
        })
    })
}

/// Whether a first row that is no usual header is an edge or the counts.
fn first_row(first: &Row<'_>, rest: &Survey) -> Result<GraphFormat, ReadError> {
    let line = first.number;
    let either = |formats| Err(ReadError::Ambiguous { line, formats });
    let numbers = first.fields.iter().filter(|it| text::is_number(it)).count();
    let may_be_names = match (first.fields.len(), numbers) {
        (2, 0) => first.is_arc.is_none() && !first.line.ends_with('}'),
        (2, 2) => rest.range.is_none(),
        _ => false,
    };
    // pandas numbers the columns that have no names.
    let is_numbering = matches!(first.line, "0,1" | "0,1,2");
    if rest.rows > 0 && (may_be_names && !rest.recurs || is_numbering) {
        return either([Headed, Edges]);
    }
    let Some([vertices, edges]) = counts(first) else {
        return Ok(Edges);
    };
    let (least, most) = rest.range.unwrap_or((1, 0));
    let fits = rest.words == 0 && least >= 0 && most < vertices + rest.base() as i128;
    // As an edge, the row would then skip a number.
    let is_far = edges > vertices + 1;
    match edges == rest.rows as i128 {
        _ if rest.weighted => Ok(Counted),
        true if fits && is_far => Ok(Counted),
        agrees if fits && (agrees || is_far && rest.rows > 0) => either([Counted, Edges]),
        _ => Ok(Edges),
    }
}

/// Refuses a line such as `#a b`, which may be a comment or an edge.
fn refuse_tags(text: &str, separator: Option<char>) -> Result<(), ReadError> {
    let is_separator = |c| separator.map_or(text::is_blank(c), |own| own == c);
    for (number, line) in text::lines(text).filter(|(_, line)| text::is_filler(line)) {
        let name = line.strip_prefix(['#', '%']).unwrap_or_default();
        if name.starts_with(char::is_alphanumeric) && name.contains(is_separator) {
            let wanted =
                "an edge with its first name in quotes, or a comment with a space after its mark";
            return Err(ReadError::expected(number, wanted, line));
        }
    }
    Ok(())
}

/// The numbers of vertices and edges, if `row` can be those.
fn counts(row: &Row<'_>) -> Option<[i128; 2]> {
    let count = |column| text::whole(row.field(column)).filter(|&count| count >= 0);
    Some([count(0)?, count(1)?]).filter(|_| row.fields.len() == 2 && row.is_arc.is_none())
}

/// Refuses a row whose names would hold its punctuation, as in `(1, 2),`, `a: b` or `1 2,5`.
fn check_punctuation(
    row: &Row<'_>,
    ends: [usize; 2],
    is_csv: bool,
    has_header: bool,
) -> Result<(), ReadError> {
    let [from, to] = ends.map(|end| row.field(end));
    let opens = |(open, close): (char, char)| {
        from.starts_with(open) && !from.contains(close) && row.line.contains(close)
    };
    let trails =
        |name: &str| name.len() > 1 && name.ends_with([':', ',', ';']) && !name.ends_with("::");
    let is_number = |word: &str| text::integer(word).is_some();
    let mut words = from.split_whitespace().map(is_number);
    let joined = is_csv
        && !has_header
        && match [words.next(), words.next(), words.next()] {
            [Some(true), Some(true), _] => true,
            [.., third] => third == Some(true) && row.fields.len() == 2 && is_number(to),
        };
    let wanted = if joined && !row.line.starts_with('"') {
        "one kind of separator, and a point in a decimal"
    } else if [('(', ')'), ('[', ']'), ('{', '}')].into_iter().any(opens)
        || !is_csv && (trails(from) || trails(to)) && !row.line.contains('"')
    {
        "two vertices with no brackets or other punctuation round them"
    } else {
        return Ok(());
    };
    Err(ReadError::expected(row.number, wanted, row.line))
}

/// In a file of numbers, `7`, `07` and `7.0` are one vertex.
fn spelling<'t>(name: &Cow<'t, str>, numeric: bool) -> Cow<'t, str> {
    let respelt = (numeric && text::plain(name).is_none()).then(|| text::whole(name));
    match respelt.flatten().map(i64::try_from) {
        Some(Ok(number)) => number.to_string().into(),
        _ => name.clone(),
    }
}

/// The text of the weight, where there is no header. Every edge must have the form of the one that
/// it is `like`.
fn weight<'r>(row: &'r Row<'_>, like: &Row<'_>) -> Result<Option<&'r str>, ReadError> {
    let wrong = |wanted: &str| Err(ReadError::expected(row.number, wanted, row.line));
    let is_number =
        |field: &str| text::is_number(field) || text::is_number(&field.replace(',', "."));
    match row.fields.len() {
        fields if fields > 3 || fields == 3 && !is_number(row.field(2)) => wrong(
            "two vertices and perhaps a weight, or a header such as `source,target` \
             (`--graph-format` reads any other as `headed`, and also `adjlist`, `matrix` and `metis`)",
        ),
        fields if fields != like.fields.len() => {
            wrong(&format!("an edge like that on line {}", like.number))
        }
        _ => Ok(row.fields.get(2).map(|word| &**word).or(row.weight)),
    }
}

/// What the rows below the first are like.
#[derive(Default)]
struct Survey {
    rows: usize,
    /// Whether any has a third field.
    weighted: bool,
    /// The least and the greatest of the ends that are whole numbers.
    range: Option<(i128, i128)>,
    /// How many ends are not whole numbers, and the line of one.
    words: usize,
    word_line: usize,
    /// Whether a name starts with a comment's mark.
    has_marks: bool,
    /// Whether any has one of the first row's two names.
    recurs: bool,
}

impl Survey {
    fn new(
        rows: Rows<'_, '_>,
        first: &Row<'_>,
        ends: [usize; 2],
        declared: Option<GraphFormat>,
    ) -> Result<Survey, ReadError> {
        let has_header = rows.has_header && !text::is_number(first.field(0));
        let mut survey = Survey::default();
        let sought = ends.map(|end| text::normal(first.field(end).into()));
        for row in rows {
            let row = row?;
            let names = ends.map(|end| text::normal(row.field(end).into()));
            let is = |own: [&str; 2]| (0..2).all(|end| names[end].eq_ignore_ascii_case(own[end]));
            let is_usual = is(["source", "target"]) || is(["from", "to"]);
            if is_usual && declared != Some(Edges) || has_header && row.line == first.line {
                let cause = "these column names are below other rows; a file holds one table, and \
                             a title starts with `#`";
                return Err(ReadError::at(row.number, cause));
            }
            survey.recurs |= names != sought && names.iter().any(|name| sought.contains(name));
            survey.add(&row, ends);
        }
        Ok(survey)
    }

    fn add(&mut self, row: &Row<'_>, ends: [usize; 2]) {
        self.rows += 1;
        self.weighted |= row.fields.len() > 2;
        for name in ends.map(|end| row.field(end)) {
            if let Some(number) = text::whole(name) {
                let (least, most) = self.range.unwrap_or((number, number));
                self.range = Some((least.min(number), most.max(number)));
            } else if !name.is_empty() {
                (self.words, self.word_line) = (self.words + 1, row.number);
                self.has_marks |= text::is_filler(name);
            }
        }
    }

    /// The number of the first vertex, under a line of counts.
    fn base(&self) -> usize {
        usize::from(self.range.is_none_or(|(least, _)| least != 0))
    }
}
