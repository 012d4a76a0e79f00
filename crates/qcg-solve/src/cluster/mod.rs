//! One search on many machines. Whoever uses this carries the bytes, and chooses when and where a job runs.
//!
//! Each *seat* is a [`Search`](crate::Search) of its own. A *job* has the news that its seat has not heard, and some tasks
//! to search for a slice of states. The *report* has the costly facts that were found, and the line on
//! which the search paused, with the moves that each state there has yet to try. The [`Driver`] makes
//! the next jobs of those moves.
//!
//! The driver only steers. Every answer is worked out by one seat's engine from true facts, so a job that
//! is lost or needless costs only time.

mod driver;
mod message;
mod seat;
#[cfg(test)]
mod tests;
mod tree;

pub use driver::Driver;
pub use seat::{Done, Seat};

/// The bytes are no job or report of this release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the driver and its workers must have the same version of qcg")]
pub struct Unreadable;
