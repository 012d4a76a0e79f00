//! Formats that are not read. Each would pass for an edge list of another graph.

use super::{
    ReadError,
    text::{self, is_number},
};

/// How they begin.
const OPENINGS: [(&str, &[&str]); 8] = [
    ("Pajek", &["*vertices", "*network"]),
    ("VNA", &["*node data"]),
    ("GML", &["graph [", "graph\n", "creator \""]),
    ("GDF", &["nodedef>"]),
    ("LEDA", &["leda.graph"]),
    ("UCINET's DL", &["dl n=", "dl\n"]),
    ("Tulip", &["(tlp"]),
    ("JSON", &["{", "["]),
];

/// Refuses a text that looks like one of them, and names it.
pub(super) fn refuse(text: &str) -> Result<(), ReadError> {
    let Some((line, first)) = text::content(text).next() else {
        return Ok(());
    };
    let opens = |start: &&str| text::opens(first, start) || start.strip_suffix('\n') == Some(first);
    let name = match OPENINGS.iter().find(|(_, starts)| starts.iter().any(opens)) {
        Some((name, _)) => name,
        None if is_tgf(text) => "TGF",
        None if is_lgl(text) => "LGL",
        None if is_sif(text) => "SIF",
        None if has_row_names(text) => "a table with row names and no header",
        None => return Ok(()),
    };
    let cause = format_args!(
        "this looks like {name}, which is not read; save the graph as GraphML or DOT, or if it is \
         an edge list choose `--graph-format edges`"
    );
    Err(ReadError::at(line, cause))
}

/// The vertices, a line `#`, and the edges.
fn is_tgf(text: &str) -> bool {
    let lines = text::lines(text).map(|(_, line)| line);
    let mut marks = lines.enumerate().filter(|(_, line)| text::is_comment(line));
    matches!([marks.next(), marks.next()], [Some((1.., "#")), None])
}

/// `# VERTEX`, and under it each neighbour with perhaps a weight.
fn is_lgl(text: &str) -> bool {
    let mut lines = text::lines(text).map(|(_, line)| line.split(' ').take(3));
    let [first, second] = [(); 2].map(|()| lines.next().map_or(Vec::new(), Vec::from_iter));
    let (&["#", hub], [neighbour, weight @ ..]) = (&first[..], &second[..]) else {
        return false;
    };
    let is_weighted = weight.len() < 2 && weight.iter().all(|it| is_number(it));
    is_weighted && is_number(hub) == is_number(neighbour) && !text::is_comment(neighbour)
}

/// A word for the kind of link, between two numbers.
fn is_sif(text: &str) -> bool {
    let is_kind = |word: &str| word.starts_with(char::is_alphabetic);
    let is_link = |line: &str| match Vec::from_iter(line.split_whitespace().take(3))[..] {
        [from, kind, to] => is_number(from) && is_kind(kind) && is_number(to),
        _ => false,
    };
    text::content(text).all(|(_, line)| is_link(line))
}

/// Rows of three fields that begin `"1"`, `"2"` and so on as R's do, or `0,`, `1,` as pandas's do.
fn has_row_names(text: &str) -> bool {
    let is_named = |((_, line), row): ((usize, &str), usize)| {
        let starts = [format!("\"{}\"", row + 1), format!("{row},")];
        starts.iter().any(|start| line.starts_with(start)) && text::words(line).count() == 3
    };
    text::content(text).zip(0..).all(is_named)
}
