//! Hands out jobs, and passes each seat's news on to the others.

use hashbrown::HashMap;

use super::{
    Unreadable,
    message::{self, Job, Report},
    tree::{Share, Tree},
};
use crate::question::errand::Slice;

/// A job gets about one part in this many of what each seat has searched so far. So a short search is
/// split finely, and a long one loses little between its jobs.
const PARTS: u64 = 16;
/// A few seconds' worth.
const LONGEST_SLICE: u64 = 1 << 21;
/// A fact is told if it took this many states, and two for each seat, since every seat must read it.
/// Telling all facts halves the states of a nimber on eight seats, but takes longer.
const LEAST_TOLD: u64 = 16;

#[derive(Debug, Default)]
struct Seat {
    jobs: u64,
    /// How many of the reports it has been sent the news of.
    heard: usize,
    share: Option<Share>,
}

/// Hands out the jobs of one search. The caller numbers the seats, and never uses a number twice.
#[derive(Debug)]
pub struct Driver {
    tree: Tree,
    seats: HashMap<usize, Seat>,
    /// The seat and the bulletins of each report. They are kept for seats that come later.
    news: Vec<(usize, Vec<u8>)>,
    states: u64,
    shortest_slice: u64,
}

impl Driver {
    /// A job may search at least `shortest_slice` states, which should take longer than to send it.
    pub fn new(shortest_slice: u64) -> Driver {
        Driver {
            tree: Tree::default(),
            seats: HashMap::new(),
            news: Vec::new(),
            states: 0,
            shortest_slice,
        }
    }

    /// The states of all the jobs that have been reported.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The next job for `seat`, which is idle and one of so many `seats`. There is none if it would
    /// probably be needless, but there is one whenever all seats are idle.
    pub fn job(&mut self, seat: usize, seats: usize) -> Option<Vec<u8>> {
        let slice = self.slice(seats as u64);
        let share = self.tree.hand_out(seat, seats.max(1), slice.states)?;
        Some(self.write(seat, slice, Some(share)))
    }

    /// A job that only brings `seat` up to date, and needs no report.
    pub fn news(&mut self, seat: usize) -> Vec<u8> {
        self.write(seat, self.slice(1), None)
    }

    /// Takes in the report on the job of `seat`.
    pub fn report(&mut self, seat: usize, mut bytes: &[u8]) -> Result<(), Unreadable> {
        let report: Report = message::take_head(&mut bytes)?;
        self.news.push((seat, bytes.to_vec()));
        self.states += report.states;
        self.take_back(seat, report);
        Ok(())
    }

    /// Puts the tasks of `seat` on offer again. It must get no more jobs.
    pub fn lose(&mut self, seat: usize) {
        self.take_back(seat, Report::default());
    }

    fn take_back(&mut self, seat: usize, report: Report) {
        if let Some(share) = self.seats.get_mut(&seat).and_then(|it| it.share.take()) {
            self.tree.take_back(&share, seat, report);
        }
    }

    fn slice(&self, seats: u64) -> Slice {
        let part = self.states / (PARTS * seats.max(1));
        let states = part.min(LONGEST_SLICE).max(self.shortest_slice);
        Slice {
            states,
            least_told: LEAST_TOLD.max(2 * seats),
            least_forked: states / 4,
        }
    }

    fn write(&mut self, seat: usize, slice: Slice, share: Option<Share>) -> Vec<u8> {
        let own = self.seats.entry(seat).or_default();
        let mut bytes = message::encode(&Job {
            teller: seat as u64 + 1,
            number: own.jobs,
            slice,
            tasks: share.iter().flat_map(|it| self.tree.tasks(it)).collect(),
        });
        for (_, told) in self.news[own.heard..].iter().filter(|it| it.0 != seat) {
            bytes.extend_from_slice(told);
        }
        (own.jobs, own.heard, own.share) = (own.jobs + 1, self.news.len(), share);
        bytes
    }
}
