#![doc = include_str!("../README.md")]

mod classical;
mod engine;
mod fast;
mod glance;
mod lift;
mod literal;
mod log;
mod memoised;
mod mex;
mod numbering;
mod open_sites;
mod oracle;
mod prove;
mod query;
mod question;
mod root;
mod search;
mod session;
mod solve;
mod solver;
mod sum;

pub mod agent;
pub mod checkpoint;
#[cfg(feature = "grover")]
pub mod grover;
pub mod laws;
pub mod matching;
pub mod period;
pub mod polyspace;
pub mod quantumness;
pub mod values;

pub use engine::{Engine, ParseEngineError};
pub use fast::Kernel;
pub use lift::Lift;
pub use query::{Query, Solution};
pub use search::Search;
pub use solver::Solver;
