//! The readers of graphs, formulas and boards.

mod boards;
mod csr;
mod dot;
mod edge_lists;
mod exports;
mod formats;
mod formulas;
mod graphs;
mod limits;
mod mutations;
mod samples;

use qcg_games::io::{GraphFile, GraphReader};

/// The graph in the file's own names, as `a b c | a-b b-c:2`, with `>` in an arc.
fn sketch(graph: &GraphFile) -> String {
    let names: Vec<_> = graph.names().collect();
    let sign = if graph.is_directed() { '>' } else { '-' };
    let edge = |(from, to, weight): (usize, usize, f64)| {
        let weight = (weight != 1.0).then(|| format!(":{weight}"));
        format!(
            " {}{sign}{}{}",
            names[from],
            names[to],
            weight.unwrap_or_default()
        )
    };
    let edges: String = graph.edges().map(edge).collect();
    format!("{} |{edges}", names.join(" "))
}

/// The sketch and then each warning, or else the error.
fn reading(reader: GraphReader, text: impl AsRef<[u8]>) -> String {
    match reader.read(text) {
        Ok(graph) => {
            (graph.warnings().iter()).fold(sketch(&graph), |all, w| format!("{all} ! {w}"))
        }
        Err(error) => format!("error: {error}"),
    }
}

/// Each text must give a reading that is the expected one, or starts with it if that ends in `…`.
fn check(reader: GraphReader, cases: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for (text, expected) in cases {
        let found = reading(reader, text);
        let start = expected.strip_suffix('…');
        if !start.map_or(found == *expected, |start| found.starts_with(start)) {
            faults.push(format!(
                "{text:?}\n  expected {expected}\n  found    {found}"
            ));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// `text` as other programs and systems save it.
fn as_saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let units = || crlf.encode_utf16();
    vec![
        ("clean", text.into()),
        ("CRLF and BOM", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", units().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", units().flat_map(u16::to_be_bytes).collect()),
        ("tabs", text.replace(' ', "\t").into()),
        ("wide spaces", text.replace(' ', " \u{a0} ").into()),
        (
            "blank lines",
            format!("\n \n{}", text.replace('\n', "\n\n")).into(),
        ),
        ("padded lines", text.replace('\n', " \t\n  ").into()),
        ("no last line end", text.trim_end().into()),
        ("DOS end mark", format!("{text}\u{1a}").into()),
    ]
}
