//! The settings of a search.

use qcg_core::{Kernel, Limits, Vectors};

use super::tuning::{Tuning, WhenFull};
use crate::Engine;

/// Solves positions of any [`Ruleset`](qcg_core::Ruleset), classical or quantum.
///
/// A solver is only settings, and is cheap to make. Each call has the full [`Limits`] to itself,
/// and gives [`SolveError::Unknown`](qcg_core::SolveError::Unknown) on reaching one.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) tuning: Tuning,
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
}

impl Solver {
    /// The fastest sound engine, on one thread, under the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Solver { engine, ..self }
    }

    /// Lets long searches use up to this many threads. The answers stay the same.
    ///
    /// A ruleset need not be `Sync`, so the `lazy` method, which calls it all the time, uses threads only
    /// if the classical game is an [`AnyRuleset`](qcg_core::AnyRuleset).
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.tuning.threads = threads;
        self
    }

    /// Chooses what the fast engine does when its table reaches the memory limit. By default the
    /// answer is "unknown". If `forget` is true, the table drops the entries that
    /// were cheapest to find, and the search goes on more slowly. The answers stay the same.
    ///
    /// A search that forgets may go on for a very long time, so give it a time limit. It can still
    /// run out of memory for what is not in the table, such as the positions of the classical game.
    #[must_use]
    pub fn forget_when_full(mut self, forget: bool) -> Self {
        self.tuning.when_full = match forget {
            true => WhenFull::Forget {
                most_bytes: usize::MAX,
            },
            false => WhenFull::GiveUp,
        };
        self
    }

    /// Uses `kernel` for the fast engine's inner loops, for a test or a benchmark. If it is not
    /// [available](Kernel::available), the best one that is takes its place.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.tuning.vectors = Vectors::up_to(kernel);
        self
    }

    /// Sets the limits of each call.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Solver { limits, ..self }
    }

    /// Seeds the engines that make random choices. The exact engines make none.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Solver { seed, ..self }
    }

    /// The engine, the threads, the seed and the limits.
    #[doc(hidden)]
    pub fn settings(&self) -> (Engine, usize, u64, &Limits) {
        (self.engine, self.tuning.threads, self.seed, &self.limits)
    }
}
