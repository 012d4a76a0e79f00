//! What one thread's search is lent, and how the threads of one search keep out of each other's way.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use qcg_core::{Limit, Meter, Tracker};

use super::{
    candidates::Candidates,
    table::{Entry, Lease, Table},
};
use crate::question::{
    Halt, Question,
    errand::{Fork, Task},
    tuning::{STATES_PER_FRAME, Tuning},
};

/// States opened between two looks at whether another thread has settled one on this stack, and at
/// whether it is time for a checkpoint.
pub(super) const OVERTAKEN_PERIOD: u64 = 32;
/// Only this many states, from the root, are looked at then, and announced to other threads.
pub(super) const SHARED_DEPTH: usize = 64;

/// The most tasks of one fork.
pub(super) const FORK_TASKS: usize = 256;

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
    /// The states on the meter at which the job ends, if the question is part of one that may.
    pub(super) slice: Option<u64>,
    /// How many moves from the start the root of the search was met.
    pub(super) depth: usize,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(
        table: &'a Table,
        team: Option<&'a Team>,
        question: &Question<'a, '_>,
    ) -> Self {
        let Question { tuning, meter, .. } = *question;
        Surroundings {
            table,
            team,
            meter,
            tuning,
            slice: (tuning.slice.map(|it| it.states)).filter(|_| question.effort.is_none()),
            depth: question.task.map_or(0, |it| it.depth as usize),
        }
    }

    /// Whether it is time to pause, for a search that has opened `states` and is `depth` deep.
    pub(super) fn is_pause_due(&self, states: u64, depth: usize) -> bool {
        let is_over = |slice| {
            states > STATES_PER_FRAME * depth as u64 && self.meter.stats().states() >= slice
        };
        self.tuning.is_pause_due(states, depth, self.meter) || self.slice.is_some_and(is_over)
    }

    /// Stores what it took `states` to find, or returns false if `lease` has no room for it.
    #[inline(always)]
    pub(super) fn put(
        &self,
        key: &[u64],
        (entry, states): (Entry, u64),
        lease: &mut Lease,
    ) -> bool {
        let has_room = self.table.put(key, entry, lease);
        if has_room && self.tuning.slice.is_some_and(|it| states >= it.least_told) {
            lease.tell(key, entry);
        }
        has_room
    }
}

/// The task of learning whether the state with `key` has the value `goal`. Its words are still that key.
pub(super) fn task(key: &[u64], goal: Option<u32>, depth: usize) -> Task {
    Task {
        words: key.to_vec(),
        goal,
        depth: depth as u64,
        ..Task::default()
    }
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

    /// Adds a fork for each state on its line that was opened by the time that `opened` were.
    fn forks(&mut self, opened: u64, run: &mut Run<'_>, line: &mut Vec<Fork>) -> Result<(), Limit>;
}
