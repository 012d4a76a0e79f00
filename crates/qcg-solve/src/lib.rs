//! Exact solvers.

mod engine;
mod fast;
mod literal;
mod mex;
mod oracle;
mod query;
mod root;
mod solver;

pub use engine::{Engine, ParseEngineError};
pub use query::{Query, Solution};
pub use solver::Solver;
