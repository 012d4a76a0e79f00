//! Adjacency lists: `1: 2 3` as House of Graphs and nauty's `showg` write them, or `1 2 3` as
//! NetworkX does. With colons, several graphs may follow each other.

use std::borrow::Cow;

use qcg_core::Meter;

use super::{
    GraphFile, GraphReader, ReadError,
    graph::{Builder, OneWay},
    rows::SEPARATORS,
    text,
};

/// The lines of the lists, without a comment or separators at their ends.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_title = |line: &str| text::opens(line, "Graph ") && line.contains(", order ");
    let lists = text::content(text).filter(move |(_, it)| !is_title(it) && !text::is_filler(it));
    lists.map(|(number, line)| {
        let marks = [" # ", " % ", " // "].iter();
        let end = marks.filter_map(|mark| line.find(mark)).min();
        let line = &line[..end.unwrap_or(line.len())];
        (number, line.trim_end_matches(is_gap))
    })
}

fn is_gap(character: char) -> bool {
    text::is_blank(character) || SEPARATORS.contains(&character)
}

/// Whether NetworkX's comment with the time is above the lists.
fn is_from_networkx(text: &str) -> bool {
    text::heading(text).any(|line| text::opens(line, "GMT ") && text::words(line).count() == 6)
}

/// The vertex and its neighbours, if a colon parts them.
fn parted(line: &str) -> Option<(&str, &str)> {
    let head = text::pieces(line, |c| c == ':').next()?;
    let rest = line.get(head.len() + 1..)?;
    let is_apart = rest.is_empty() || rest.starts_with(is_gap);
    let is_number = text::count(text::trim(head)).is_some() && !rest.contains(':');
    let rest = rest.trim_matches(is_gap);
    let inside = rest.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let is_one = text::names(head, is_gap).count() == 1;
    ((is_apart || is_number) && is_one).then(|| (head, inside.unwrap_or(rest)))
}

/// Whether most of the first lines have the colon, or NetworkX's comment with the time is above them.
pub(super) fn begins(text: &str) -> bool {
    let sample = lines(text).take(20);
    let has_colon = |line| parted(line).is_some_and(|(_, rest)| !rest.contains(':'));
    let with_colon = sample.clone().filter(|&(_, line)| has_colon(line));
    2 * with_colon.count() > sample.count() || is_from_networkx(text)
}

pub(super) fn read(
    text: &str,
    reader: GraphReader,
    meter: &Meter,
) -> Result<Vec<GraphFile>, ReadError> {
    let (start, first) = lines(text).next().ok_or_else(ReadError::no_graph)?;
    let first_head = parted(first).map(|(head, _)| text::trim(head));
    // NetworkX lists an edge at one of its ends, and the others list it at both.
    let mut one_way = first_head.map_or(OneWay::Edges, |_| OneWay::Unsure);
    let rests = lines(text).map(|(_, line)| parted(line).map_or(line, |(_, rest)| rest));
    let parts = |line, separator| text::pieces(line, |c| c == separator).nth(1).is_some();
    let is_used = |&it: &char| text.contains(it) && rests.clone().any(|line| parts(line, it));
    let numeric = || rests.clone().flat_map(text::words).all(text::is_number);
    let separator = SEPARATORS.into_iter().find(is_used).filter(|_| !numeric());
    let is_separator = |c| separator.map_or(is_gap(c), |own| own == c);
    let networkx = is_from_networkx(text);
    let is_bare = |line: &str| text::words(line).nth(1) == Some("0");
    if networkx && (rests.clone().all(is_bare) || rests.clone().any(|it| it.ends_with('}'))) {
        let cause = "this is NetworkX's multiline list, which is not read; use `write_adjlist`";
        return Err(ReadError::at(start, cause));
    }
    let (mut all, mut graph) = (Vec::new(), Builder::new(reader, meter));
    let (mut listed, mut previous) = (Vec::new(), start);
    for (number, line) in lines(text) {
        let expected = |wanted| ReadError::expected(number, wanted, line);
        let wrong = || expected("a vertex and its neighbours, as on the first line");
        let (head, rest) = match first_head {
            Some(_) => parted(line).ok_or_else(wrong)?,
            None => ("", line),
        };
        if first_head == Some(text::trim(head)) && number > previous + 1 {
            let whole = std::mem::replace(&mut graph, Builder::new(reader, meter));
            text::push(&mut all, whole.finish_arcs(one_way)?, meter)?;
            listed.clear();
        }
        previous = number;
        let mut from = None;
        for name in text::names(head, is_gap).chain(text::names(rest, is_separator)) {
            let name = name.ok_or_else(wrong)?;
            let punctuated =
                name.contains(['{', '}', '[', ']']) || name.ends_with(':') || name == "->";
            // Only a program can be trusted to use one separator throughout.
            let is_split = !networkx && text::pieces(&name, is_gap).nth(1).is_some();
            if matches!(name, Cow::Borrowed(_))
                && (punctuated || is_split || text::is_comment(&name))
            {
                let wanted = "a name, in quotes if it has a space, a separator, brackets, a colon \
                              or a comment's mark";
                return Err(ReadError::expected(number, wanted, &name));
            }
            let vertex = graph.vertex(number, name)?;
            if vertex == listed.len() {
                text::push(&mut listed, false, meter)?;
            }
            // In an undirected graph NetworkX would have put this edge on the earlier line.
            if networkx && listed[vertex] && from != Some(vertex) {
                one_way = OneWay::Arcs;
            }
            match from {
                Some(from) => graph.edge(number, [from, vertex], 1.0)?,
                None if std::mem::replace(&mut listed[vertex], true) => {
                    return Err(expected("a vertex that has no list yet"));
                }
                None => from = Some(vertex),
            }
        }
    }
    if networkx && listed.contains(&false) {
        let cause = "a vertex has no line: the file is cut short, or a name holds the separator";
        return Err(ReadError::at(previous, cause));
    }
    text::push(&mut all, graph.finish_arcs(one_way)?, meter)?;
    Ok(all)
}
