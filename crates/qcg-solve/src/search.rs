//! A search that is kept between questions.

use std::fmt;

use qcg_core::{
    Limit, Meter, Player, Ruleset, SolveError, Stats,
    proof::Proof,
    value::{Value, Values},
};

use crate::{
    Query, Solution, Solver,
    log::Log,
    prove::prove,
    session::{Call, Session, Tables},
};

/// A game, with everything that has been worked out about it so far.
///
/// Use it in place of [`Solver::solve`] when you ask several questions about one game, as in play,
/// or when a search may reach a limit and you want to go on with it later.
///
/// ```
/// use qcg_core::{Limits, Quantum};
/// use qcg_games::{Heaps, Nim};
/// use qcg_solve::{Query, Search, Solver};
///
/// let mut search = Search::new(Quantum::new(Nim));
/// let start = search.game().start(Heaps::from([7, 7]));
/// let hurried = Solver::new().limits(Limits::new().states(200));
/// assert!(search.solve(&hurried, &start, Query::new().nimber()).is_err());
///
/// // Each call goes on from what the earlier ones settled.
/// let solution = loop {
///     if let Ok(solution) = search.solve(&hurried, &start, Query::new().nimber()) {
///         break solution;
///     }
/// };
/// assert_eq!(solution.nimber().map(|nimber| nimber.get()), Some(2));
///
/// // What has been settled needs no more search.
/// assert_eq!(search.solve(&hurried, &start, Query::new().nimber())?.stats().states(), 0);
/// # Ok::<(), qcg_core::SolveError>(())
/// ```
///
/// Any position of the game may be asked about. One that the tables cannot represent gets new
/// tables, and the oldest are then dropped. Outcomes and nimbers have separate tables.
///
/// The polynomial-space, matching and Grover engines keep nothing. A part of a sum keeps its tables
/// if it is a classical heap game, a placement game, a lifted game of claiming cells or quantum Nim
/// on two heaps; any other part is searched afresh in each call.
///
/// A search is `Send` if the game, its positions and its moves are.
pub struct Search<R: Ruleset> {
    pub(crate) game: R,
    values: Values,
    /// Taken out during a call, so that a panic in the ruleset leaves none half changed.
    pub(crate) tables: Option<Tables<R::Position, R::Move>>,
    /// The position at which the last call ran out of memory.
    pub(crate) too_large: Option<R::Position>,
    /// What has been saved or restored.
    pub(crate) log: Option<Log>,
}

impl<R: Ruleset> Search<R> {
    /// A search of `game` that knows nothing yet.
    pub fn new(game: R) -> Self {
        Search {
            game,
            values: Values::new(),
            tables: None,
            too_large: None,
            log: None,
        }
    }

    /// The game.
    pub fn game(&self) -> &R {
        &self.game
    }

    /// Like [`Solver::solve`], with the engine, threads and limits of `solver`. The limits and the
    /// [`stats`](Solution::stats) are those of this call alone.
    ///
    /// After [`SolveError::Unknown`], asking again goes on from the positions that were settled.
    /// If memory ran out and the next question is about another position, the tables are dropped
    /// to make room for it.
    pub fn solve(
        &mut self,
        solver: &Solver,
        position: &R::Position,
        query: Query,
    ) -> Result<Solution<R::Move>, SolveError> {
        self.ask(solver, position, |session, call| {
            session.solve(call, position, &[], query)
        })
    }

    /// Whether `player`, moving first, wins `position`, and the work that it took. In a partizan
    /// game this can cost far less than the outcome, which has each player begin.
    pub fn wins(
        &mut self,
        solver: &Solver,
        position: &R::Position,
        player: Player,
    ) -> Result<(bool, Stats), SolveError> {
        let query = Query {
            only: Some(player),
            ..Query::new()
        };
        let solution = self.solve(solver, position, query)?;
        Ok((solution.outcome().winner(player) == player, solution.stats))
    }

    /// Like [`Solver::solve_with_value`]. The value belongs to [`values`](Self::values).
    pub fn solve_with_value(
        &mut self,
        solver: &Solver,
        position: &R::Position,
        query: Query,
    ) -> Result<(Solution<R::Move>, Value), SolveError> {
        self.ask(solver, position, |session, call| {
            session.solve_with_value(call, position, query)
        })
    }

    /// Like [`Solver::prove`]. What earlier questions have settled makes it quicker.
    pub fn prove(
        &mut self,
        solver: &Solver,
        position: &R::Position,
        query: Query,
    ) -> Result<Proof<R::Move>, SolveError> {
        self.ask(solver, position, |session, call| {
            prove(session, call, position, query)
        })
    }

    /// The store in which this search's values can be printed, added and compared. The tables
    /// refer to it, so call [`clear`](Self::clear) if you replace it.
    pub fn values(&mut self) -> &mut Values {
        &mut self.values
    }

    /// Frees the tables. The values found so far stay valid.
    pub fn clear(&mut self) {
        self.tables = None;
    }

    fn ask<T>(
        &mut self,
        solver: &Solver,
        position: &R::Position,
        ask: impl FnOnce(&mut Session<'_, R>, &mut Call<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.ask_within(solver, &Meter::new(&solver.limits), position, ask)
    }

    pub(crate) fn ask_within<T>(
        &mut self,
        solver: &Solver,
        meter: &Meter,
        position: &R::Position,
        ask: impl FnOnce(&mut Session<'_, R>, &mut Call<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        if self.too_large.take().is_some_and(|last| last != *position) {
            self.clear();
        }
        let tables = self
            .tables
            .take()
            .unwrap_or_else(|| Tables::new(&self.game));
        let mut session = Session::resume(&self.game, tables);
        let answer = ask(
            &mut session,
            &mut Call::new(solver, meter, &mut self.values),
        );
        self.tables = Some(session.into_tables());
        if let Err(SolveError::Unknown {
            limit: Limit::Memory,
            ..
        }) = answer
        {
            self.too_large = Some(position.clone());
        }
        answer
    }
}

impl<R: Ruleset + fmt::Debug> fmt::Debug for Search<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
