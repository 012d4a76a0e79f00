//! Which format a text is in: what the caller says, or else its banner, its file's extension or its
//! header. A text that declares nothing must have just one reading.

use qcg_core::Meter;

use super::{
    GraphFile, GraphFormat, GraphReader, ReadError, adjacency, dimacs, dot, edge_list, foreign,
    graph6, graphml, konect, matrix, matrix_market, metis, text,
};

type Reading = Result<Vec<GraphFile>, ReadError>;

pub(super) fn read(text: &str, reader: GraphReader, meter: &Meter) -> Reading {
    use GraphFormat::{Dig6, Dot, Graph6};
    let binding = reader
        .extension
        .filter(|it| matches!(it, Graph6 | Dig6 | Dot));
    if let Some(format) = reader.format.or_else(|| banner(text)).or(binding) {
        return read_as(format, text, reader, meter);
    }
    // Other extensions are also given to other files, so one gives way to a header.
    let Some(format) = reader.extension else {
        return by_header(text, reader, meter);
    };
    match read_as(format, text, reader, meter) {
        Err(ReadError::Malformed { .. }) if header(text).is_some_and(|own| own != format) => {
            by_header(text, reader, meter)
        }
        Err(ReadError::Malformed { line, cause }) => {
            let advice = "`--graph-format` chooses another, such as `edges`";
            let cause = format_args!("{cause} (the extension means `{format}`; {advice})");
            Err(ReadError::at(line, cause))
        }
        settled => settled,
    }
}

fn read_as(format: GraphFormat, text: &str, reader: GraphReader, meter: &Meter) -> Reading {
    let graph = match format {
        GraphFormat::Graph6 => return graph6::read_all(text, false, reader, meter),
        GraphFormat::Dig6 => return graph6::read_all(text, true, reader, meter),
        GraphFormat::Dot => return dot::read(text, reader, meter),
        GraphFormat::GraphMl => return graphml::read(text, reader, meter),
        GraphFormat::Matrix => return matrix::read(text, true, reader, meter),
        GraphFormat::AdjacencyList => return adjacency::read(text, reader, meter),
        GraphFormat::Dimacs => dimacs::read(text, reader, meter),
        GraphFormat::MatrixMarket => matrix_market::read(text, reader, meter),
        GraphFormat::Metis => metis::read(text, reader, meter),
        GraphFormat::Edges | GraphFormat::Counted | GraphFormat::Headed => {
            edge_list::read(text, Some(format), reader, meter)
        }
    };
    Ok(vec![graph?])
}

fn banner(text: &str) -> Option<GraphFormat> {
    let market = matrix_market::banner(text).map(|_| GraphFormat::MatrixMarket);
    market.or_else(|| graphml::begins(text).then_some(GraphFormat::GraphMl))
}

/// The format that the first lines show, unless they are a table.
fn header(text: &str) -> Option<GraphFormat> {
    let lines = text::lines(text).map(|(_, line)| line);
    let lines = lines.filter(|line| !text::is_comment(line));
    // An edge has two words, so a file of single words can only be graph6, if a damaged one.
    let is_word = |line: &str| text::words(line).nth(1).is_none() && !line.contains(['-', '|']);
    let mut sample = lines.clone().take(20);
    let first = lines.clone().next()?;
    if graph6::begins(first) {
        Some(GraphFormat::Graph6)
    } else if dot::begins(text) {
        Some(GraphFormat::Dot)
    } else if dimacs::begins(lines) {
        Some(GraphFormat::Dimacs)
    } else if adjacency::begins(text) {
        Some(GraphFormat::AdjacencyList)
    } else {
        let encoded = first.starts_with(|c| matches!(c, ':' | ';' | '&' | '?'..='~'));
        (encoded && !text.starts_with("# ") && sample.all(is_word)).then_some(GraphFormat::Graph6)
    }
}

fn by_header(text: &str, reader: GraphReader, meter: &Meter) -> Reading {
    if let Some(kind) = konect::kind(text) {
        return Ok(vec![konect::read(text, kind, reader, meter)?]);
    }
    let format = header(text);
    if matches!(format, None | Some(GraphFormat::AdjacencyList)) {
        foreign::refuse(text)?;
    }
    match format {
        Some(format) => read_as(format, text, reader, meter),
        None => table(text, reader, meter),
    }
}

/// Rows that may be an edge list, a matrix or METIS.
fn table(text: &str, reader: GraphReader, meter: &Meter) -> Reading {
    // Whether a text is in a format does not depend on its weights or on a doubt about direction.
    let mut plain = reader.weighted(false);
    plain.follows_arcs = false;
    let is_exact = |graph: GraphFile| graph.warnings().is_empty() && graph.edges().len() > 0;
    let rival = if valid(metis::read(text, plain, meter))?.is_some_and(is_exact) {
        GraphFormat::Metis
    } else if valid(matrix::read(text, false, plain, meter))?.is_some() {
        GraphFormat::Matrix
    } else {
        let first = text::content(text).next().map_or(1, |(number, _)| number);
        let below = text.splitn(first + 1, '\n').nth(first).unwrap_or_default();
        return match edge_list::read(text, None, reader, meter) {
            Err(ReadError::Malformed { .. }) if matrix::begins(text, meter) => {
                read_as(GraphFormat::Matrix, text, reader, meter)
            }
            Ok(_)
                if is_numbered(text)
                    && valid(matrix::read(below, false, plain, meter))?.is_some() =>
            {
                let cause = "this row may name the columns of a matrix below it; delete it, or if \
                             it is an edge choose `--graph-format edges`";
                Err(ReadError::at(first, cause))
            }
            listed => Ok(vec![listed?]),
        };
    };
    // A square of numbers proves less than METIS does, so any way to read it as edges counts.
    let declared = (rival == GraphFormat::Matrix).then_some(GraphFormat::Edges);
    let own = match edge_list::read(text, declared, plain, meter) {
        Ok(_) => GraphFormat::Edges,
        Err(ReadError::Ambiguous { formats, .. }) => formats[0],
        Err(stopped @ ReadError::Stopped(_)) => return Err(stopped),
        Err(_) => return read_as(rival, text, reader, meter),
    };
    let line = text::content(text).next().map_or(1, |(number, _)| number);
    let formats = [rival, own];
    Err(ReadError::Ambiguous { line, formats })
}

/// Whether the first row is three different numbers, as it is where pandas saves a matrix of three
/// numbered vertices with no index.
fn is_numbered(text: &str) -> bool {
    let first = text::content(text).next().map_or("", |(_, line)| line);
    let words = Vec::from_iter(text::words(first).take(4).map(text::count));
    matches!(words[..], [Some(a), Some(b), Some(c)] if a != b && b != c && a != c)
}

/// `None` if the text is at fault. A limit of the caller's is still an error.
fn valid<T>(reading: Result<T, ReadError>) -> Result<Option<T>, ReadError> {
    match reading {
        Err(stopped @ ReadError::Stopped(_)) => Err(stopped),
        other => Ok(other.ok()),
    }
}
