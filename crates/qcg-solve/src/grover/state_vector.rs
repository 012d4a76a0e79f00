//! Grover iterations on a vector of amplitudes.
//!
//! The oracle and the reflection about the mean are real, so the amplitudes stay real. One pass
//! over memory applies both, and adds up the mean that the next iteration needs.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use qcg_core::{Limits, Meter};
use rand::{Rng, RngExt};

use super::{GroverError, Search};

/// Amplitudes are summed block by block, so rounding does not depend on the number of threads.
const BLOCK: usize = 1 << 14;
/// With fewer blocks than this, a thread costs more to start than it saves.
const BLOCKS_PER_THREAD: usize = 32;
/// Independent running sums, enough to keep the widest vector units busy.
const LANES: usize = 32;
const CACHE_LINE: usize = 64;

/// The state of a Grover [`Search`], as one `f64` amplitude for each item.
///
/// ```
/// use qcg_solve::grover::{Search, StateVector};
///
/// let search = Search::new(1000, [123])?;
/// let mut state = StateVector::new(&search, &qcg_core::Limits::new())?;
/// for _ in 0..search.best_iterations() {
///     state.iterate();
/// }
/// assert!(state.amplitudes()[123].powi(2) > 0.999);
/// # Ok::<(), qcg_solve::grover::GroverError>(())
/// ```
#[derive(Debug)]
pub struct StateVector<'s> {
    search: &'s Search,
    buffer: Vec<f64>,
    /// The part of the buffer in use. It begins on a cache line.
    used: Range<usize>,
    /// The sum of each block's amplitudes, with those of marked items negated.
    sums: Vec<f64>,
    threads: usize,
}

/// Fails unless a state vector of this length fits in the memory limit.
pub(super) fn check_room(amplitudes: usize, meter: &Meter) -> Result<(), GroverError> {
    if amplitudes < BLOCK || meter.has_room((amplitudes as u64).saturating_mul(8)) {
        Ok(())
    } else {
        Err(GroverError::StateVector { amplitudes })
    }
}

impl<'s> StateVector<'s> {
    /// The uniform state. It takes 8 bytes an item, which must fit in the memory of `limits`.
    pub fn new(search: &'s Search, limits: &Limits) -> Result<Self, GroverError> {
        Self::on(search, &Meter::new(limits))
    }

    pub(super) fn on(search: &'s Search, meter: &Meter) -> Result<Self, GroverError> {
        let amplitudes = search.items();
        check_room(amplitudes, meter)?;
        let slack = CACHE_LINE / size_of::<f64>();
        let mut buffer = Vec::<f64>::new();
        buffer
            .try_reserve_exact(amplitudes + slack)
            .map_err(|_| GroverError::StateVector { amplitudes })?;
        buffer.resize(amplitudes + slack, 0.0);
        let first = buffer.as_ptr().align_offset(CACHE_LINE).min(slack);
        let mut state = StateVector {
            search,
            buffer,
            used: first..first + amplitudes,
            sums: vec![0.0; amplitudes.div_ceil(BLOCK)],
            threads: 1,
        };
        state.reset();
        Ok(state)
    }

    /// Lets a long vector use up to this many threads. The amplitudes stay the same to the bit.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Meter::unlimited().threads(threads, 0);
        StateVector { threads, ..self }
    }

    /// The amplitude of each item.
    pub fn amplitudes(&self) -> &[f64] {
        &self.buffer[self.used.clone()]
    }

    /// Goes back to the uniform state.
    pub fn reset(&mut self) {
        let items = self.search.items();
        let amplitude = (items as f64).sqrt().recip();
        self.buffer.fill(amplitude);
        let blocks = self.search.words().chunks(BLOCK / 64).enumerate();
        for (sum, (block, words)) in self.sums.iter_mut().zip(blocks) {
            let marked: u32 = words.iter().map(|word| word.count_ones()).sum();
            let length = BLOCK.min(items - block * BLOCK);
            *sum = amplitude * (length as f64 - 2.0 * f64::from(marked));
        }
    }

    /// One Grover iteration, which is one query: negates the marked amplitudes, then reflects all
    /// of them about their mean.
    pub fn iterate(&mut self) {
        let twice_mean = 2.0 * self.sums.iter().sum::<f64>() / self.search.items() as f64;
        let (amplitudes, marks) = (&mut self.buffer[self.used.clone()], self.search.words());
        let threads = self.threads.min(self.sums.len() / BLOCKS_PER_THREAD);
        if threads < 2 {
            return reflect(amplitudes, marks, &mut self.sums, twice_mean);
        }
        let share = self.sums.len().div_ceil(threads);
        let shares = amplitudes
            .chunks_mut(share * BLOCK)
            .zip(marks.chunks(share * BLOCK / 64))
            .zip(self.sums.chunks_mut(share))
            .map(|((amplitudes, marks), sums)| {
                move || reflect(amplitudes, marks, sums, twice_mean)
            });
        let shares = Mutex::new(shares);
        let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        Meter::unlimited().on_threads(0..threads, |_, _| {
            std::iter::from_fn(next).for_each(|mut share| share());
        });
    }

    /// Draws an item, with its squared amplitude as its chance.
    pub(super) fn measure(&self, rng: &mut impl Rng) -> usize {
        // Rounding can leave the total a little short of the number drawn.
        loop {
            let mut left: f64 = rng.random();
            let reached = self.amplitudes().iter().position(|amplitude| {
                left -= amplitude * amplitude;
                left < 0.0
            });
            if let Some(item) = reached {
                return item;
            }
        }
    }
}

/// Applies one iteration to some blocks, and leaves their new signed sums in `sums`.
fn reflect(amplitudes: &mut [f64], marks: &[u64], sums: &mut [f64], twice_mean: f64) {
    qcg_core::vectorised!(reflect_blocks(amplitudes, marks, sums, twice_mean));
}

#[inline(always)]
fn reflect_blocks(amplitudes: &mut [f64], marks: &[u64], sums: &mut [f64], twice_mean: f64) {
    let blocks = amplitudes.chunks_mut(BLOCK).zip(marks.chunks(BLOCK / 64));
    for ((amplitudes, marks), sum) in blocks.zip(sums) {
        let mut totals = [0.0; LANES];
        let (groups, rest) = amplitudes.as_chunks_mut::<LANES>();
        let marks_of = |group: usize| (marks[group / 2] >> (group % 2 * LANES)) as u32;
        for (index, group) in groups.iter_mut().enumerate() {
            reflect_group(group, marks_of(index), &mut totals, twice_mean);
        }
        *sum = totals.iter().sum();
        if !rest.is_empty() {
            let mut totals = [0.0; LANES];
            reflect_group(rest, marks_of(groups.len()), &mut totals, twice_mean);
            *sum += totals.iter().sum::<f64>();
        }
    }
}

#[inline(always)]
fn reflect_group(amplitudes: &mut [f64], marks: u32, totals: &mut [f64; LANES], twice_mean: f64) {
    for (lane, (amplitude, total)) in amplitudes.iter_mut().zip(totals).enumerate() {
        let sign = u64::from(marks) << (63 - lane) & 1 << 63;
        let signed = |value: f64| f64::from_bits(value.to_bits() ^ sign);
        *amplitude = twice_mean - signed(*amplitude);
        *total += signed(*amplitude);
    }
}
