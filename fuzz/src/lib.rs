//! What the fuzz targets check besides the absence of panics.

use std::{collections::HashSet, fmt::Debug, time::Duration};

use qcg_core::{Limits, Meter};
use qcg_games::io::{GraphFile, GraphFormat, GraphReader, ReadError, decode};

/// Limits well inside the fuzzer's own, so that a reader that ignores them is caught.
pub fn meter() -> Meter {
    Meter::new(
        &Limits::new()
            .time(Duration::from_millis(200))
            .memory(400 << 20),
    )
}

/// Reads `bytes`, and checks that an error names a line of them and that the result is the same
/// after a byte order mark and with CRLF line ends.
pub fn read<T: Debug + PartialEq>(
    bytes: &[u8],
    read: impl Fn(&[u8], &Meter) -> Result<T, ReadError>,
) -> Option<T> {
    let result = read(bytes, &meter());
    if let Err(error) = &result {
        let ends = bytes.iter().filter(|byte| b"\n\r".contains(byte)).count();
        assert!((1..=ends + 1).contains(&error.line()?), "{error}");
    }
    let result = result.ok()?;
    if let Some(text) = decode(bytes).ok().filter(|text| !text.contains('\r')) {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        match read(saved.as_bytes(), &meter()) {
            Err(ReadError::Stopped(_)) => {}
            again => assert_eq!(again.as_ref(), Ok(&result)),
        }
    }
    Some(result)
}

/// Reads graphs with settings that depend on the length of the text, and checks each.
pub fn graphs(bytes: &[u8], format: Option<GraphFormat>) {
    let mut reader = GraphReader::new().weighted(bytes.len().is_multiple_of(2));
    if bytes.len().is_multiple_of(5) {
        reader = reader.directed(bytes.len().is_multiple_of(3));
    }
    let reader = format.map_or(reader, |format| reader.format(format));
    let all = read(bytes, |bytes, meter| reader.read_all_within(bytes, meter));
    all.iter().flatten().for_each(check_graph);
}

/// The names are distinct, and the edges are distinct, finite and inside the graph.
pub fn check_graph(graph: &GraphFile) {
    let (mut names, mut edges) = (HashSet::new(), HashSet::new());
    assert!(graph.names().take(1000).all(|name| names.insert(name)));
    for (from, to, weight) in graph.edges().take(1000) {
        assert!(from.max(to) < graph.vertices() && weight.is_finite());
        let forward = graph.is_directed() || from < to;
        assert!(edges.insert(if forward { (from, to) } else { (to, from) }));
    }
}
