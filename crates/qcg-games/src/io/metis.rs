//! The graphs of METIS: `VERTICES EDGES [FORMAT [WEIGHTS]]`, and then a line of neighbours for each
//! vertex, counted from 1.

use qcg_core::Meter;

use super::{
    GraphFile, GraphReader, ReadError,
    graph::{Builder, OneWay},
    text,
};

pub(super) fn read(text: &str, reader: GraphReader, meter: &Meter) -> Result<GraphFile, ReadError> {
    let (first, header) = text::content(text).next().ok_or_else(ReadError::no_graph)?;
    let wrong =
        || ReadError::expected(first, "METIS's `VERTICES EDGES [FORMAT [WEIGHTS]]`", header);
    let numbers: Option<Vec<_>> = text::numbers(header).take(5).map(text::count).collect();
    let (vertices, edges, format, weights) = match numbers.ok_or_else(wrong)?[..] {
        [vertices, edges] => (vertices, edges, 0, 1),
        [vertices, edges, format] => (vertices, edges, format, 1),
        [vertices, edges, format, weights] => (vertices, edges, format, weights.max(1)),
        _ => return Err(wrong()),
    };
    if !matches!(format, 0 | 1 | 10 | 11 | 100 | 101 | 110 | 111) {
        return Err(wrong());
    }
    // The digits say whether a vertex has a size, whether it has weights, and whether an edge has.
    let own = usize::try_from(format / 100 + format / 10 % 10 * weights).map_err(|_| wrong())?;
    let mut graph = Builder::new(reader, meter);
    let vertices = graph.count(first, vertices, 1)?;

    // A blank line is a vertex with no neighbours, unless every vertex has a line without it.
    let mut filled = 0;
    for (number, _) in text::content(text).skip(1) {
        meter.tick(1)?;
        filled += 1;
        if filled > vertices {
            return Err(too_many(number, vertices));
        }
    }
    let (mut next, mut previous, mut arcs) = (0, first, 0);
    for (number, line) in text::lines(text).skip_while(|&(number, _)| number <= first) {
        meter.tick(1)?;
        let skipped = number - std::mem::replace(&mut previous, number) - 1;
        let is_blank = text::words(line).next().is_none();
        next += if filled < vertices {
            skipped + usize::from(is_blank)
        } else {
            0
        };
        if is_blank || text::is_comment(line) {
            continue;
        } else if next >= vertices {
            return Err(too_many(number, vertices));
        }
        let mut words = text::numbers(line);
        if words.by_ref().take(own).filter_map(text::real).count() < own {
            return Err(ReadError::expected(
                number,
                "the vertex's own size or weights",
                line,
            ));
        }
        while let Some(word) = words.next() {
            let neighbour = graph.numbered(number, word)?;
            let weight = if format % 10 == 1 {
                words.next()
            } else {
                Some("1")
            };
            let weight = weight.filter(|word| text::real(word).is_some());
            let unweighted = || ReadError::expected(number, "a weight after each neighbour", line);
            let weight = graph.weight(number, weight.ok_or_else(unweighted)?)?;
            graph.edge(number, [next, neighbour], weight)?;
            arcs += if neighbour == next { 2 } else { 1 };
        }
        next += 1;
    }
    if let Some(line) = graph.pairing()?.first_alone {
        let cause = "METIS lists each edge alike at both its ends, but one here is not";
        return Err(ReadError::at(line, cause));
    }
    graph.compare_count(first, edges, arcs / 2)?;
    graph.finish_arcs(OneWay::Edges)
}

fn too_many(line: usize, vertices: usize) -> ReadError {
    let cause =
        format_args!("METIS has a line for each of the {vertices} vertices, and this is one more");
    ReadError::at(line, cause)
}
