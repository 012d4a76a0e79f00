//! The settings of a simulation.

use qcg_core::{Limits, Meter, Ruleset, SolveError, resolved::resolve};
use qcg_games::subtraction_matrix::SubtractionMatrix;

use super::{Algorithm, Backend, GroverError, Run, graph, matrix, schedule::Plan};
use crate::{Query, Solution, question::Mode};

#[derive(Clone, Copy, Debug, Default)]
enum Effort {
    #[default]
    Paper,
    Error(f64),
    Repeats(u32),
}

/// Settings for solving a game while counting queries. See the [module](super) for an example.
///
/// By default: the paper's algorithm and repetitions, the rotation back end, seed 0, one thread.
#[derive(Clone, Debug, Default)]
pub struct Grover {
    pub(super) algorithm: Algorithm,
    pub(super) backend: Backend,
    effort: Effort,
    pub(super) seed: u64,
    pub(super) threads: usize,
    pub(super) limits: Limits,
}

impl Grover {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Grover { algorithm, ..self }
    }

    /// Chooses the back end.
    #[must_use]
    pub fn backend(self, backend: Backend) -> Self {
        Grover { backend, ..self }
    }

    /// Repeats searches until the chance that any position comes out wrong is at most `allowed`.
    /// The default is 1/n for n positions, which takes the paper's ⌈2 log₂ n⌉ repetitions.
    pub fn error(self, allowed: f64) -> Result<Self, GroverError> {
        if !(allowed > 0.0 && allowed <= 1.0) {
            return Err(GroverError::ErrorAllowed(allowed));
        }
        let effort = Effort::Error(allowed);
        Ok(Grover { effort, ..self })
    }

    /// Fixes the repetitions, in place of an [`error`](Self::error). [`Algorithm::Paper`] makes
    /// this many searches of a row, and at least one. The other quantum algorithms add this many
    /// rounds to their one search.
    #[must_use]
    pub fn repeats(self, repeats: u32) -> Self {
        let effort = Effort::Repeats(repeats);
        Grover { effort, ..self }
    }

    /// Seeds the algorithm's random choices and the measurements.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Grover { seed, ..self }
    }

    /// Lets large state vectors and experiments use this many threads. The results stay the same.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Grover { threads, ..self }
    }

    /// Sets the limits of each call.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Grover { limits, ..self }
    }

    /// Solves a matrix game. A query reads one bit of the matrix, or a superposition of the bits
    /// of one row. With the rotation back end this takes O(n²) steps and O(n) memory.
    pub fn run(&self, game: &SubtractionMatrix) -> Result<Run, GroverError> {
        matrix::run(self, game, &Meter::new(&self.limits))
    }

    /// Answers `query` about any game with finitely many positions and no cycle, by
    /// [`Algorithm::Paper`] or [`Algorithm::GroverRow`].
    ///
    /// The simulator first lists every position that can be reached, with its moves. A query then
    /// looks up where one move leads, so a position with d moves takes O(√d log n) of them.
    pub fn solve<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        query: Query,
    ) -> Result<Solution<R::Move>, GroverError> {
        if !matches!(self.algorithm, Algorithm::Paper | Algorithm::GroverRow) {
            let reason = format!("{} solves only games given by a matrix", self.algorithm);
            return Err(SolveError::unsupported("grover", reason).into());
        }
        let (mode, view) = (
            Mode::of(game.is_impartial(), game.is_misere(), query)?,
            resolve(game),
        );
        let (start, meter) = (&(view.position)(position), &Meter::new(&self.limits));
        let solution = graph::solve(self, &view.game, start, query, mode, meter)?;
        Ok(solution.map(&|it| (view.label)(position, it)))
    }

    /// How hard to search in a game with this many `positions`, where the answer is right unless
    /// one of so many `searches` misses.
    pub(super) fn plan(&self, positions: usize, searches: usize) -> Plan {
        let log2 = |count: usize| (count.max(1) as f64).log2();
        let whole = self.algorithm == Algorithm::Paper;
        match self.effort {
            Effort::Paper => Plan::with_certainty(whole, log2(searches) + log2(positions)),
            Effort::Error(allowed) => Plan::with_certainty(whole, log2(searches) - allowed.log2()),
            Effort::Repeats(repeats) => Plan::with_repeats(whole, repeats),
        }
    }
}
