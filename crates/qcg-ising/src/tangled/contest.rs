//! Matches between agents.

use qcg_core::Meter;
use qcg_games::tangled::{State, Tangled};
use rand::Rng;

use super::{Adjudicator, Agent, Record};
use crate::{Error, error::count, parallel};

/// A series of games in which the agents take turns at each seat.
///
/// ```
/// use qcg_ising::tangled::{Adjudicator, Board, Match, PerfectAgent, RandomAgent};
/// use qcg_ising::{Exact, Limits, Meter};
///
/// let (game, meter) = (Board::Diamond.game(), Meter::new(&Limits::new()));
/// let adjudicator = Adjudicator::new(Exact::new());
/// let series = Match::new().games(10)?.seed(1);
/// let records = series.run(&game, &game.start(), &[&PerfectAgent, &RandomAgent], &adjudicator, &meter)?;
/// assert!(records.iter().all(|record| record.winner() != Some(1)));
/// # Ok::<(), qcg_ising::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Match {
    games: usize,
    seed: u64,
    threads: usize,
}

impl Default for Match {
    fn default() -> Self {
        Match {
            games: 100,
            seed: 0,
            threads: 1,
        }
    }
}

impl Match {
    /// 100 games with seed 0, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of games.
    pub fn games(self, games: usize) -> Result<Self, Error> {
        let games = count("games", games)?;
        Ok(Match { games, ..self })
    }

    /// The seed of the agents' random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Match { seed, ..self }
    }

    /// The most games to play at once. It does not change the records.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Match { threads, ..self }
    }

    /// Plays the games from `start`, with one agent for each player. The first agent is red in the
    /// first game, the second in the next, and so on. An agent's illegal action is an error.
    pub fn run(
        &self,
        game: &Tangled,
        start: &State,
        agents: &[&dyn Agent],
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<Vec<Record>, Error> {
        let players = game.players();
        if agents.len() != players {
            let agents = agents.len();
            return Err(Error::Agents { players, agents });
        }
        adjudicator.check(game, start)?;
        meter.reserve(self.games.saturating_mul(512 + 32 * start.entries().len()))?;
        parallel::map(self.games, self.threads, meter, |round, meter| {
            let mut random = parallel::stream(self.seed, round);
            let seats: Vec<usize> = (0..players).map(|seat| (round + seat) % players).collect();
            let (mut state, mut actions) = (start.clone(), Vec::new());
            while let Some(mover) = game.mover(&state) {
                meter.tick(state.entries().len())?;
                let agent = agents[seats[mover.index()]];
                let action = agent.choose(game, &state, adjudicator, random.next_u64(), meter)?;
                game.play(&mut state, action)?;
                actions.push(action);
            }
            Ok(Record {
                adjudication: adjudicator.adjudicate(game, &state, meter)?,
                seats,
                actions,
                state,
            })
        })
    }
}
