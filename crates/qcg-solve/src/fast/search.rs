//! Runs workers over one table: alone while a search is small, then as a team.
//!
//! Every worker searches from the same root, and leaves for later a child that another is inside
//! (after Weill's ABDADA). Values are exact, so it does not matter who finds one.

use std::{sync::atomic::Ordering::Relaxed, thread};

use qcg_core::Meter;

use super::{
    Tuning,
    laws::Context,
    space::Space,
    table::Table,
    worker::{Stint, Team, Worker},
};
use crate::oracle::{Halt, Mode};

const MAX_THREADS: usize = 256;

/// A search over some space, with the type of the space hidden.
pub(super) trait Core {
    /// The value of a state, or `None` once this search has opened `quota` states in all.
    fn value(
        &mut self,
        realizations: &[u64],
        context: Context,
        quota: u64,
        meter: &Meter,
    ) -> Result<Option<u32>, Halt>;
}

type Together<S> = fn(&mut Search<S>, &[u64], &Meter) -> Result<u32, Halt>;

struct Search<S: Space> {
    table: S::Table,
    workers: Vec<Worker<S>>,
    mode: Mode,
    tuning: Tuning,
    team: Option<Team>,
    together: Option<Together<S>>,
}

/// A search that stays on the calling thread.
pub(super) fn solo<'a, S: Space + 'a>(space: S, mode: Mode) -> Box<dyn Core + 'a> {
    Box::new(Search::new(space, mode))
}

/// A search that may use several threads, when it is given no quota.
pub(super) fn threaded<S: Space + Clone + Send + 'static>(
    space: S,
    mode: Mode,
    tuning: Tuning,
) -> Box<dyn Core> {
    let together = (tuning.threads > 1).then_some(Search::finish_together as Together<S>);
    Box::new(Search {
        tuning,
        together,
        ..Search::new(space, mode)
    })
}

impl<S: Space> Search<S> {
    fn new(space: S, mode: Mode) -> Self {
        Search {
            table: S::Table::default(),
            workers: vec![Worker::new(space, mode)],
            mode,
            tuning: Tuning::default(),
            team: None,
            together: None,
        }
    }

    fn renew(&mut self, meter: &Meter) -> Result<(), Halt> {
        let mut leases: Vec<_> = self
            .workers
            .iter_mut()
            .map(|worker| &mut worker.lease)
            .collect();
        Ok(self.table.renew(&mut leases, meter)?)
    }
}

impl<S: Space + Clone + Send> Search<S> {
    /// Brings in the other threads on the search that the first worker has begun.
    fn finish_together(&mut self, key: &[u64], meter: &Meter) -> Result<u32, Halt> {
        while self.workers.len() < self.tuning.threads.min(MAX_THREADS) {
            self.workers
                .push(Worker::new(self.workers[0].space.clone(), self.mode));
        }
        let team = self.team.take().unwrap_or_else(Team::new);
        self.workers[1..]
            .iter_mut()
            .try_for_each(|worker| worker.begin(key, Some(&team), meter))?;
        loop {
            self.renew(meter)?;
            team.pause.store(false, Relaxed);
            let table = &self.table;
            let stint = |worker: &mut Worker<S>, meter: &Meter| {
                let stint = worker.run(table, Some(&team), u64::MAX, meter);
                team.pause.store(true, Relaxed);
                stint
            };
            let (first, others) = self.workers.split_at_mut(1);
            let stints: Vec<_> = thread::scope(|scope| {
                // A thread that the system will not start is simply done without.
                let others: Vec<_> = others
                    .iter_mut()
                    .filter_map(|worker| {
                        let meter = meter.fork();
                        thread::Builder::new()
                            .spawn_scoped(scope, move || stint(worker, &meter))
                            .ok()
                    })
                    .collect();
                let mine = stint(&mut first[0], meter);
                let theirs = others.into_iter().map(|other| {
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                theirs.chain([mine]).collect()
            });
            for stint in stints {
                if let Stint::Solved(value) = stint? {
                    self.team = Some(team);
                    return Ok(value);
                }
            }
        }
    }
}

impl<S: Space> Core for Search<S> {
    fn value(
        &mut self,
        realizations: &[u64],
        context: Context,
        quota: u64,
        meter: &Meter,
    ) -> Result<Option<u32>, Halt> {
        let key = self.workers[0].space.encode(realizations, context, meter)?;
        if self.workers[0].opened == 0 {
            self.renew(meter)?;
        } else if let Some(value) = self.table.get(&key) {
            return Ok(Some(value));
        }
        let together = self.together.filter(|_| quota == u64::MAX);
        let until = if together.is_some() {
            self.workers[0].opened + self.tuning.solo_states
        } else {
            quota
        };
        self.workers[0].begin(&key, self.team.as_ref(), meter)?;
        loop {
            match self.workers[0].run(&self.table, None, until, meter)? {
                Stint::Solved(value) => return Ok(Some(value)),
                Stint::Paused => self.renew(meter)?,
                Stint::Spent => {
                    return together.map(|finish| finish(self, &key, meter)).transpose();
                }
            }
        }
    }
}
