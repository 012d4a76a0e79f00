//! When a table grows, and what it forgets if it may not.

use std::sync::{Mutex, PoisonError};

use qcg_core::{Limit, Meter};

use super::{Entry, Lease, mix};
use crate::question::tuning::WhenFull;

/// A smaller table is made and filled by one thread.
pub(super) const SHARED_WORDS: usize = 1 << 18;

/// What a table is told when it renews its leases.
#[derive(Clone, Copy)]
pub(super) struct Renewal<'a> {
    pub(super) threads: usize,
    pub(super) when_full: WhenFull,
    pub(super) meter: &'a Meter,
}

impl Renewal<'_> {
    /// Whether a table of `bytes` may take `more`.
    pub(super) fn fits(&self, bytes: usize, more: usize) -> bool {
        match self.when_full {
            WhenFull::GiveUp => more < 1 << 20 || self.meter.has_room(more as u64),
            // The rest of the search needs some room to go on in.
            WhenFull::Forget { most_bytes } => {
                let spare = (bytes + more) / 16 + (1 << 20);
                bytes + more <= most_bytes
                    && (bytes + more < 1 << 18 || self.meter.has_room((more + spare) as u64))
            }
        }
    }

    /// Does `work` on every one of `parts`, which together touch `words` of memory.
    pub(super) fn share_out<T>(
        &self,
        parts: impl Iterator<Item = T> + Send,
        words: usize,
        work: impl Fn(T, &Meter) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let parts = Mutex::new(parts);
        let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |meter: &Meter| std::iter::from_fn(next).try_for_each(|part| work(part, meter));
        self.on_threads(words, &drain)
    }

    fn on_threads(
        &self,
        words: usize,
        work: &(dyn Fn(&Meter) -> Result<(), Limit> + Sync),
    ) -> Result<(), Limit> {
        let threads = self.threads.min(words / SHARED_WORDS).max(1);
        let results = self.meter.on_threads(0..threads, |_, meter| work(meter));
        results.into_iter().collect()
    }
}

/// How full the slots of a table are.
#[derive(Debug, Default)]
pub(super) struct Load {
    pub(super) entries: usize,
    /// How many times the table has forgotten.
    purges: u64,
}

/// What the slots of a table need.
pub(super) enum Step {
    /// They may be filled up to this many.
    Fill(usize),
    /// There must be this many.
    Grow(usize),
    Forget,
}

impl Load {
    pub(super) fn count_written(&mut self, leases: &mut [&mut Lease]) {
        for lease in leases {
            self.entries += std::mem::take(&mut lease.written);
            lease.entries = 0;
        }
    }

    pub(super) fn may_forget(&self, renewal: Renewal<'_>) -> bool {
        renewal.when_full != WhenFull::GiveUp && self.entries >= 16 * renewal.threads
    }

    /// The next step for `slots` that work best up to `eighths` full. `fits` says whether there is
    /// room for a given number of them.
    pub(super) fn step(
        &self,
        slots: usize,
        eighths: usize,
        renewal: Renewal<'_>,
        fits: impl Fn(usize) -> bool,
    ) -> Step {
        let needed = self.entries + self.entries / 16 + renewal.threads;
        if needed <= slots / 8 * eighths {
            return Step::Fill(slots / 8 * eighths);
        }
        let factor = if slots < 1 << 16 { 4 } else { 2 };
        let larger = (slots * factor).max(needed.next_power_of_two()).max(64);
        // A crowded table is slower, but better than no answer.
        let crowded = slots / 8 * if self.may_forget(renewal) { 6 } else { 7 };
        if slots == 0 || fits(larger) {
            Step::Grow(larger)
        } else if needed <= crowded {
            Step::Fill(crowded)
        } else if self.may_forget(renewal) {
            Step::Forget
        } else {
            Step::Grow(larger)
        }
    }

    /// Shares the slots up to `most` among the first `threads` leases.
    pub(super) fn share(&self, most: usize, leases: &mut [&mut Lease], threads: usize) {
        for lease in &mut leases[..threads] {
            lease.entries = (most - self.entries) / threads;
        }
    }

    /// A test that the cheapest two fifths of `entries` fail. It takes an entry and its hash.
    pub(super) fn purge(
        &mut self,
        entries: &mut dyn Iterator<Item = Entry>,
    ) -> impl Fn(Entry, u64) -> bool + use<> {
        let mut counts = [0; Entry::COSTS];
        entries.for_each(|entry| counts[entry.cost()] += 1);
        let (mut wanted, mut cost) = (counts.iter().sum::<usize>() * 2 / 5, 0);
        while wanted > counts[cost] {
            wanted -= counts[cost];
            cost += 1;
        }
        // Of the entries that cost just this much, a share goes, chosen afresh each time.
        let share = (wanted as u64 * 256).div_ceil(counts[cost].max(1) as u64);
        self.purges += 1;
        let salt = self.purges;
        move |entry, hash| (entry.cost(), mix(hash ^ salt) >> 56) >= (cost, share)
    }
}
