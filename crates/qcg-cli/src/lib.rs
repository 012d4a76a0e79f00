#![doc = include_str!("../README.md")]
// Some of the shared helpers serve only the optional commands.
#![cfg_attr(
    not(all(feature = "grover", feature = "reductions", feature = "tangled")),
    allow(dead_code)
)]

mod answer;
mod commands;
mod error;
mod input;
mod instance;
mod output;
mod progress;
mod registry;
mod search;
mod signals;

#[doc(hidden)]
#[cfg(feature = "built-in")]
pub use commands::main;
pub use commands::run;

/// The entry point of a fuzz target.
#[doc(hidden)]
pub mod fuzz {
    use crate::input::Input;

    /// The lines of a file that are neither blank nor comments. One that cannot be decoded, or
    /// has more than `longest` bytes, is `None`.
    pub fn lines(bytes: &[u8], longest: usize) -> Vec<Option<Vec<u8>>> {
        let mut lines = Vec::new();
        let reader = Box::new(std::io::Cursor::new(bytes.to_vec()));
        if let Ok(mut input) = Input::new("<text>".into(), reader, None, longest) {
            while let Ok(true) = input.advance() {
                lines.push(input.line().ok().map(<[u8]>::to_vec));
            }
        }
        lines
    }
}
