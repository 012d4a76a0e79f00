//! Edge lists, and telling them from the other formats.
#![no_main]

use qcg_games::io::GraphFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = match bytes.len() % 7 {
        0 => Some(GraphFormat::Edges),
        1 => Some(GraphFormat::Counted),
        _ => None,
    };
    qcg_fuzz::graphs(bytes, format);
});
