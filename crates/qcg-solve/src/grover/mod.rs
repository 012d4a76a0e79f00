//! A simulation of Khadiev and Kravchenko's quantum algorithm for games ("On the complexity of
//! solving Subtraction games", Algorithm 1), and the classical algorithms that it competes with.
//!
//! Positions are solved from the end of the game backwards. A position wins if Grover search finds
//! a move from it to one that loses. For a matrix with n rows that takes O(n^1.5 log n) queries
//! and errs with probability at most 1/n; the classical algorithms take up to Θ(n²).
//!
//! ```
//! use qcg_games::subtraction_matrix::{Family, SubtractionMatrix};
//! use qcg_solve::grover::{Algorithm, Grover};
//!
//! let game = SubtractionMatrix::generate(Family::Hard, 1024, 7)?;
//! let quantum = Grover::new().algorithm(Algorithm::GroverLosers).run(&game)?;
//! let classical = Grover::new().algorithm(Algorithm::LosingColumns).run(&game)?;
//! assert!(quantum.is_probabilistic() && quantum.error_bound() <= 1.0 / 1024.0);
//! assert_eq!(quantum.outcome(), classical.outcome());
//! assert!(quantum.queries() < classical.queries());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This is for counting queries, not for speed: to simulate one query in superposition, the
//! simulator must read every bit that the query could touch.
//!
//! | To | Use |
//! |---|---|
//! | solve a matrix game | [`Grover::run`] |
//! | solve any finite acyclic ruleset | [`Grover::solve`], or [`Engine::Grover`](crate::Engine::Grover) |
//! | measure how the queries grow | [`Experiment`] |
//! | study or export one search | [`Search`], [`StateVector`] |

mod algorithm;
mod circuit;
mod experiment;
mod graph;
mod matrix;
mod oracle;
mod schedule;
mod search;
mod settings;
mod state_vector;
#[cfg(test)]
mod tests;

use qcg_core::{Limit, Meter, SolveError, resolved::Resolved};

pub use algorithm::{Algorithm, Backend, ParseNameError};
pub use experiment::{Experiment, Sample, exponent};
pub use matrix::Run;
pub use search::{MAX_ITEMS, Search};
pub use settings::Grover;
pub use state_vector::StateVector;

use crate::{
    Query, Solution,
    question::{Mode, Move, Position},
};

/// Why a simulation gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GroverError {
    /// A limit was reached, or the game or the question is not covered.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// An experiment's games cannot be made.
    #[error(transparent)]
    Matrix(#[from] qcg_games::subtraction_matrix::MatrixError),
    /// A state vector does not fit in the memory limit.
    #[error(
        "a state vector of {amplitudes} amplitudes needs {} MB, which is beyond the memory limit; \
         the rotation back end needs none",
        amplitudes.div_ceil(1 << 17)
    )]
    #[non_exhaustive]
    StateVector {
        /// Its length.
        amplitudes: usize,
    },
    /// The error allowed is not a probability that can be met.
    #[error("the error allowed must be above 0 and at most 1, not {0}")]
    ErrorAllowed(f64),
    /// A search has no items, or more than [`MAX_ITEMS`].
    #[error("a search needs from 1 to {MAX_ITEMS} items, not {0}")]
    Items(usize),
    /// A marked item is not among the items.
    #[error("item {item} cannot be marked: the items are 0 to {}", items - 1)]
    #[non_exhaustive]
    Mark {
        /// The item.
        item: usize,
        /// The number of items.
        items: usize,
    },
}

/// Turns a limit into the error that reports it with the work done.
fn within<T>(meter: &Meter, result: Result<T, Limit>) -> Result<T, GroverError> {
    result.map_err(|limit| meter.unknown(limit).into())
}

pub(crate) fn answer<'g>(
    game: &Resolved<'g>,
    start: &Position<'g>,
    (query, mode): (Query, Mode),
    seed: u64,
    meter: &Meter,
) -> Result<Solution<Move<'g>>, SolveError> {
    graph::solve(&Grover::new().seed(seed), game, start, query, mode, meter).map_err(|error| {
        match error {
            GroverError::Solve(error) => error,
            other => SolveError::unsupported("grover", other.to_string()),
        }
    })
}
