//! Runs workers over one table: alone while a search is small, then as a team.
//!
//! Every worker searches from the same root, and leaves for later a child that another is inside
//! (after Weill's ABDADA). Every stored fact is true, so it does not matter who finds one.

use std::sync::atomic::Ordering::Relaxed;

use qcg_core::{Limit, Meter, Tracker};

use super::{
    candidates::{Candidates, Goal},
    run::{Stop, Surroundings, Team, task},
    space::{Space, State},
    table::{Entry, KeyLayout, Table, Visit},
    worker::Worker,
};
use crate::question::{
    Answer, Ask, Found, Halt, Mode, Question,
    errand::{Fork, Task},
    tuning::Tuning,
};

/// About the memory of a worker's stack and of its room in the table.
const WORKER_BYTES: usize = 1 << 19;

/// Lends a space to some work, on whichever thread calls it.
pub(crate) type Lender<'a> = Box<dyn FnMut(&mut dyn FnMut(&mut dyn Space)) + Send + 'a>;

/// The spaces of one search, one for each thread.
pub(crate) trait Spaces {
    /// Lends `work` the calling thread's space, and those of up to so many `helpers`.
    fn lend(&mut self, helpers: usize, work: &mut dyn FnMut(&mut dyn Space, &mut [Lender<'_>]));
}

/// What `work` makes of the first of `spaces`, and of so many `helpers`.
pub(crate) fn with_spaces<T>(
    spaces: &mut dyn Spaces,
    helpers: usize,
    mut work: impl FnMut(&mut dyn Space, &mut [Lender<'_>]) -> T,
) -> T {
    let mut done = None;
    spaces.lend(helpers, &mut |space, helpers| {
        done = Some(work(space, helpers))
    });
    done.expect("a space is always lent")
}

/// What `work` makes of a helper's space.
fn with_lent<T>(lender: &mut Lender<'_>, mut work: impl FnMut(&mut dyn Space) -> T) -> T {
    let mut done = None;
    lender(&mut |space| done = Some(work(space)));
    done.expect("a space is always lent")
}

/// A table and the workers that fill it. It keeps what it has settled, even when a limit stops it.
/// It is lent its spaces for each call, so they may borrow the game.
#[derive(Debug)]
pub(crate) struct Searcher {
    table: Table,
    /// False before the table's first renewal, and after one that failed.
    ready: bool,
    /// The first is that of the calling thread.
    workers: Vec<Worker>,
    mode: Mode,
    team: Option<Team>,
    /// The question whose search the end of a job has paused.
    paused: Option<Task>,
}

impl Searcher {
    pub(crate) fn new(layout: KeyLayout, mode: Mode) -> Self {
        Searcher {
            table: Table::new(layout, mode),
            ready: false,
            workers: vec![Worker::new(mode)],
            mode,
            team: None,
            paused: None,
        }
    }

    /// The states that the calling thread has opened so far.
    pub(crate) fn opened(&self) -> u64 {
        self.workers[0].opened
    }

    /// How deep the calling thread was when it last stopped.
    pub(crate) fn depth(&self) -> usize {
        self.workers[0].depth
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
    fn known(&self, key: &[u64]) -> Candidates {
        let stored = self.ready.then(|| self.table.get(key)).flatten();
        stored.unwrap_or(match self.mode {
            Mode::Nimber => Candidates::ANY_NIMBER,
            _ => Candidates::ANY_OUTCOME,
        })
    }

    /// Answers `question` about `state`, on as many threads as it allows. It is unsettled once the
    /// calling thread has opened `quota` states since the searcher was made.
    pub(crate) fn answer<'g>(
        &mut self,
        spaces: &mut dyn Spaces,
        state: State<'_>,
        question: &Question<'_, 'g>,
        quota: u64,
    ) -> Result<Found<'g>, Halt> {
        let Question {
            tuning,
            meter,
            effort,
            ..
        } = *question;
        let goal = match question.ask {
            // An outcome has only two candidates, so to refute one is to find the other.
            Ask::Is(value) if self.mode == Mode::Nimber => {
                Goal::Is(value.try_into().unwrap_or(u32::MAX))
            }
            _ => Goal::Value,
        };
        let quota = quota.min(effort.map_or(u64::MAX, |it| self.opened().saturating_add(it)));
        let solo = match tuning.threads {
            ..2 => quota,
            _ => quota.min(self.opened() + tuning.solo_states),
        };
        let mut bytes = WORKER_BYTES;
        let mut found = with_spaces(spaces, 0, |space, _| {
            bytes += space.copy_bytes();
            if effort != Some(0) {
                return self.search(space, &mut [], (state, goal), question, solo);
            }
            let known = self.known(&space.encode(state, meter)?);
            let deep = space.deep_key(state, meter)?;
            Ok(Some(deep.map_or(known, |key| self.known(&key).and(known))))
        })?;
        if found.is_none() && solo < quota {
            let threads = meter
                .threads(tuning.threads, bytes)
                .max(self.workers.len().min(tuning.threads));
            found = with_spaces(spaces, threads - 1, |space, helpers| {
                self.search(space, helpers, (state, goal), question, quota)
            })?;
        }
        Ok(
            match found.filter(|&it| goal.is_met(it)).map(Candidates::exact) {
                Some(Some(value)) => Found::Number(value.into()),
                Some(None) => Found::Another,
                None => Found::Unsettled,
            },
        )
    }

    /// Candidates of `state` that meet `goal`, or `None` at `quota`. Each of `helpers` gets a thread.
    fn search(
        &mut self,
        space: &mut dyn Space,
        helpers: &mut [Lender<'_>],
        (state, goal): (State<'_>, Goal),
        question: &Question<'_, '_>,
        quota: u64,
    ) -> Result<Option<Candidates>, Halt> {
        let (Question { tuning, meter, .. }, threads) = (*question, 1 + helpers.len());
        let deep = question.task.map(|_| space.deep_key(state, meter));
        let key = (deep.transpose()?.flatten()).map_or_else(|| space.encode(state, meter), Ok)?;
        while self.workers.len() < threads {
            self.workers.push(Worker::new(self.mode));
        }
        if !self.ready || threads > 1 {
            self.renew(threads, tuning, meter)?;
        }
        let root = (&key[..], self.known(&key));
        if goal.is_met(root.1) {
            return Ok(Some(self.told(&key, root.1, tuning)));
        }
        if threads > 1 && self.team.is_none() {
            self.team = Some(Team::new());
        }
        let around = Surroundings::new(&self.table, self.team.as_ref(), question);
        self.workers[0].begin(space, root, goal, around)?;
        for (worker, lender) in self.workers[1..].iter_mut().zip(&mut *helpers) {
            with_lent(lender, |space| worker.begin(space, root, goal, around))?;
        }
        let tracker = &meter.tracker();
        loop {
            let stop = self.run(space, helpers, tracker, question, quota);
            if stop == Err(Halt::Pause) && tuning.slice.is_some() {
                let goal = match (goal, self.mode) {
                    (Goal::Is(value), _) => Some(value),
                    (Goal::Value, mode) => (mode != Mode::Nimber).then_some(0),
                };
                self.paused = Some(task(
                    &key,
                    goal,
                    question.task.map_or(0, |it| it.depth as usize),
                ));
            }
            match stop? {
                Stop::Solved(candidates) => return Ok(Some(self.told(&key, candidates, tuning))),
                Stop::Paused => self.renew(threads, tuning, meter)?,
                Stop::Spent => return Ok(None),
            }
        }
    }

    /// Runs the workers until one of them stops.
    fn run(
        &mut self,
        space: &mut dyn Space,
        helpers: &mut [Lender<'_>],
        tracker: &Tracker<'_>,
        question: &Question<'_, '_>,
        quota: u64,
    ) -> Result<Stop, Halt> {
        let team = self.team.as_ref().filter(|_| !helpers.is_empty());
        let (around, meter) = (
            Surroundings::new(&self.table, team, question),
            question.meter,
        );
        let (first, others) = self.workers.split_at_mut(1);
        let work = |worker: &mut Worker,
                    space: &mut dyn Space,
                    quota,
                    tracker: &Tracker<'_>,
                    meter: &Meter| {
            let _stopping = team.map(PauseOnExit);
            worker.run(space, quota, tracker, Surroundings { meter, ..around })
        };
        let Some(team) = team else {
            return work(&mut first[0], space, quota, tracker, meter);
        };
        team.pause.store(false, Relaxed);
        let stops = meter.with_helpers(
            || work(&mut first[0], space, quota, tracker, meter),
            others.iter_mut().zip(helpers),
            |(worker, lender), meter| {
                with_lent(lender, |space| {
                    work(worker, space, u64::MAX, &meter.tracker(), meter)
                })
            },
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

    /// `found` for the root `key`, which other machines are told whatever it cost.
    fn told(&mut self, key: &[u64], found: Candidates, tuning: &Tuning) -> Candidates {
        if let Some(slice) = tuning.slice {
            (self.workers[0].lease).tell(key, Entry::new(found, slice.least_told));
        }
        found
    }

    /// Gives `each` the keys that other machines have yet to be told about.
    pub(super) fn take_news(&mut self, each: &mut dyn FnMut(&[u64], Entry)) {
        for Worker { lease, .. } in &mut self.workers {
            let mut news = &lease.news[..];
            while let Some(&first) = news.first() {
                let len = self.table.layout().len(first);
                each(&news[..len], Entry::from_word(news[len]));
                news = &news[len + 1..];
            }
            lease.news.clear();
        }
    }

    /// The forks of the line on which a job has ended, if one has since the last time. Their words are
    /// as `space` decodes them.
    pub(super) fn paused_line(
        &mut self,
        space: &mut dyn Space,
        question: &Question<'_, '_>,
    ) -> Result<Vec<Fork>, Limit> {
        let (Some(root), Some(slice)) = (self.paused.take(), question.tuning.slice) else {
            return Ok(Vec::new());
        };
        let mut around = Surroundings::new(&self.table, None, question);
        around.depth = root.depth as usize;
        let mut line = vec![Fork {
            tasks: vec![root],
            ..Fork::default()
        }];
        self.workers[0].forks(space, (around, slice.least_forked), &mut line)?;
        for task in line.iter_mut().flat_map(|it| &mut it.tasks) {
            let key = std::mem::take(&mut task.words);
            task.context = space.decode(&key, &mut task.words).0;
        }
        Ok(line)
    }

    /// Calls `each` with some states of the table, as `space` decodes them, and marks as saved those
    /// for which it is true.
    pub(crate) fn entries(
        &self,
        space: &dyn Space,
        visit: Visit,
        each: &mut dyn FnMut(State<'_>, Entry) -> bool,
    ) {
        let words = &mut Vec::new();
        self.table.for_each(visit, &mut |key, entry| {
            words.clear();
            let context = space.decode(key, words);
            each(State { words, context }, entry.without_reply())
        });
    }

    /// Puts `entries` into the table. Their `keys` lie end to end.
    pub(crate) fn restore(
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
trait OwnedSpace: Space + Send {
    fn copy(&self) -> Box<dyn OwnedSpace>;
}

impl<S: Space + Clone + Send + 'static> OwnedSpace for S {
    fn copy(&self) -> Box<dyn OwnedSpace> {
        Box::new(self.clone())
    }
}

impl Spaces for Vec<Box<dyn OwnedSpace>> {
    fn lend(&mut self, helpers: usize, work: &mut dyn FnMut(&mut dyn Space, &mut [Lender<'_>])) {
        while self.len() <= helpers {
            self.push(self[0].copy());
        }
        let (own, others) = self[..=helpers].split_at_mut(1);
        let lenders = others
            .iter_mut()
            .map(|space| -> Lender<'_> { Box::new(move |work| work(&mut **space)) });
        work(&mut *own[0], &mut Vec::from_iter(lenders));
    }
}

/// A searcher together with spaces of its own.
pub(crate) struct OwnedSearch {
    searcher: Box<Searcher>,
    spaces: Vec<Box<dyn OwnedSpace>>,
}

impl OwnedSearch {
    pub(crate) fn over(space: impl Space + Clone + Send + 'static, mode: Mode) -> Self {
        OwnedSearch {
            searcher: Box::new(Searcher::new(space.layout(), mode)),
            spaces: vec![Box::new(space)],
        }
    }

    /// The answer of the method with this `name`.
    pub(crate) fn answer<'g>(
        &mut self,
        state: State<'_>,
        question: &Question<'_, 'g>,
        name: &'static str,
    ) -> Answer<'g> {
        Ok(Some((self.attempt(state, question, u64::MAX)?, name)))
    }

    /// See [`Searcher::answer`].
    pub(crate) fn attempt<'g>(
        &mut self,
        state: State<'_>,
        question: &Question<'_, 'g>,
        quota: u64,
    ) -> Result<Found<'g>, Halt> {
        self.searcher
            .answer(&mut self.spaces, state, question, quota)
    }

    /// The searcher, and the space of the calling thread.
    pub(crate) fn open(&mut self) -> (&mut Searcher, &mut dyn Space) {
        (&mut self.searcher, &mut *self.spaces[0])
    }
}
