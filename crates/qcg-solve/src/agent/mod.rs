//! A player for any [`Ruleset`]: exact where time allows, and Monte Carlo tree search elsewhere.
//!
//! ```
//! use std::time::Duration;
//!
//! use qcg_core::{Player, Quantum, Ruleset};
//! use qcg_games::Hex;
//! use qcg_solve::agent::{Agent, Basis};
//!
//! let game = Quantum::new(Hex::new(7, 7)?);
//! let start = game.start(game.base().start());
//! let agent = Agent::new().time(Duration::from_secs(1)).playouts(50);
//! let choice = agent.choose(&game, &start, Player::Left)?.expect("Left can move");
//! assert!(matches!(choice.basis(), Basis::Estimate { .. }));
//! assert!(game.apply(&start, Player::Left, choice.chosen()).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod tree;
mod world;

use std::time::Duration;

use chacha20::ChaCha8Rng;
use qcg_core::{
    Limit, Limits, Meter, Player, Quantum, Ruleset, SolveError,
    resolved::{Resolved, resolve},
};
use rand::SeedableRng;

use self::world::Sampled;
use crate::{
    Query, Search, Solution, Solver,
    question::{Move, Position},
};

/// The playouts that look for the hardest defence of a position known to be lost.
const DEFENDING_PLAYOUTS: u64 = 300;

/// Chooses moves. An exact search gets the first half of its time, and tree search the rest.
///
/// The tree search is UCT (Kocsis and Szepesvári, "Bandit Based Monte-Carlo Planning") with random
/// playouts. In a lift it looks ahead on a random sample of the realizations, but the move that it
/// returns is legal in the whole position.
#[derive(Clone, Debug)]
pub struct Agent {
    solver: Solver,
    time: Duration,
    playouts: u64,
    exact: bool,
}

/// A move, and the reason for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice<M> {
    chosen: M,
    basis: Basis,
}

/// What an [`Agent`] knows about its move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Basis {
    /// An exact search shows that the move wins.
    Wins,
    /// An exact search shows that every move loses.
    Loses,
    /// Tree search chose the move. This proves nothing.
    #[non_exhaustive]
    Estimate {
        /// The games played out.
        playouts: u64,
        /// The share of those after this move that the mover won.
        win_rate: f64,
    },
}

impl<M> Choice<M> {
    /// The move.
    pub fn chosen(&self) -> &M {
        &self.chosen
    }

    /// The reason for it.
    pub fn basis(&self) -> Basis {
        self.basis
    }
}

impl Default for Agent {
    fn default() -> Self {
        Agent {
            solver: Solver::new(),
            time: Duration::from_secs(2),
            playouts: u64::MAX,
            exact: true,
        }
    }
}

impl Agent {
    /// An agent that takes two seconds for a move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the engine, threads, seed and limits from `solver`. The agent keeps its own time limit.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Agent { solver, ..self }
    }

    /// Sets the time for one move.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Agent { time, ..self }
    }

    /// Ends a tree search after this many playouts. If that comes before the time limit, one seed
    /// always gives one move.
    #[must_use]
    pub fn playouts(self, playouts: u64) -> Self {
        Agent { playouts, ..self }
    }

    /// Skips the exact search, and gives all the time to tree search.
    #[must_use]
    pub fn tree_search_only(self) -> Self {
        Agent {
            exact: false,
            ..self
        }
    }

    /// A legal move of `player`, or `None` if there is none. It is [`SolveError::Unknown`] only if
    /// a limit comes before any move has been found.
    pub fn choose<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        player: Player,
    ) -> Result<Option<Choice<R::Move>>, SolveError> {
        let exact = &mut |solver: &Solver, query| solver.solve(game, position, query);
        let settled = self.settle(exact, player)?;
        self.finish(game, position, player, settled)
    }

    /// Like [`choose`](Self::choose), but the exact search goes on from what `search` already knows.
    /// Use it through a whole game, so that no move repeats the work of those before it.
    pub fn choose_in<R: Ruleset>(
        &self,
        search: &mut Search<R>,
        position: &R::Position,
        player: Player,
    ) -> Result<Option<Choice<R::Move>>, SolveError> {
        let exact = &mut |solver: &Solver, query| search.solve(solver, position, query);
        let settled = self.settle(exact, player)?;
        self.finish(search.game(), position, player, settled)
    }

    /// Gives `exact` the first half of the time.
    fn settle<M: Clone>(
        &self,
        exact: Exact<'_, M>,
        player: Player,
    ) -> Result<Settled<M>, SolveError> {
        let clock = Meter::new(&Limits::new());
        let mut is_lost = false;
        if self.exact {
            let solver = self.solver.clone().limits(self.limits(self.time / 2));
            let query = Query::new().winning_move().only(player);
            match exact(&solver, query) {
                Ok(solution) if solution.is_probabilistic() => {
                    let reason = "an agent needs an exact engine";
                    return Err(SolveError::unsupported(solution.engine(), reason));
                }
                Ok(solution) => match solution.winning_move(player) {
                    Some(chosen) => return Ok(Settled::Wins(chosen.clone())),
                    None => is_lost = true,
                },
                Err(SolveError::Unknown {
                    limit: Limit::Time | Limit::Memory | Limit::States | Limit::Size,
                    ..
                }) => {}
                Err(other) => return Err(other),
            }
        }
        // Freeing a large table can overrun the first half.
        let time = (self.time.saturating_sub(clock.stats().elapsed())).max(self.time / 2);
        Ok(Settled::NoWin { is_lost, time })
    }

    fn limits(&self, time: Duration) -> Limits {
        self.solver.limits.clone().time(time)
    }

    /// The exact search's move if it has one, and otherwise that of the tree search.
    fn finish<R: Ruleset>(
        &self,
        game: &R,
        position: &R::Position,
        player: Player,
        settled: Settled<R::Move>,
    ) -> Result<Option<Choice<R::Move>>, SolveError> {
        let (is_lost, time) = match settled {
            Settled::NoWin { is_lost, time } => (is_lost, time),
            Settled::Wins(chosen) => {
                let basis = Basis::Wins;
                return Ok(Some(Choice { chosen, basis }));
            }
        };
        let playouts = match is_lost {
            true => self.playouts.min(DEFENDING_PLAYOUTS),
            false => self.playouts,
        };
        let (view, meter) = (resolve(game), &Meter::new(&self.limits(time)));
        let found = self.tree_search(
            &view.game,
            &(view.position)(position),
            player,
            playouts,
            meter,
        );
        Ok(
            (found.map_err(|limit| meter.unknown(limit))?).map(|(chosen, basis)| Choice {
                chosen: (view.label)(position, &chosen),
                basis: if is_lost { Basis::Loses } else { basis },
            }),
        )
    }

    fn tree_search<'g>(
        &self,
        game: &Resolved<'g>,
        position: &Position<'g>,
        player: Player,
        playouts: u64,
        meter: &Meter,
    ) -> Result<Option<(Move<'g>, Basis)>, Limit> {
        let (lift, random) = (
            Quantum::with_rules(&game.base, game.rules),
            ChaCha8Rng::seed_from_u64(self.solver.seed),
        );
        let mut world = Sampled::new(&lift, position, player, random, meter);
        let best = tree::search(&mut world, game.is_misere, playouts)?;
        Ok(best.map(|(node, basis)| (world.move_to(node), basis)))
    }
}

type Exact<'a, M> = &'a mut dyn FnMut(&Solver, Query) -> Result<Solution<M>, SolveError>;

/// What the exact search made of a position.
enum Settled<M> {
    Wins(M),
    /// It leaves `time` for the tree search.
    NoWin {
        is_lost: bool,
        time: Duration,
    },
}
