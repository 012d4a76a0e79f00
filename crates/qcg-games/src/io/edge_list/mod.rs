//! Edge lists in plain text or CSV, with or without weights, column names and a line of counts.
//!
//! No standard says what the first lines of such a file mean, so one pass surveys the whole of it
//! and a second reads the edges.

mod preamble;
mod rows;

use std::borrow::Cow;

use preamble::{Columns, skip_preamble};
use qcg_core::Meter;
use rows::{Row, Rows};

use super::{GraphFile, GraphReader, ReadError, error::Excerpt, graph::Builder, text};

/// How other formats begin. Read as edge lists, they would give nonsense.
const FOREIGN: &[(&str, &str)] = &[
    ("%%matrixmarket", "Matrix Market"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("<?xml", "XML"),
    ("<graphml", "GraphML"),
    ("graph [", "GML"),
    ("creator \"", "GML"),
    ("{", "JSON"),
    ("[", "JSON"),
];

/// `counted` says whether the first row holds the numbers of vertices and edges, if that is known.
pub(super) fn read(
    text: &str,
    counted: Option<bool>,
    reader: GraphReader,
    meter: &Meter,
) -> Result<GraphFile, ReadError> {
    refuse_foreign(text)?;
    let mut graph = Builder::new(reader, meter);
    let mut rows = Rows::new(text);
    let columns = skip_preamble(&mut rows, &mut graph, meter)?;
    let (mut row, mut after_first) = (Row::default(), rows.clone());
    if !after_first.advance(&mut row, meter)? {
        return Err(ReadError::at(1, "there is no graph in the file"));
    }
    let ends = columns.map_or([0, 1], |columns| columns.ends);
    let rest = Survey::new(after_first.clone(), ends, meter)?;
    doubt(&row, &after_first, &rest, columns, &mut graph, meter)?;
    let counts = match (counted, columns) {
        (Some(true), _) | (None, None) => counts(&row, &rest, counted.is_some(), &mut graph)?,
        _ => None,
    };
    let first_line = row.number;
    let numeric = rest.numeric && is_numeric(&row, ends);
    if counts.is_some() {
        rows = after_first;
    }

    let (mut first_edge, mut first_alone) = (None::<Row<'_>>, None);
    while rows.advance(&mut row, meter)? {
        let line = row.number;
        let mut vertex = |end: usize| match row.fields.get(end).filter(|name| !name.is_empty()) {
            None => Ok(None),
            Some(name) if counts.is_some() => graph.numbered(line, name).map(Some),
            Some(name) => graph.vertex(line, spelling(name, numeric)).map(Some),
        };
        match [vertex(ends[0])?, vertex(ends[1])?] {
            [Some(from), Some(to)] => {
                let like = first_edge.get_or_insert_with(|| row.clone());
                let weight = weight(&row, like, columns)?;
                let weight = weight.map_or(Ok(1.0), |word| graph.weight(line, word))?;
                graph.edge(line, [from, to], weight)?;
            }
            [Some(_), None] if row.fields.len() == ends[0] + 1 => {
                first_alone = first_alone.or(Some((line, row.line)));
            }
            _ => return Err(ReadError::expected(line, "two vertices", row.line)),
        }
    }
    match (first_alone, &first_edge) {
        (Some((line, text)), None) => return Err(ReadError::expected(line, "two vertices", text)),
        (Some((line, text)), _) => {
            let text = Excerpt(text);
            graph.warn(
                line,
                format_args!("{text} is read as a vertex, not an edge"),
            );
        }
        _ => {}
    }
    if let Some(edges) = counts {
        graph.compare_edges(first_line, edges);
    }
    graph.finish(first_edge.is_some_and(|row| row.is_arc))
}

fn refuse_foreign(text: &str) -> Result<(), ReadError> {
    let (number, line) = text::lines(text).next().unwrap_or((1, ""));
    let opens =
        |start: &str| (line.get(..start.len())).is_some_and(|s| s.eq_ignore_ascii_case(start));
    match FOREIGN.iter().find(|(start, _)| opens(start)) {
        Some((_, name)) => Err(ReadError::at(
            number,
            format_args!("this looks like {name}; use graph6, DIMACS, DOT or an edge list"),
        )),
        None => Ok(()),
    }
}

/// In a file of numbers, `7`, `07` and `7.0` are one vertex.
fn spelling<'t>(name: &Cow<'t, str>, numeric: bool) -> Cow<'t, str> {
    let respelt = (numeric && text::plain(name).is_none()).then(|| text::whole(name));
    match respelt.flatten().map(i64::try_from) {
        Some(Ok(number)) => number.to_string().into(),
        _ => name.clone(),
    }
}

/// The text of the edge's weight. Every edge must have the form of the one that it is `like`.
fn weight<'r>(
    row: &'r Row<'_>,
    like: &Row<'_>,
    columns: Option<Columns>,
) -> Result<Option<&'r str>, ReadError> {
    let wrong = |wanted: &str| Err(ReadError::expected(row.number, wanted, row.line));
    let unlike = || wrong(&format!("an edge like that on line {}", like.number));
    let fields = row.fields.len();
    match columns {
        _ if row.is_arc != like.is_arc => unlike(),
        Some(columns) if fields > columns.count => wrong("no more fields than the header has"),
        Some(columns) => Ok(columns
            .weight
            .map(|column| row.field(column))
            .or(row.weight)),
        None if fields > 3
            || fields == 3 && text::real(&row.field(2).replace(',', ".")).is_none() =>
        {
            wrong("two vertices and perhaps a weight, or else a header such as `source,target`")
        }
        None if fields != like.fields.len() => unlike(),
        None => Ok(row.fields.get(2).map(|word| &**word).or(row.weight)),
    }
}

fn is_numeric(row: &Row<'_>, ends: [usize; 2]) -> bool {
    let number = |end| row.field(end).is_empty() || text::whole(row.field(end)).is_some();
    ends.into_iter().all(number)
}

/// Warns of what is good as an edge but more likely something else: a stray word in a file of
/// numbers, or a first row of words that never come again.
fn doubt(
    first: &Row<'_>,
    after_first: &Rows<'_>,
    rest: &Survey,
    columns: Option<Columns>,
    graph: &mut Builder<'_, '_>,
    meter: &Meter,
) -> Result<(), ReadError> {
    let ends = columns.map_or([0, 1], |columns| columns.ends);
    let names = ends.map(|end| first.field(end));
    let is_word = |name: &&str| !name.is_empty() && text::whole(name).is_none();
    let own_words = names.into_iter().filter(is_word).count();
    if (1..=rest.rows / 3).contains(&(own_words + rest.words)) {
        let line = if own_words > 0 {
            first.number
        } else {
            rest.first_word
        };
        graph.warn(line, "a vertex here is not a whole number, unlike most");
    } else if own_words == 2 && columns.is_none() && rest.rows > 0 {
        let (mut rows, mut row) = (after_first.clone(), Row::default());
        while rows.advance(&mut row, meter)? {
            if ends.iter().any(|&end| names.contains(&row.field(end))) {
                return Ok(());
            }
        }
        let text = Excerpt(first.line);
        let cause = format_args!("{text} is read as an edge; if it names the columns, delete it");
        graph.warn(first.number, cause);
    }
    Ok(())
}

/// What some rows are like.
struct Survey {
    rows: usize,
    /// How many have a third field.
    weighted: usize,
    /// Whether every vertex is a whole number, and if so the least and the greatest.
    numeric: bool,
    least: i128,
    most: i128,
    /// How many ends are not whole numbers, and the line of the first.
    words: usize,
    first_word: usize,
}

impl Survey {
    fn new(mut rows: Rows<'_>, ends: [usize; 2], meter: &Meter) -> Result<Survey, ReadError> {
        let mut survey = Survey {
            rows: 0,
            weighted: 0,
            numeric: true,
            least: i128::MAX,
            most: i128::MIN,
            words: 0,
            first_word: 0,
        };
        let mut row = Row::default();
        while rows.advance(&mut row, meter)? {
            survey.rows += 1;
            survey.weighted += usize::from(row.fields.len() > 2);
            for name in ends.map(|end| row.field(end)) {
                match text::whole(name) {
                    Some(number) => {
                        survey.least = survey.least.min(number);
                        survey.most = survey.most.max(number);
                    }
                    None if name.is_empty() => {}
                    None => {
                        survey.words += 1;
                        if std::mem::take(&mut survey.numeric) {
                            survey.first_word = row.number;
                        }
                    }
                }
            }
        }
        Ok(survey)
    }
}

/// If `first` holds the counts of vertices and edges, tells `graph` the one and returns the other.
fn counts(
    first: &Row<'_>,
    rest: &Survey,
    certain: bool,
    graph: &mut Builder<'_, '_>,
) -> Result<Option<i128>, ReadError> {
    let count = |column| text::whole(first.field(column)).filter(|&count| count >= 0);
    let (Some(vertices), Some(edges), 2) = (count(0), count(1), first.fields.len()) else {
        let wanted = "the numbers of vertices and edges";
        let wrong = ReadError::expected(first.number, wanted, first.line);
        return if certain { Err(wrong) } else { Ok(None) };
    };
    let base = usize::from(rest.least != 0);
    if !certain && rest.weighted == 0 {
        let fits = rest.numeric && rest.least >= 0 && rest.most < vertices + base as i128;
        let text = Excerpt(first.line);
        if !fits {
            return Ok(None);
        } else if edges != rest.rows as i128 || rest.rows == 0 {
            let could_be = edges > vertices && rest.rows > 0 || edges == rest.rows as i128;
            if could_be {
                let cause = format_args!(
                    "{text} is read as an edge; if it holds the counts, choose the format `counted`"
                );
                graph.warn(first.number, cause);
            }
            return Ok(None);
        } else if edges <= vertices {
            let cause = format_args!(
                "{text} is read as the counts; if it is an edge, choose the format `edges`"
            );
            graph.warn(first.number, cause);
        }
    }
    graph.count(first.number, vertices, base)?;
    Ok(Some(edges))
}
