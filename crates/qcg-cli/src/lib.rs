#![doc = include_str!("../README.md")]

mod answer;
mod commands;
mod error;
mod expect;
mod game;
mod games;
mod input;
mod instance;
mod output;
mod progress;
mod search;

#[doc(hidden)]
pub use commands::main;

/// Entry points for fuzz targets.
#[doc(hidden)]
pub mod fuzz {
    use qcg_core::{Limits, Meter};

    use crate::instance::{Instance, json, text};

    /// Reads one line of a batch and sets up its game. Returns whether it was accepted.
    pub fn instance(line: &[u8]) -> bool {
        let meter = Meter::new(&Limits::new().time(std::time::Duration::from_secs(1)));
        json::object(line, &meter)
            .is_ok_and(|object| Instance::new(&object, &meter).is_ok_and(|it| it.game().is_ok()))
    }

    /// Reads a move in the printed notation. Returns whether it was accepted.
    pub fn written_move(written: &str) -> bool {
        text::parse_move(written).is_ok()
    }
}
