//! Edge lists in plain text or CSV, with or without weights, column names and a line of counts.
//!
//! No standard says what the first lines of such a file mean, so one pass surveys the whole of it
//! and a second reads the edges.

mod rows;

use std::borrow::Cow;

use qcg_core::Meter;
use rows::{Row, Rows};

use super::{GraphFile, GraphReader, ReadError, error::Excerpt, graph::Builder, text};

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

/// Where a header puts things.
#[derive(Clone, Copy)]
struct Columns {
    ends: [usize; 2],
    weight: Option<usize>,
    count: usize,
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

fn is_numeric(row: &Row<'_>, ends: [usize; 2]) -> bool {
    let number = |end| row.field(end).is_empty() || text::whole(row.field(end)).is_some();
    ends.into_iter().all(number)
}

/// Moves `rows` past any titles and column names, and returns the columns if they were named.
fn skip_preamble<'t>(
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
            title.fields.len() != row.fields.len() || title.field(0).contains([' ', ':'])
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

/// What some rows are like.
struct Survey {
    rows: usize,
    /// How many have a third field.
    weighted: usize,
    /// Whether every vertex is a whole number, and if so the least and the greatest.
    numeric: bool,
    least: i128,
    most: i128,
}

impl Survey {
    fn new(mut rows: Rows<'_>, ends: [usize; 2], meter: &Meter) -> Result<Survey, ReadError> {
        let mut survey = Survey {
            rows: 0,
            weighted: 0,
            numeric: true,
            least: i128::MAX,
            most: i128::MIN,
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
                    None => survey.numeric &= name.is_empty(),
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
