//! The dynamic programs over a matrix, classical and quantum.

use qcg_core::{Limit, Meter, Outcome, Stats};
use qcg_games::subtraction_matrix::SubtractionMatrix;

use super::{
    Algorithm, Backend, Grover, GroverError, Search, oracle::Simulator, search::ones,
    state_vector::check_room, within,
};

/// What one algorithm made of one matrix game, from [`Grover::run`].
#[derive(Clone, Debug)]
pub struct Run {
    wins: Vec<Option<bool>>,
    winning_move: Option<usize>,
    queries: u64,
    repeats: Option<u32>,
    error_bound: f64,
    bits_read: u64,
    amplitude_updates: u64,
    stats: Stats,
}

impl Run {
    /// Who wins from the start, according to the algorithm.
    pub fn outcome(&self) -> Outcome {
        let wins = self.winning_move.is_some();
        Outcome::from_wins(wins, wins)
    }

    /// The stones to take from the start, if the algorithm found a winning move.
    pub fn winning_move(&self) -> Option<usize> {
        self.winning_move
    }

    /// Whether the algorithm found that the player to move at `position` wins. `None` if it did
    /// not decide the position.
    pub fn wins(&self, position: usize) -> Option<bool> {
        *self.wins.get(position)?
    }

    /// The cost of the algorithm: bits of the matrix that it read, plus Grover iterations.
    pub fn queries(&self) -> u64 {
        self.queries
    }

    /// Whether the answer comes from simulated measurements, and so can be wrong.
    pub fn is_probabilistic(&self) -> bool {
        self.repeats.is_some()
    }

    /// The [repetitions](Grover::repeats) used, if the algorithm is quantum.
    pub fn repeats(&self) -> Option<u32> {
        self.repeats
    }

    /// A bound on the chance that any position is wrong. Zero for a classical algorithm.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    /// The simulator's own work: the bits of the matrix that it fetched.
    pub fn simulator_bits(&self) -> u64 {
        self.bits_read
    }

    /// The simulator's own work: amplitudes times iterations. Zero for the rotation back end.
    pub fn simulator_amplitudes(&self) -> u64 {
        self.amplitude_updates
    }

    /// The positions decided, and the simulator's time.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// The matrix, behind a counter.
struct Matrix<'a> {
    game: &'a SubtractionMatrix,
    meter: &'a Meter,
    /// Classical queries. The quantum ones are counted by the [`Simulator`].
    queries: u64,
    bits_read: u64,
}

impl Matrix<'_> {
    #[inline]
    fn fetch(&mut self, from: usize, index: usize) -> Result<u64, Limit> {
        if index.is_multiple_of(8) {
            self.meter.tick(1)?;
        }
        self.bits_read += (from - 64 * index).min(64) as u64;
        Ok(self.game.word(from, index))
    }

    /// Queries the bits of row `from` that are in `read`, one by one from column `first`, until it
    /// finds a move to a column in `wanted`. Both sets are given a word at a time.
    fn scan(
        &mut self,
        from: usize,
        first: usize,
        read: impl Fn(usize) -> u64,
        wanted: impl Fn(usize) -> u64,
    ) -> Result<Option<usize>, Limit> {
        for index in first / 64..from.div_ceil(64) {
            let read = read(index)
                & u64::MAX << first.saturating_sub(64 * index)
                & u64::MAX >> (64 * index + 64).saturating_sub(from);
            if read == 0 {
                continue;
            }
            let hits = self.fetch(from, index)? & read & wanted(index);
            // The bits up to the lowest hit, or all of them.
            self.queries += u64::from((read & (hits ^ hits.wrapping_sub(1))).count_ones());
            if hits != 0 {
                return Ok(Some(64 * index + hits.trailing_zeros() as usize));
            }
        }
        Ok(None)
    }

    /// The truth table for a search of row `from`: column i is marked if it is a winning move.
    fn row_search(&mut self, from: usize, table: &Table) -> Result<Search, Limit> {
        let mut search = Search::unmarked(from);
        for index in 0..from.div_ceil(64) {
            if table.losing[index] != 0 {
                search.fill_word(index, self.fetch(from, index)? & table.losing[index]);
            }
        }
        Ok(search)
    }

    /// The same, where item k stands for the k-th losing position.
    fn losers_search(&mut self, from: usize, table: &Table) -> Result<Search, Limit> {
        let mut search = Search::unmarked(table.losers.len());
        for (index, &word) in self.row_search(from, table)?.words().iter().enumerate() {
            for bit in ones(word) {
                search.set(table.rank[64 * index + bit] as usize, true);
            }
        }
        Ok(search)
    }
}

/// What the algorithm has worked out so far. Reading it is free.
struct Table {
    wins: Vec<Option<bool>>,
    losing: Vec<u64>,
    winning: Vec<u64>,
    /// The losing positions in the order found, and each one's place in that list.
    losers: Vec<u32>,
    rank: Vec<u32>,
}

impl Table {
    fn new(stones: usize) -> Table {
        Table {
            wins: vec![None; stones + 1],
            losing: vec![0; stones / 64 + 1],
            winning: vec![0; stones / 64 + 1],
            losers: Vec::new(),
            rank: vec![0; stones + 1],
        }
    }

    fn record(&mut self, position: usize, wins: bool) {
        self.wins[position] = Some(wins);
        if wins {
            self.winning[position / 64] |= 1 << (position % 64);
        } else {
            self.losing[position / 64] |= 1 << (position % 64);
            self.rank[position] = self.losers.len() as u32;
            self.losers.push(position as u32);
        }
    }
}

const ALL: fn(usize) -> u64 = |_| u64::MAX;

/// Solves the start, and only what that needs. Returns where its winning move leads.
fn top_down(matrix: &mut Matrix<'_>, table: &mut Table) -> Result<Option<usize>, Limit> {
    // Each position being solved, with the move that it last found.
    let mut stack = vec![(matrix.game.start(), None::<usize>)];
    let mut found = None;
    while let Some((from, last)) = stack.pop() {
        found = match last {
            Some(to) if table.wins[to] == Some(false) => last,
            _ => {
                let first = last.map_or(0, |to| to + 1);
                matrix.scan(from, first, |index| !table.winning[index], ALL)?
            }
        };
        match found {
            Some(to) if table.wins[to].is_none() => stack.extend([(from, found), (to, None)]),
            _ => {
                matrix.meter.count_state()?;
                table.record(from, found.is_some());
            }
        }
    }
    Ok(found)
}

pub(super) fn run(
    settings: &Grover,
    game: &SubtractionMatrix,
    meter: &Meter,
) -> Result<Run, GroverError> {
    let (stones, algorithm) = (game.start(), settings.algorithm);
    if algorithm.is_quantum() && settings.backend == Backend::StateVector {
        check_room(stones, meter)?;
    }
    within(meter, meter.reserve(12 * stones))?;
    let plan = settings.plan(stones, stones);
    let mut simulator = Simulator::new(settings, meter);
    let mut table = Table::new(stones);
    let mut matrix = Matrix {
        game,
        meter,
        queries: 0,
        bits_read: 0,
    };
    let mut found = None;
    let first_row = if algorithm == Algorithm::TopDown {
        stones
    } else {
        0
    };
    for from in first_row..=stones {
        let losing = |index: usize| table.losing[index];
        found = match algorithm {
            Algorithm::WholeMatrix => {
                let found = within(meter, matrix.scan(from, 0, ALL, losing))?;
                let rest = found.map_or(from, |to| to + 1);
                within(meter, matrix.scan(from, rest, ALL, |_| 0))?;
                found
            }
            Algorithm::EarlyExit => within(meter, matrix.scan(from, 0, ALL, losing))?,
            Algorithm::LosingColumns => within(meter, matrix.scan(from, 0, losing, losing))?,
            Algorithm::TopDown => {
                found = within(meter, top_down(&mut matrix, &mut table))?;
                break;
            }
            Algorithm::Paper | Algorithm::GroverRow => {
                simulator.find(plan, &within(meter, matrix.row_search(from, &table))?)?
            }
            Algorithm::GroverLosers => simulator
                .find(plan, &within(meter, matrix.losers_search(from, &table))?)?
                .map(|item| table.losers[item] as usize),
        };
        table.record(from, found.is_some());
        within(
            meter,
            meter.count_state().and_then(|()| meter.tick(from / 512)),
        )?;
    }
    let quantum = algorithm.is_quantum().then_some(plan);
    Ok(Run {
        wins: table.wins,
        winning_move: found.map(|to| stones - to),
        queries: matrix.queries + simulator.queries,
        repeats: quantum.map(|plan| plan.repeats()),
        error_bound: quantum.map_or(0.0, |plan| (stones as f64 * plan.miss_bound()).min(1.0)),
        bits_read: matrix.bits_read,
        amplitude_updates: simulator.amplitude_updates,
        stats: meter.stats(),
    })
}
