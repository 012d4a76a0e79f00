//! Solving every state of a board, from the endings back to the start.

mod board;
mod endings;
mod file;
mod pass;
mod plan;

use std::sync::{Arc, Mutex};

use hashbrown::{HashMap, HashSet};
use qcg_core::Meter;
use qcg_games::tangled::{State, Tangled, TangledError};
use rand::{RngExt, seq::IndexedRandom};

use self::{
    board::Summary,
    endings::{Ending, Endings, lock},
    pass::{Cell, Pass},
    plan::{MOST_EDGES, MOST_VERTICES, Plan, SEATS, Symmetry},
};
pub use self::{
    board::{Mistakes, SolvedBoard},
    file::FileError,
};
use super::{Adjudicator, Solution, Verdict, minimax::solve_within, solve};
use crate::{Error, parallel};

/// States with this many uncoloured edges are kept whatever they take, as they are slow to search.
const ALWAYS_KEPT: usize = 9;
/// The pass is quicker than alpha-beta from this many uncoloured edges. A claim counts as two.
const WORTHWHILE: usize = 10;
/// A pass over this many states takes no time to speak of.
const QUICK_STATES: u64 = 1 << 24;
/// Alpha-beta seldom finishes with more uncoloured edges.
const SEARCHABLE: usize = 12;
/// The positions that it may try there, in case the game is one-sided.
const SHORT_SEARCH: u64 = 1 << 17;

/// Solves every state of a board at once, from the endings back to the start.
///
/// Use it when you will ask about many states, or when more than about ten edges are uncoloured,
/// where it is far quicker than [`solve`]. It takes two players, a board of up to 20 edges and 64
/// vertices, and an adjudicator with no sampling noise. With n uncoloured edges the time is
/// proportional to 4<sup>n</sup> times the ways to claim the vertices, divided by the automorphisms.
///
/// ```
/// use qcg_ising::tangled::{Adjudicator, Backward, Board};
/// use qcg_ising::{Exact, Limits, Meter};
///
/// let (game, meter) = (Board::K3.game(), Meter::new(&Limits::new()));
/// let adjudicator = Adjudicator::new(Exact::new());
/// let board = Backward::new().solve(&game, &game.start(), &adjudicator, &meter)?;
/// let blunder = game.state(&[0, 0, 0, 2, 3, 0])?;
/// assert_eq!(board.score(&blunder, &adjudicator, &meter)?, 2.0 / 3.0);
/// # Ok::<(), qcg_ising::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backward {
    threads: usize,
    keep: u64,
}

impl Default for Backward {
    fn default() -> Self {
        Backward {
            threads: 1,
            keep: 150_000_000,
        }
    }
}

/// What a first look at the endings finds.
#[derive(Default)]
struct Survey {
    summary: Summary,
    /// The bits of each score's size, until there are too many to rank.
    sizes: HashSet<u64>,
}

impl Backward {
    /// One thread, and 150 MB of scores kept.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads to use. It changes no result.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Backward { threads, ..self }
    }

    /// The bytes of scores to keep. It changes no result.
    ///
    /// Most states are close to the end of the game, where a search finds the score again in a
    /// moment, so those are dropped first. States with 9 or more uncoloured edges are always kept.
    #[must_use]
    pub fn keep(self, bytes: u64) -> Self {
        Backward {
            keep: bytes,
            ..self
        }
    }

    /// Solves `start` and every state that can follow it.
    ///
    /// The adjudicator remembers the last board that was solved with it, for
    /// [`best_play`](Self::best_play) and [`PerfectAgent`](super::PerfectAgent). A board that would
    /// pass the memory limit gives [`Error::BoardTooLarge`] before the work starts.
    pub fn solve(
        &self,
        game: &Tangled,
        start: &State,
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<Arc<SolvedBoard>, Error> {
        let plan = plan(game, start, adjudicator, meter)?;
        let costly = adjudicator.sampler().is_costly();
        self.lowest_kept(&plan, if costly { 8 } else { 2 }, meter)?;
        let endings = Endings::new(game, start, adjudicator, &plan, self.threads);
        let Survey { mut summary, sizes } = survey(&plan, &endings, adjudicator, meter)?;
        let mut ranked = Vec::new();
        let (score, (lowest, cells)) = if costly || sizes.len() >= i16::MAX as usize {
            self.pass(&plan, &endings, &|ending| ending.score, meter)?
        } else {
            ranked.extend(sizes.into_iter().map(f64::from_bits));
            ranked.sort_by(f64::total_cmp);
            let ranks = ranked.iter().map(|size| size.to_bits()).zip(0..i16::MAX);
            let ranks = HashMap::<u64, i16>::from_iter(ranks);
            let rank = |it: &Ending| ranks[&it.score.abs().to_bits()] * it.score.signum() as i16;
            let (rank, kept) = self.pass(&plan, &endings, &rank, meter)?;
            (board::unrank(&ranked, rank), kept)
        };
        if adjudicator.is_close(score, summary.margin) {
            let [low, high] = [-1.0, 1.0].map(|lean| {
                let pass = Pass {
                    plan: &plan,
                    endings: &endings,
                    worth: &|it| match adjudicator.verdict(it.score + lean * it.margin, SEATS) {
                        Verdict::Win(seat) => [1i16, -1][seat.index()],
                        Verdict::Draw => 0,
                    },
                    threads: self.threads,
                    meter,
                };
                pass.run(&mut |_, _, _| {})
            });
            summary.doubtful = low? != high?;
        }
        let board = Arc::new(SolvedBoard {
            game: game.clone(),
            start: start.clone(),
            settings: adjudicator.settings(),
            starts: plan.kept(lowest).0,
            plan,
            lowest,
            ranked,
            cells,
            summary,
        });
        adjudicator.remember(board.clone());
        Ok(board)
    }

    /// The lowest layer to keep, if the pass fits in memory with cells of `width` bytes.
    fn lowest_kept(&self, plan: &Plan, width: u64, meter: &Meter) -> Result<usize, Error> {
        let highest = ALWAYS_KEPT.min(plan.open.len());
        let lowest = (0..highest).find(|&lowest| plan.kept(lowest).1 * width <= self.keep);
        let lowest = lowest.unwrap_or(highest);
        let working = plan.widest().iter().sum::<u64>() + plan.waiting(&plan.stages[0]);
        let bytes = (working + plan.kept(lowest).1) * width;
        if bytes >= 1 << 20 && (isize::try_from(bytes).is_err() || !meter.has_room(bytes)) {
            return Err(Error::BoardTooLarge { bytes });
        }
        Ok(lowest)
    }

    /// What the start is worth to red, the lowest layer kept, and the cells from there up.
    fn pass<T: Cell>(
        &self,
        plan: &Plan,
        endings: &Endings<'_>,
        worth: &(dyn Fn(&Ending) -> T + Sync),
        meter: &Meter,
    ) -> Result<(T, (usize, Vec<u8>)), Error> {
        let width = size_of::<T>();
        let lowest = self.lowest_kept(plan, width as u64, meter)?;
        let (starts, total) = plan.kept(lowest);
        let mut kept = vec![0; total as usize * width];
        let pass = Pass {
            plan,
            endings,
            worth,
            threads: self.threads,
            meter,
        };
        let value = pass.run(&mut |stage, layer, cells| {
            if layer >= lowest && plan.stages[stage].weight > 0 {
                let room = kept[starts[stage][layer] as usize * width..].chunks_exact_mut(width);
                room.zip(cells).for_each(|(bytes, cell)| cell.store(bytes));
            }
        })?;
        Ok((value, (lowest, kept)))
    }

    /// Whether [`solve`](Self::solve) takes this board and has only a few million states to compute.
    pub fn is_quick(game: &Tangled, start: &State, adjudicator: &Adjudicator) -> bool {
        let small = game.edges().len() <= SEARCHABLE;
        let plan = small.then(|| plan(game, start, adjudicator, &Meter::unlimited()));
        matches!(plan, Some(Ok(plan)) if plan.states() <= QUICK_STATES)
    }

    /// The result of best play, by the quickest way: from the board that the adjudicator remembers,
    /// by [`solve`](Self::solve), or by alpha-beta.
    ///
    /// If more than 12 edges are uncoloured and the pass would not fit in memory, alpha-beta has
    /// little hope. It gets a short try, and then the answer is [`Limit::Memory`](crate::Limit::Memory).
    pub fn best_play(
        &self,
        game: &Tangled,
        state: &State,
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<Solution, Error> {
        if let Some(board) = adjudicator.solved_board(game, state) {
            return board.solution(state, adjudicator, meter);
        }
        let (open, sampler) = (state.uncoloured(), adjudicator.sampler());
        let claims = SEATS.iter().filter(|&&it| state.vertex_of(it).is_none());
        if open + 2 * claims.count() < WORTHWHILE || !sampler.is_symmetric() {
            return solve(game, state, adjudicator, meter);
        }
        let hopeless = match self.solve(game, state, adjudicator, meter) {
            Ok(board) => {
                let solution = board.solution(state, adjudicator, meter)?;
                let states = board.states();
                return Ok(Solution { states, ..solution });
            }
            Err(Error::BoardTooLarge { .. }) => open > SEARCHABLE,
            Err(Error::NoBackwardPass(_)) => open > MOST_EDGES,
            Err(error) => return Err(error),
        };
        let most = match hopeless {
            true if sampler.is_costly() => 0,
            true => SHORT_SEARCH,
            false => u64::MAX,
        };
        solve_within(game, state, adjudicator, most, meter)
    }

    /// Positions to train an agent on, each with the result of best play.
    ///
    /// Each comes from random play, for a random number of moves that stops short of the end, so a
    /// position can come twice. The same seed gives the same list, and a longer list starts with it.
    pub fn examples(
        &self,
        game: &Tangled,
        start: &State,
        adjudicator: &Adjudicator,
        count: usize,
        seed: u64,
        meter: &Meter,
    ) -> Result<Vec<(State, Solution)>, Error> {
        let count = crate::error::count("positions", count)?;
        if game.is_over(start) {
            return Err(TangledError::Over.into());
        }
        meter.reserve(count.saturating_mul(384))?;
        let board = match adjudicator.solved_board(game, start) {
            Some(board) => board,
            None => self.solve(game, start, adjudicator, meter)?,
        };
        let claims = SEATS.iter().filter(|&&it| start.vertex_of(it).is_none());
        let moves = start.uncoloured() + claims.count();
        parallel::map(count, self.threads, meter, |example, meter| {
            meter.count_state()?;
            let (mut state, mut random) = (start.clone(), parallel::stream(seed, example));
            for _ in 0..random.random_range(0..moves) {
                let action = game.actions(&state).choose(&mut random).copied();
                game.play(&mut state, action.ok_or(TangledError::Over)?)?;
            }
            let solution = board.solution(&state, adjudicator, meter)?;
            Ok((state, solution))
        })
    }
}

fn plan(
    game: &Tangled,
    start: &State,
    adjudicator: &Adjudicator,
    meter: &Meter,
) -> Result<Plan, Error> {
    if game.players() != 2 {
        return Err(Error::NotTwoPlayers(game.players()));
    }
    adjudicator.check(game, start)?;
    if !adjudicator.sampler().is_symmetric() {
        let needs = "an adjudicator with no sampling noise, such as exact or schrodinger";
        return Err(Error::NoBackwardPass(needs));
    } else if game.edges().len() > MOST_EDGES || game.vertices() > MOST_VERTICES {
        return Err(Error::NoBackwardPass("at most 20 edges and 64 vertices"));
    }
    let symmetries = plan::automorphisms(game, start).into_iter();
    let symmetries = symmetries.filter_map(|it| Symmetry::new(game, start, it));
    Ok(Plan::new(game, start, symmetries.collect(), meter)?)
}

fn survey(
    plan: &Plan,
    endings: &Endings<'_>,
    adjudicator: &Adjudicator,
    meter: &Meter,
) -> Result<Survey, Error> {
    let last = plan.stages.iter().filter_map(|stage| match stage.claims {
        [Some(red), Some(blue)] => Some(([red, blue], stage.weight)),
        _ => None,
    });
    let (claims, weights): (Vec<_>, Vec<_>) = last.unzip();
    let costly = adjudicator.sampler().is_costly();
    if costly {
        endings.prepare(&claims, meter)?;
    }
    let mut survey = Survey::default();
    survey.sizes.insert(0);
    let shared = Mutex::new(&mut survey);
    for (claims, weight) in claims.into_iter().zip(weights) {
        // A repeated stage matters only to ranks, as rounding can give it scores of its own.
        if weight == 0 && costly {
            continue;
        }
        endings.visit(claims, meter, &|endings| {
            let Survey { summary, sizes } = &mut **lock(&shared);
            for ending in endings {
                summary.endings += weight;
                summary.close +=
                    weight * u64::from(adjudicator.is_close(ending.score, ending.margin));
                summary.margin = summary.margin.max(ending.margin);
                if !costly && sizes.len() < i16::MAX as usize {
                    sizes.insert(ending.score.abs().to_bits());
                }
            }
        })?;
    }
    Ok(survey)
}
