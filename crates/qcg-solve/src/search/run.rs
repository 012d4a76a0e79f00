//! What one thread's search is lent, and how the threads of one search keep out of each other's way.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use qcg_core::{Meter, Tracker};

use super::{
    candidates::Candidates,
    table::{Lease, Table},
};
use crate::question::{Halt, tuning::Tuning};

/// States opened between two looks at whether another thread has settled one on this stack, and at
/// whether it is time for a checkpoint.
pub(super) const OVERTAKEN_PERIOD: u64 = 32;
/// Only this many states, from the root, are looked at then, and announced to other threads.
pub(super) const SHARED_DEPTH: usize = 64;

/// Whether the state at `depth` of a line shows that the line repeats. This is Brent's test: such a line
/// comes back to the state at the last power of two.
#[inline(always)]
pub(super) fn repeats<'k>(depth: usize, key: impl Fn(usize) -> &'k [u64]) -> bool {
    depth > SHARED_DEPTH && key(1 << (depth - 1).ilog2()) == key(depth)
}

/// What threads that search together tell each other, apart from the table.
#[derive(Debug)]
pub(crate) struct Team {
    pub(super) pause: AtomicBool,
    /// Hashes of states that some thread is inside. This only steers: a wrong entry costs time.
    busy: Vec<AtomicU64>,
}

impl Team {
    pub(super) fn new() -> Team {
        Team {
            pause: AtomicBool::new(false),
            busy: (0..1 << 14).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    fn cell(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> 50) as usize]
    }

    /// Says that a thread is entering the state with this hash, unless another is inside it.
    pub(super) fn announce(&self, hash: u64) -> Option<u64> {
        let cell = self.cell(hash);
        (cell.load(Relaxed) != hash).then(|| {
            cell.store(hash, Relaxed);
            hash
        })
    }

    /// Takes back what was `announced`, which is 0 for nothing.
    pub(super) fn withdraw(&self, announced: u64) {
        if announced != 0 {
            self.cell(announced).store(0, Relaxed);
        }
    }

    pub(super) fn is_pausing(&self) -> bool {
        self.pause.load(Relaxed)
    }
}

/// What a worker is lent for one run.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(super) table: &'a Table,
    pub(super) team: Option<&'a Team>,
    pub(super) meter: &'a Meter,
    pub(super) tuning: &'a Tuning,
}

/// Why a worker came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The candidates of the root, which meet its goal.
    Solved(Candidates),
    /// It needs a new lease, or a team-mate does.
    Paused,
    /// It has opened as many states as it was allowed.
    Spent,
}

/// What a worker lends to an [`OwnSearch`].
pub(crate) struct Run<'a> {
    pub(super) around: Surroundings<'a>,
    pub(super) lease: &'a mut Lease,
    pub(super) opened: &'a mut u64,
    /// The search is spent once `opened` has passed this.
    pub(super) until: u64,
    pub(super) tracker: &'a Tracker<'a>,
}

/// A search for an outcome that a space makes itself, because it learns more from a child than its value.
pub(crate) trait OwnSearch {
    /// Drops whatever was being searched, and starts on `key`.
    fn begin(&mut self, key: &[u64], team: Option<&Team>);

    fn run(&mut self, run: &mut Run<'_>) -> Result<Stop, Halt>;
}
