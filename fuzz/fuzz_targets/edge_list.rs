//! Edge lists, and telling them from the other formats.
#![no_main]

use qcg_games::io::GraphFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = match bytes.len() % 7 {
        0 => Some(GraphFormat::Edges),
        1 => Some(GraphFormat::Counted),
        2 => Some(GraphFormat::Headed),
        _ => None,
    };
    qcg_fuzz::graphs(bytes, format);
});
