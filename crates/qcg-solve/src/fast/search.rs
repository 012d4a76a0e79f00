//! Runs workers over one table: alone while a search is small, then as a team.
//!
//! Every worker searches from the same root, and leaves for later a child that another is inside
//! (after Weill's ABDADA). Every stored fact is true, so it does not matter who finds one.

use std::sync::atomic::Ordering::Relaxed;

use qcg_core::{Meter, Tracker};

pub(super) use super::space::State;
use super::{
    Tuning,
    candidates::{Candidates, Goal},
    space::Space,
    table::{Entry, KeyLayout, Table, Visit},
    worker::{Stop, Surroundings, Team, Worker},
};
use crate::oracle::{Halt, Mode};

/// About the memory of a worker's stack and of its room in the table.
const WORKER_BYTES: usize = 1 << 19;

/// One question to a [`Searcher`].
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) state: State<'a>,
    pub(super) goal: Goal,
    /// Gives up once the calling thread has opened this many states since the searcher was made.
    pub(super) quota: Option<u64>,
    pub(super) tuning: &'a Tuning,
    pub(super) meter: &'a Meter,
}

/// A table and the workers that fill it. It keeps what it has settled, even when a limit stops it.
/// It is lent its spaces for each call, so they may borrow the game.
#[derive(Debug)]
pub(super) struct Searcher {
    table: Table,
    /// False before the table's first renewal, and after one that failed.
    ready: bool,
    /// The first is that of the calling thread.
    workers: Vec<Worker>,
    mode: Mode,
    team: Option<Team>,
}

impl Searcher {
    pub(super) fn new(layout: KeyLayout, mode: Mode) -> Self {
        Searcher {
            table: Table::new(layout, mode),
            ready: false,
            workers: vec![Worker::new(mode)],
            mode,
            team: None,
        }
    }

    /// The states that the calling thread has opened so far.
    pub(super) fn opened(&self) -> u64 {
        self.workers[0].opened
    }

    /// Gives the first `workers` workers room in the table.
    fn renew(&mut self, workers: usize, tuning: &Tuning, meter: &Meter) -> Result<(), Halt> {
        let mut leases = Vec::from_iter(self.workers.iter_mut().map(|worker| &mut worker.lease));
        self.ready = false;
        (self.table).renew(&mut leases, workers, tuning.when_full, meter)?;
        self.ready = true;
        Ok(())
    }

    /// What is known about `key`, with no search.
    pub(super) fn known(&self, key: &[u64]) -> Candidates {
        let stored = self.ready.then(|| self.table.get(key)).flatten();
        stored.unwrap_or(match self.mode {
            Mode::Nimber => Candidates::ANY_NIMBER,
            Mode::Normal | Mode::Misere => Candidates::ANY_OUTCOME,
        })
    }

    /// Candidates that meet the task's goal, or `None` at its quota. Each of `helpers` is a copy of
    /// `space`, and gets a thread.
    pub(super) fn search(
        &mut self,
        space: &mut dyn Space,
        helpers: &mut [&mut (dyn Space + Send)],
        task: Task<'_>,
    ) -> Result<Option<Candidates>, Halt> {
        let (tuning, meter, threads) = (task.tuning, task.meter, 1 + helpers.len());
        let key = space.encode(task.state, meter)?;
        while self.workers.len() < threads {
            self.workers.push(Worker::new(self.mode));
        }
        if !self.ready || threads > 1 {
            self.renew(threads, tuning, meter)?;
        }
        let root = (&key[..], self.known(&key));
        // An outcome has only two candidates, so to refute one is to find the other.
        let goal = if self.mode == Mode::Nimber {
            task.goal
        } else {
            Goal::Value
        };
        if goal.is_met(root.1) {
            return Ok(Some(root.1));
        }
        if threads > 1 && self.team.is_none() {
            self.team = Some(Team::new());
        }
        let around = Surroundings {
            table: &self.table,
            team: self.team.as_ref(),
            meter,
            pause_at: None,
        };
        self.workers[0].begin(space, root, goal, around)?;
        for (worker, space) in self.workers[1..].iter_mut().zip(&mut *helpers) {
            worker.begin(*space, root, goal, around)?;
        }
        let tracker = &meter.tracker();
        loop {
            match self.run(space, helpers, tracker, task)? {
                Stop::Solved(candidates) => return Ok(Some(candidates)),
                Stop::Paused => self.renew(threads, tuning, meter)?,
                Stop::Spent => return Ok(None),
            }
        }
    }

    /// Runs the workers until one of them stops.
    fn run(
        &mut self,
        space: &mut dyn Space,
        helpers: &mut [&mut (dyn Space + Send)],
        tracker: &Tracker<'_>,
        task: Task<'_>,
    ) -> Result<Stop, Halt> {
        let (table, quota, meter) = (&self.table, task.quota, task.meter);
        let team = self.team.as_ref().filter(|_| !helpers.is_empty());
        let (first, others) = self.workers.split_at_mut(1);
        let pause_at = task.tuning.pause_at;
        let work = |worker: &mut Worker,
                    space: &mut dyn Space,
                    quota,
                    tracker: &Tracker<'_>,
                    meter: &Meter| {
            let _stopping = team.map(PauseOnExit);
            let around = Surroundings {
                table,
                team,
                meter,
                pause_at,
            };
            worker.run(space, quota, tracker, around)
        };
        let Some(team) = team else {
            return work(&mut first[0], space, quota, tracker, meter);
        };
        team.pause.store(false, Relaxed);
        let stops = meter.with_helpers(
            || work(&mut first[0], space, quota, tracker, meter),
            others.iter_mut().zip(helpers),
            |(worker, space), meter| work(worker, *space, None, &meter.tracker(), meter),
        );
        let mut reason = Stop::Paused;
        for stop in stops {
            match stop? {
                Stop::Solved(candidates) => return Ok(Stop::Solved(candidates)),
                Stop::Spent => reason = Stop::Spent,
                Stop::Paused => {}
            }
        }
        Ok(reason)
    }

    /// Calls `each` with some states of the table, as `space` decodes them, and marks as saved those
    /// for which it is true.
    pub(super) fn entries(
        &self,
        space: &dyn Space,
        visit: Visit,
        each: &mut dyn FnMut(State<'_>, Entry) -> bool,
    ) {
        let words = &mut Vec::new();
        self.table.for_each(visit, &mut |key, entry| {
            words.clear();
            let context = space.decode(key, words);
            each(State { words, context }, entry)
        });
    }

    /// Puts `entries` into the table. Their `keys` lie end to end.
    pub(super) fn restore(
        &mut self,
        mut keys: &[u64],
        entries: &[Entry],
        tuning: &Tuning,
        meter: &Meter,
    ) -> Result<(), Halt> {
        if self.ready {
            // Looking them all up loads their places side by side.
            let found = &mut vec![Candidates::ANY_NIMBER; entries.len()];
            self.table.look_up(keys, found, &mut Vec::new());
        }
        for &entry in entries {
            let key;
            (key, keys) = keys.split_at(self.table.layout().len(keys[0]));
            while !(self.ready && self.table.put(key, entry, &mut self.workers[0].lease)) {
                self.renew(1, tuning, meter)?;
            }
        }
        Ok(())
    }
}

/// Makes the team pause when one of its threads comes back, even by a panic.
struct PauseOnExit<'a>(&'a Team);

impl Drop for PauseOnExit<'_> {
    fn drop(&mut self) {
        self.0.pause.store(true, Relaxed);
    }
}

/// A space that borrows nothing, and so can be kept and copied for other threads.
trait OwnedSpace: Space + Send + Sync {
    fn copy(&self) -> Box<dyn OwnedSpace>;
}

impl<S: Space + Clone + Send + Sync + 'static> OwnedSpace for S {
    fn copy(&self) -> Box<dyn OwnedSpace> {
        Box::new(self.clone())
    }
}

/// A searcher together with its spaces.
pub(super) struct Search {
    searcher: Box<Searcher>,
    space: Box<dyn OwnedSpace>,
    helpers: Vec<Box<dyn OwnedSpace>>,
}

impl Search {
    pub(super) fn over(space: impl Space + Clone + Send + Sync + 'static, mode: Mode) -> Search {
        Search {
            searcher: Box::new(Searcher::new(space.layout(), mode)),
            space: Box::new(space),
            helpers: Vec::new(),
        }
    }

    /// Candidates of `state` that meet `goal`, on as many threads as `tuning` allows.
    pub(super) fn settle(
        &mut self,
        state: State<'_>,
        goal: Goal,
        tuning: &Tuning,
        meter: &Meter,
    ) -> Result<Candidates, Halt> {
        let task = |quota| Task {
            state,
            goal,
            quota,
            tuning,
            meter,
        };
        let solo = (tuning.threads > 1).then(|| self.searcher.opened() + tuning.solo_states);
        if let Some(found) = (self.searcher).search(&mut *self.space, &mut [], task(solo))? {
            return Ok(found);
        }
        let bytes = self.space.copy_bytes() + WORKER_BYTES;
        let wanted = (meter.threads(tuning.threads, bytes) - 1)
            .max(self.helpers.len().min(tuning.threads - 1));
        while self.helpers.len() < wanted {
            self.helpers.push(self.space.copy());
        }
        let helpers = self.helpers.iter_mut().take(wanted);
        let helpers =
            &mut Vec::from_iter(helpers.map(|space| &mut **space as &mut (dyn Space + Send)));
        let found = (self.searcher).search(&mut *self.space, helpers, task(None))?;
        Ok(found.expect("a search with no quota does not give up"))
    }

    /// The searcher, and the space of the calling thread.
    pub(super) fn open(&mut self) -> (&mut Searcher, &mut dyn Space) {
        (&mut self.searcher, &mut *self.space)
    }

    /// See [`Space::prospect`].
    pub(super) fn prospect(&mut self, state: State<'_>) -> u32 {
        self.space.prospect(state)
    }

    /// What is known about `state`, with no search.
    pub(super) fn peek(&mut self, state: State<'_>, meter: &Meter) -> Result<Candidates, Halt> {
        Ok(self.searcher.known(&self.space.encode(state, meter)?))
    }

    /// As [`settle`](Self::settle) on this thread, or `None` once this search has opened `quota`
    /// states since it was made.
    pub(super) fn attempt(
        &mut self,
        state: State<'_>,
        goal: Goal,
        quota: u64,
        tuning: &Tuning,
        meter: &Meter,
    ) -> Result<Option<Candidates>, Halt> {
        let task = Task {
            state,
            goal,
            quota: Some(quota),
            tuning,
            meter,
        };
        self.searcher.search(&mut *self.space, &mut [], task)
    }
}
