//! The graph formats of the DIMACS challenges: `p edge N M`, and then `e U V` or `a U V WEIGHT`.

use qcg_core::Meter;

use super::{GraphFile, GraphReader, ReadError, graph::Builder, text};

/// The problem's name and its counts of vertices and edges, if this is a `p` line.
fn header(line: &str) -> Option<(&str, i128, i128)> {
    let mut words = text::words(line);
    words.next().filter(|word| word.eq_ignore_ascii_case("p"))?;
    let problem = words.next().filter(|word| text::real(word).is_none())?;
    let mut count = || words.next().and_then(text::count);
    Some((problem, count()?, count()?))
}

/// Whether the first lines of a file are DIMACS, even if they lack the `p` line that it needs.
pub(super) fn begins<'t>(lines: impl Iterator<Item = &'t str> + Clone) -> bool {
    let is_edge = |line: &str| {
        let mut words = text::words(line);
        matches!(words.next(), Some("e" | "E")) && words.take(2).flat_map(text::count).count() == 2
    };
    let remark = |line: &&str| matches!(text::words(line).next(), Some("c" | "C"));
    let mut sample = lines.filter(|line| !remark(line)).take(20).peekable();
    if sample.clone().any(|line| header(line).is_some()) {
        return true;
    }
    sample.next_if(|line| matches!(text::words(line).next(), Some("p" | "P")));
    sample.peek().is_some() && sample.all(is_edge)
}

pub(super) fn read(text: &str, reader: GraphReader, meter: &Meter) -> Result<GraphFile, ReadError> {
    let remark = |line: &str| line.starts_with(['c', 'C']) || text::is_comment(line);
    let mut lines = text::lines(text).filter(|(_, line)| !remark(line));
    let (first, line) = lines.next().unwrap_or((1, ""));
    let (problem, vertices, edges) =
        header(line).ok_or_else(|| ReadError::expected(first, "`p edge VERTICES EDGES`", line))?;
    if problem.to_ascii_lowercase().ends_with("cnf") {
        return Err(ReadError::at(first, "this is a formula, not a graph"));
    }
    let mut graph = Builder::new(reader, meter);
    graph.count(first, vertices, 1)?;
    let mut directed = None;
    for (number, line) in lines {
        meter.tick(1)?;
        let wrong = || ReadError::expected(number, "an edge `e U V` or an arc `a U V`", line);
        let ends_line = |word: &str| word == "c" || text::is_comment(word);
        let mut words = text::words(line).take_while(|w| !ends_line(w)).peekable();
        // The PACE challenges write an edge with no letter.
        let is_arc = match words.next_if(|word| text::integer(word).is_none()) {
            None if words.peek().is_none() => continue,
            None | Some("e" | "E") => false,
            Some("a" | "A") => true,
            // A vertex's weight, place or role, and the metric and settings of a geometric graph.
            Some("n" | "N" | "v" | "V" | "d" | "D" | "x" | "X") => continue,
            Some(_) => return Err(wrong()),
        };
        if directed.replace(is_arc).is_some_and(|was| was != is_arc) {
            return Err(ReadError::at(number, "the file mixes edges and arcs"));
        }
        let mut end = || graph.numbered(number, words.next().ok_or_else(wrong)?);
        let ends = [end()?, end()?];
        let weight = match (words.next(), words.next()) {
            (None, _) => 1.0,
            (Some(word), None) if text::real(word).is_some() => graph.weight(number, word)?,
            _ => return Err(wrong()),
        };
        graph.edge(number, ends, weight)?;
    }
    graph.compare_edges(first, edges)?;
    graph.finish(directed.unwrap_or(false))
}
