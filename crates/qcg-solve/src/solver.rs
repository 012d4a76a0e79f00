//! The one entry point.

use qcg_core::{Decider, Impartial, Limits, Meter, Nimber, Outcome, Player, Ruleset, SolveError};
use typed_arena::Arena;

use crate::{
    Engine, Query, Solution,
    fast::{self, Tuning},
    literal::Literal,
    oracle::{Halt, Mode},
    root::{Root, refuse_oversized},
};

/// Solves positions of any [`Ruleset`], classical or quantum.
///
/// A solver is only settings, and is cheap to make. Each call has the full [`Limits`] to itself,
/// and gives [`SolveError::Unknown`] on reaching one.
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    pub(crate) tuning: Tuning,
    limits: Limits,
    seed: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Solver {
            engine: Engine::Auto,
            tuning: Tuning::default(),
            limits: Limits::new(),
            seed: 0,
        }
    }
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
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Solver {
            tuning: Tuning { threads, ..self.tuning },
            ..self
        }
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

    /// Who wins `position`.
    pub fn outcome<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
    ) -> Result<Outcome, SolveError> {
        Ok(self.solve(game, position, Query::new())?.outcome())
    }

    /// The nimber of `position`. Misère play and per-player budgets give [`SolveError::NoNimber`].
    pub fn nimber<R: Ruleset<Kind = Impartial>>(
        &self,
        game: &R,
        position: &R::Position,
    ) -> Result<Nimber, SolveError> {
        self.try_nimber(game, position)
    }

    /// Answers `query` about `position`.
    pub fn solve<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        query: Query,
    ) -> Result<Solution<R::Move>, SolveError> {
        self.run(game, std::slice::from_ref(position), query, |root| {
            root.answer(position, query)
        })
    }

    /// Sets up an engine for the play from `starts`, and hands it to `ask`.
    fn run<R: Ruleset, T>(
        &self,
        game: &R,
        starts: &[R::Position],
        query: Query,
        ask: impl FnOnce(&mut Root<'_, R>) -> Result<T, Halt>,
    ) -> Result<T, SolveError> {
        let mode = match (query.nimber, game.is_misere()) {
            (true, false) if game.is_impartial() => Mode::Nimber,
            (true, _) => return Err(SolveError::NoNimber),
            (false, false) => Mode::Normal,
            (false, true) => Mode::Misere,
        };
        let meter = &Meter::new(&self.limits);
        let positions = Arena::with_capacity(0);
        let search = || {
            starts
                .iter()
                .try_for_each(|start| refuse_oversized(game, start))?;
            let fast = match self.engine {
                Engine::Auto => fast::oracle(game, starts, mode, self.tuning, meter)?,
                Engine::Literal => None,
            };
            let mut oracle =
                fast.unwrap_or_else(|| Box::new(Literal::new(game, mode, meter, &positions)));
            ask(&mut Root {
                game,
                mode,
                meter,
                oracle: &mut *oracle,
            })
        };
        search().map_err(|halt| halt.into_error(meter))
    }
}

impl Decider for Solver {
    fn wins<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        player: Player,
    ) -> Result<bool, SolveError> {
        self.run(game, std::slice::from_ref(position), Query::new(), |root| {
            Ok(root.oracle.value(position, player)? != 0)
        })
    }

    fn try_nimber<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
    ) -> Result<Nimber, SolveError> {
        self.solve(game, position, Query::new().nimber())?
            .nimber()
            .ok_or(SolveError::NoNimber)
    }
}
