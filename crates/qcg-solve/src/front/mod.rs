//! The typed front of the solvers. It resolves a game, and turns positions and moves to and from its
//! own types. Nothing below it is compiled for those types.

mod bound;
pub mod checkpoint;
pub mod period;
pub(crate) mod search;
mod solve;
pub mod values;
