//! Questions to a solved board.

use std::{fmt, sync::Arc};

use qcg_core::Meter;
use qcg_games::tangled::{Seat, State, Tangled};

use super::plan::{Plan, SEATS};
use crate::{
    Error,
    tangled::{Adjudicator, Record, Solution, Verdict, adjudicator::Settings, solve},
};

impl Adjudicator {
    /// The board that was last solved or loaded with this adjudicator, if it holds `state`.
    pub fn solved_board(&self, game: &Tangled, state: &State) -> Option<Arc<SolvedBoard>> {
        let board = self.remembered()?.downcast::<SolvedBoard>().ok();
        board.filter(|board| board.holds(game, state))
    }
}

/// The minimax score of a start and of every state that can follow it.
///
/// [`Backward::solve`](super::Backward::solve) makes one, and [`load`](Self::load) reads one. Its
/// methods take the adjudicator that it was solved with, or one with the same settings.
pub struct SolvedBoard {
    pub(super) game: Tangled,
    pub(super) start: State,
    pub(super) settings: Settings,
    pub(super) plan: Plan,
    /// States with fewer uncoloured edges are not kept.
    pub(super) lowest: usize,
    /// The first cell of each layer of each stage.
    pub(super) starts: Vec<Vec<u64>>,
    /// The sizes of the scores, if a cell is a signed rank among them in two bytes. If this is
    /// empty, a cell is a float.
    pub(super) ranked: Vec<f64>,
    pub(super) cells: Vec<u8>,
    pub(super) summary: Summary,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub(super) endings: u64,
    pub(super) close: u64,
    /// The most that any ending's score may be off.
    pub(super) margin: f64,
    /// Whether the close endings could change the verdict at the start.
    pub(super) doubtful: bool,
}

/// How one agent's moves compare with perfect play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mistakes {
    /// The moves that it made.
    pub moves: u64,
    /// Those that turned a win into a draw or a loss, or a draw into a loss.
    pub mistakes: u64,
    /// The games in which it made such a move.
    pub games: u64,
    /// How much of the minimax score all of its moves gave away.
    pub score_lost: f64,
}

/// States that play cannot reach have a rank past the end.
pub(super) fn unrank(ranked: &[f64], rank: i16) -> f64 {
    let size = ranked.get(usize::from(rank.unsigned_abs()));
    size.unwrap_or(&f64::INFINITY) * f64::from(rank.signum())
}

impl SolvedBoard {
    /// The state that it was solved from.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Whether `state` is on this board and has all the claims and colours of the start.
    pub fn holds(&self, game: &Tangled, state: &State) -> bool {
        let mut entries = self.start.entries().iter().zip(state.entries());
        *game == self.game && game.fits(state) && entries.all(|(&a, &b)| a == 0 || a == b)
    }

    /// The states that were computed. The others are their images under automorphisms.
    pub fn states(&self) -> u64 {
        self.plan.states()
    }

    /// The finished games that can follow the start.
    pub fn endings(&self) -> u64 {
        self.summary.endings
    }

    /// How many of them are [too close to call](crate::tangled::Adjudication::too_close).
    pub fn close_endings(&self) -> u64 {
        self.summary.close
    }

    /// Whether the verdict at the start changes between calling every close ending in red's favour
    /// and calling it in blue's.
    pub fn depends_on_close_endings(&self) -> bool {
        self.summary.doubtful
    }

    fn check(&self, state: &State, adjudicator: &Adjudicator) -> Result<(), Error> {
        let fits = self.holds(&self.game, state) && self.settings == adjudicator.settings();
        fits.then_some(()).ok_or(Error::NotSolved)
    }

    /// The score of a state that is kept.
    fn look_up(&self, state: &State) -> f64 {
        let ((stage, place), layer) = (self.plan.locate(state), state.uncoloured());
        let cell = self.starts[stage][layer] as usize + place;
        let worth = match self.ranked[..] {
            [] => f64::from_le_bytes(self.cells.as_chunks().0[cell]),
            _ => unrank(
                &self.ranked,
                i16::from_le_bytes(self.cells.as_chunks().0[cell]),
            ),
        };
        [worth, -worth][self.plan.mover(&self.plan.stages[stage], layer)] + 0.0
    }

    /// The final score when red maximises it and blue minimises it.
    pub fn score(
        &self,
        state: &State,
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<f64, Error> {
        self.check(state, adjudicator)?;
        if state.uncoloured() < self.lowest {
            return Ok(solve(&self.game, state, adjudicator, meter)?.score);
        }
        Ok(self.look_up(state))
    }

    /// The score, its verdict and the lowest-numbered best action.
    pub fn solution(
        &self,
        state: &State,
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<Solution, Error> {
        self.check(state, adjudicator)?;
        if self.lowest > 0 && state.uncoloured() <= self.lowest || self.game.is_over(state) {
            return solve(&self.game, state, adjudicator, meter);
        }
        let red_moves = self.game.mover(state) == Some(Seat::RED);
        let (mut action, mut best, mut states) = (None, f64::NEG_INFINITY, 1);
        let mut next = state.clone();
        for each in self.game.actions(state) {
            self.game.play_unchecked(&mut next, each);
            let worth = self.look_up(&next) * if red_moves { 1.0 } else { -1.0 };
            self.game.undo_unchecked(&mut next, each);
            states += 1;
            if worth > best {
                (action, best) = (Some(each), worth);
            }
        }
        let score = self.look_up(state);
        Ok(Solution {
            score,
            verdict: adjudicator.verdict(score, SEATS),
            action,
            too_close: match *state == self.start {
                true => self.summary.doubtful,
                false => adjudicator.is_close(score, self.summary.margin),
            },
            states,
        })
    }

    /// Judges every move in the `records` of a match that was played from `start`. The result has
    /// the agents in the order in which the match listed them.
    pub fn mistakes(
        &self,
        start: &State,
        records: &[Record],
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<[Mistakes; 2], Error> {
        let result = |score| match adjudicator.verdict(score, SEATS) {
            Verdict::Win(seat) => [1.0, -1.0][seat.index()],
            Verdict::Draw => 0.0,
        };
        let (mut agents, first) = (
            [Mistakes::default(); 2],
            self.score(start, adjudicator, meter)?,
        );
        for record in records {
            meter.tick(record.actions.len())?;
            let (mut state, mut before, earlier) = (start.clone(), first, agents);
            for &action in &record.actions {
                let seat = self.game.mover(&state).map_or(0, Seat::index);
                self.game.play(&mut state, action)?;
                let (after, sign) = (self.score(&state, adjudicator, meter)?, [1.0, -1.0][seat]);
                let agent = record.seats.get(seat).and_then(|&it| agents.get_mut(it));
                let agent = agent.ok_or(Error::WrongGame)?;
                agent.moves += 1;
                agent.mistakes += u64::from(sign * (result(before) - result(after)) > 0.0);
                agent.score_lost += (sign * (before - after)).max(0.0);
                before = after;
            }
            for (agent, earlier) in agents.iter_mut().zip(earlier) {
                agent.games += u64::from(agent.mistakes > earlier.mistakes);
            }
        }
        Ok(agents)
    }
}

impl fmt::Debug for SolvedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolvedBoard")
            .field("game", &self.game)
            .field("start", &self.start)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
