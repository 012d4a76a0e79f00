//! The JSON of dimod's sample sets.
#![no_main]

use qcg_ising::{Model, ocean};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let model = Model::new(3, [(0, 1, 1.0), (1, 2, -1.0)]).unwrap();
    if let Ok(samples) = ocean::read_samples(text, &model) {
        let total: f64 = samples.iter().map(|sample| sample.weight()).sum();
        assert!(samples.spins() == 3 && total > 0.0 && total.is_finite());
    }
});
