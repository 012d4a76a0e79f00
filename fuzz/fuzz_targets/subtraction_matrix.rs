//! The rows of a subtraction game's matrix.
#![no_main]

use qcg_games::subtraction_matrix::SubtractionMatrix;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(matrix) = SubtractionMatrix::from_rows(text.lines()) {
        assert!(matrix.rows().eq(text.lines().map(str::trim)));
    }
});
