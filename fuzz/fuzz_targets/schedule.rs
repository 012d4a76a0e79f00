//! Annealing schedules in CSV.
#![no_main]

use qcg_ising::Schedule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(schedule) = Schedule::from_csv(text) {
        let (start, end) = schedule.range();
        assert!(start < end);
        for step in 0..=8 {
            let (a, b) = schedule.at(start + (end - start) * f64::from(step) / 8.0);
            assert!(a.is_finite() && b.is_finite());
        }
    }
});
