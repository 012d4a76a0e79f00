//! Matrix Market, after Boisvert, Pozo and Remington, "The Matrix Market Exchange Formats: Initial
//! Design". Row and column `i` are vertex `i`, counted from 1.

use qcg_core::Meter;

use super::{
    GraphFile, GraphReader, ReadError,
    graph::{Builder, OneWay},
    text,
};

const BANNER: &str = "MatrixMarket";

/// The banner's line and words. Some collections write it with one `%`.
pub(super) fn banner(text: &str) -> Option<(usize, &str)> {
    let mut comments = text::lines(text).take_while(|(_, line)| text::is_comment(line));
    comments.find(|(_, line)| text::opens(line.trim_start_matches('%'), BANNER))
}

/// Whether the matrix is dense, whether its entries have values, and whether it is symmetric.
fn kind(text: &str) -> Result<[bool; 3], ReadError> {
    let missing = || ReadError::at(1, "the banner `%%MatrixMarket` is missing");
    let (number, line) = banner(text).ok_or_else(missing)?;
    let mut words = text::words(line).skip(1).map(str::to_ascii_lowercase);
    let mut one_of = |known: &[&str]| {
        let word = words.next().unwrap_or_default();
        let wanted = || format!("`{}` in the banner", known.join("` or `"));
        let place = known.iter().position(|&each| each == word);
        place.ok_or_else(|| ReadError::expected(number, &wanted(), &word))
    };
    one_of(&["matrix"])?;
    Ok([
        one_of(&["coordinate", "array"])? == 1,
        one_of(&["pattern", "integer", "real", "double", "unsigned-integer"])? > 0,
        one_of(&["general", "symmetric"])? == 1,
    ])
}

pub(super) fn read(text: &str, reader: GraphReader, meter: &Meter) -> Result<GraphFile, ReadError> {
    let [dense, valued, symmetric] = kind(text)?;
    let mut lines = text::content(text);
    let (first, line) = lines.next().ok_or_else(ReadError::no_graph)?;
    let sizes: Option<Vec<_>> = text::numbers(line).take(4).map(text::count).collect();
    let (rows, columns, said) = match (sizes.as_deref(), dense) {
        (Some(&[rows, columns]), true) => (rows, columns, 0),
        (Some(&[rows, columns, entries]), false) => (rows, columns, entries),
        _ => {
            let wanted = "Matrix Market's sizes (for an edge list under a stale banner, choose the format `edges`)";
            return Err(ReadError::expected(first, wanted, line));
        }
    };
    if rows != columns {
        let cause = format_args!(
            "the matrix has {rows} rows and {columns} columns, but a graph's is square"
        );
        return Err(ReadError::at(first, cause));
    }
    let mut graph = Builder::new(reader, meter);
    let vertices = graph.count(first, rows, 1)?;
    // An array lists each column in turn, and only from the diagonal down if it is symmetric.
    let top = |column| if symmetric { column } else { 0 };
    let mut cells =
        (0..vertices).flat_map(|column| (top(column)..vertices).map(move |row| [row, column]));
    let mut found = 0;
    for (number, line) in lines {
        meter.tick(1)?;
        let wanted = match (dense, valued) {
            (true, _) => "one value for each cell of the array",
            (_, true) => "a row, a column and a value",
            _ => "a row and a column",
        };
        let wrong = || ReadError::expected(number, wanted, line);
        let mut words = text::numbers(line);
        let mut end = || graph.numbered(number, words.next().ok_or_else(wrong)?);
        let [from, to] = match dense {
            true => cells.next().ok_or_else(wrong)?,
            false => [end()?, end()?],
        };
        let word = words.next();
        if words.next().is_some() || valued != word.is_some() {
            return Err(wrong());
        }
        found += 1;
        let word = word.unwrap_or("1");
        if text::real(word).ok_or_else(wrong)? == 0.0 {
            if dense {
                continue;
            } else if !reader.weighted {
                let cause =
                    "an entry of 0 may or may not be an edge; delete it, or give it another value";
                return Err(ReadError::at(number, cause));
            }
        }
        let weight = graph.weight(number, word)?;
        graph.edge(number, [from, to], weight)?;
        if symmetric && reader.directed == Some(true) && from != to {
            graph.edge(number, [to, from], weight)?;
        }
    }
    if dense && cells.next().is_some() {
        let cause = format_args!("the array ends after {found} values");
        return Err(ReadError::at(first, cause));
    } else if !dense {
        graph.compare_count(first, said, found)?;
    }
    match symmetric {
        true => graph.finish(false),
        false => graph.finish_arcs(OneWay::Arcs),
    }
}
