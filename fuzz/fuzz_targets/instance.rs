//! An instance in JSON, up to the game with its moves played.
#![no_main]

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    qcg_cli::fuzz::instance(line);
});
