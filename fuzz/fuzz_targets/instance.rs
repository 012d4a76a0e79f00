//! An instance in JSON, up to the game with its moves played.
#![no_main]

use std::time::Duration;

use qcg::{Game, Limits, Meter, Registry, games::instance::json};

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let meter = Meter::new(&Limits::new().time(Duration::from_secs(1)));
    if let Ok(object) = json::parse_object(line, &meter) {
        let _ = Game::from_object(&Registry::built_in(), object, &meter);
    }
});
