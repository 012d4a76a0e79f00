//! One open state, and the reasoning that narrows its candidates.
//!
//! All of it rests on one *trial*: look for a child with the value `j`. If there is one, the state
//! does not have the value `j`. If there is none, its value is at most `j`. To learn whether a state
//! has the nimber `k`, try `k` first, since one child can refute it, and then each smaller candidate.
//! An outcome is the single trial of 0.
//!
//! Outcomes beside a Nim heap would give nimbers too, but their trials share nothing: Node Kayles on a path
//! of 18 opens nine times the states.

use qcg_core::{Limit, Meter};

use super::{
    bits::bits,
    candidates::{Candidates, Goal, LARGE},
    run::{FORK_TASKS, task},
    space::{Children, Space, Unlisted},
    table::Table,
};
use crate::question::{Halt, Mode, errand::Fork};

/// A child that is waiting to be searched. The least goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Waiting {
    /// Its rank, above its place among the children.
    order: u64,
    /// Where its key begins.
    offset: usize,
}

impl Waiting {
    fn place(self) -> usize {
        self.order as u32 as usize
    }
}

#[derive(Debug)]
pub(crate) struct Frame {
    pub(crate) key: Vec<u64>,
    pub(crate) candidates: Candidates,
    goal: Goal,
    /// How many states the worker had opened before this one.
    pub(crate) opened_before: u64,
    /// What was announced to the team, or 0.
    pub(crate) announced: u64,

    children: Children,
    /// The candidates of each child that has a key.
    theirs: Vec<Candidates>,
    /// At least the bits of all those candidates.
    possible: u64,
    unlisted: Unlisted,
    /// Children that were settled, and then dropped to save memory.
    dropped: usize,

    /// The value on trial.
    pub(crate) sought: u32,
    /// The children that may have it, the next one last.
    queue: Vec<Waiting>,
    /// How many children, and how many words of their keys, have been considered for the queue.
    considered: (usize, usize),
    /// Those put off because another thread was inside them.
    deferred: Vec<Waiting>,
    /// The child taken last.
    current: Waiting,
    /// How many children have been taken in this trial.
    taken: u32,
    /// A bit for each trial that was put off, because another thread had begun it.
    postponed: u64,
}

/// What a frame needs next.
pub(crate) enum Need {
    /// Its goal is met.
    Nothing,
    MoreChildren,
    /// A search of [`Frame::child`], which may not be put off if `is_due`.
    Child {
        is_due: bool,
    },
}

impl Default for Frame {
    fn default() -> Frame {
        Frame {
            key: Vec::new(),
            candidates: Candidates::ANY_NIMBER,
            goal: Goal::Value,
            opened_before: 0,
            announced: 0,
            children: Children::default(),
            theirs: Vec::new(),
            possible: 0,
            unlisted: Unlisted::Nothing,
            dropped: 0,
            sought: 0,
            queue: Vec::new(),
            considered: (0, 0),
            deferred: Vec::new(),
            current: Waiting::default(),
            taken: 0,
            postponed: 0,
        }
    }
}

impl Frame {
    /// Starts on a state whose `candidates` do not yet meet `goal`.
    pub(crate) fn reset(&mut self, key: &[u64], candidates: Candidates, goal: Goal) {
        key.clone_into(&mut self.key);
        self.candidates = candidates;
        // Large nimbers can be struck out only in turn, so they may as well be found exactly.
        (self.goal, self.sought) = match goal {
            // With no bound on the height, a trial of a large value would go to the end of every line.
            // With one, the smaller values first would suit Geography, but triple the states of Node Kayles.
            Goal::Is(..LARGE) if candidates.contains(LARGE) => (goal, candidates.least()),
            Goal::Is(value @ ..LARGE) => (goal, value),
            _ => (Goal::Value, candidates.least()),
        };
        self.drop_children();
        self.children.known.clear();
        self.unlisted = Unlisted::Cheap;
        self.queue.clear();
        self.deferred.clear();
        (self.taken, self.postponed, self.dropped, self.possible) = (0, 0, 0, 0);
    }

    fn drop_children(&mut self) {
        self.dropped += self.theirs.len();
        self.children.keys.clear();
        self.children.heights.clear();
        self.theirs.clear();
        self.considered = (0, 0);
    }

    pub(crate) fn is_done(&self) -> bool {
        self.goal.is_met(self.candidates)
    }

    /// Draws every conclusion that needs no more facts.
    pub(crate) fn need(&mut self, space: &dyn Space, table: &Table, mode: Mode) -> Need {
        loop {
            if self.is_done() {
                return Need::Nothing;
            }
            if !self.candidates.contains(self.sought) {
                self.begin_trial();
            } else if self.children.known.contains(self.sought) {
                self.candidates = self.candidates.without(self.sought);
            } else if self.unlisted == Unlisted::Cheap {
                return Need::MoreChildren;
            } else if self.considered.0 < self.theirs.len() {
                self.enqueue(space, table, mode);
            } else if let Some(next) = self.queue.pop() {
                self.current = next;
                return Need::Child { is_due: false };
            } else if matches!(self.unlisted, Unlisted::About(_)) {
                return Need::MoreChildren;
            } else if !self.deferred.is_empty() {
                self.current = self.deferred.remove(0);
                return Need::Child { is_due: true };
            } else if self.dropped + self.theirs.len() == 0 && self.is_terminal() {
                self.candidates = Candidates::exactly(mode.terminal());
            } else {
                self.candidates = self.candidates.at_most(self.sought);
                if !self.is_done() {
                    self.begin_trial();
                }
            }
        }
    }

    fn is_terminal(&self) -> bool {
        self.unlisted == Unlisted::Nothing && self.children.known.is_empty()
    }

    /// The bits of the candidates below the goal whose trials have not been put off.
    fn untried(&self) -> u64 {
        match self.goal {
            Goal::Is(value) => self.candidates.bits() & !self.postponed & ((1 << value) - 1),
            Goal::Value => 0,
        }
    }

    /// Going from the top down, or from the rarest value, saves at best 2% of the states of Nim.
    fn begin_trial(&mut self) {
        self.sought = match self.untried() {
            0 => self.candidates.least(),
            untried => untried.trailing_zeros(),
        };
        self.queue.clear();
        self.deferred.clear();
        (self.taken, self.considered) = (0, (0, 0));
        if self.unlisted == Unlisted::Unwanted {
            self.unlisted = Unlisted::Cheap;
        }
    }

    /// Has the space list more children, and learns what the table knows of them.
    pub(crate) fn list(
        &mut self,
        depth: usize,
        space: &mut dyn Space,
        table: &Table,
        mode: Mode,
        scratch: &mut Vec<u64>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        if mode != Mode::Nimber && self.deferred.is_empty() && self.unlisted != Unlisted::Cheap {
            self.drop_children();
        }
        let (first, offset) = (self.theirs.len(), self.children.keys.len());
        self.unlisted = space.list(depth, self.sought, &mut self.children, meter)?;
        let Children {
            keys,
            heights,
            known,
        } = &mut self.children;
        if u32::try_from(heights.len()).is_err() {
            return Err(Limit::Size.into());
        }
        let unknown = |&height| match mode {
            Mode::Nimber => Candidates::up_to(u32::from(height)),
            _ => Candidates::ANY_OUTCOME,
        };
        self.theirs.extend(heights[first..].iter().map(unknown));
        table.look_up(&keys[offset..], &mut self.theirs[first..], scratch);

        let (mut exact, mut possible) = (0, 0);
        for child in &self.theirs[first..] {
            exact |= child.exact_bit();
            possible |= child.word();
        }
        known.insert_bits(exact);
        if Candidates::from_word(possible).is_some_and(Candidates::is_large) {
            (self.theirs[first..]
                .iter()
                .filter_map(|child| child.exact()))
            .for_each(|value| known.insert(value));
        }
        self.strike_known(mode);
        self.possible |= possible;
        if mode == Mode::Nimber && self.unlisted == Unlisted::Nothing {
            // No child can have this nimber, so the state has at most this.
            let gap = (self.possible | self.children.known.bits()).trailing_ones();
            if gap < LARGE {
                self.candidates = self.candidates.at_most(gap);
            }
        }
        Ok(())
    }

    /// A state does not have the nimber of any child. A won child tells nothing about an outcome.
    fn strike_known(&mut self, mode: Mode) {
        let telling = if mode == Mode::Nimber { !0 } else { 1 };
        self.candidates = (self.candidates).without_bits(self.children.known.bits() & telling);
    }

    /// Queues the new children that may have the value sought.
    fn enqueue(&mut self, space: &dyn Space, table: &Table, mode: Mode) {
        let all = (self.theirs.len(), self.children.keys.len());
        let (first, mut offset) = std::mem::replace(&mut self.considered, all);
        let Children { keys, heights, .. } = &self.children;
        let layout = table.layout();
        for (place, child) in self.theirs.iter().enumerate().skip(first) {
            let len = layout.len(keys[offset]);
            if child.contains(self.sought) {
                let size = space.size(&keys[offset..offset + len]);
                // Most states have the largest nimber that their height allows, and the more so
                // the fuller they are. A small state is the quickest to prove lost. Putting
                // first those with few candidates left opens up to 15% more states.
                let rank = match mode {
                    Mode::Nimber => u64::from(heights[place]) << 16 | u64::from(!size),
                    _ => u64::from(size),
                };
                let order = rank << 32 | place as u64;
                self.queue.push(Waiting { order, offset });
            }
            offset += len;
        }
        (self.queue).sort_unstable_by_key(|waiting| std::cmp::Reverse(waiting.order));
    }

    /// The key and the candidates of the child that [`need`](Self::need) asked for.
    pub(crate) fn child(&self, table: &Table) -> (&[u64], Candidates) {
        let key = &self.children.keys[self.current.offset..];
        let len = table.layout().len(key[0]);
        (&key[..len], self.theirs[self.current.place()])
    }

    /// Takes in what has been found out about that child.
    pub(crate) fn learn(&mut self, candidates: Candidates, mode: Mode) {
        self.theirs[self.current.place()] = candidates;
        self.taken += 1;
        if let Some(value) = candidates.exact() {
            self.children.known.insert(value);
            self.strike_known(mode);
        }
    }

    /// Leaves that child to another thread for now, if there is other work that is likely to be
    /// needed. The first child often decides a trial alone, so then only another trial will do.
    pub(crate) fn put_off(&mut self) -> bool {
        if self.taken > 0 {
            self.deferred.push(self.current);
            return true;
        }
        let bit = 1 << self.sought.min(LARGE);
        let has_other = self.untried() & bit != 0 && self.untried() != bit;
        if has_other {
            self.postponed |= bit;
            self.begin_trial();
        }
        has_other
    }

    /// Adds what this frame waits for, if it lies at `depth` and has `spent` states on earlier children.
    /// That is a fork of trials, unless the present one meets its goal, and then a fork of children.
    pub(crate) fn forks(&self, table: &Table, (depth, spent): (usize, u64), line: &mut Vec<Fork>) {
        if self.candidates.bits().count_ones() > 2 && self.goal != Goal::Is(self.sought) {
            // With no bound on the height, each trial needs the one before.
            let (others, failed) = match self.goal {
                _ if self.candidates.contains(LARGE) => (0, 0),
                Goal::Is(value) => (self.candidates.bits() & ((1 << value) - 1), u32::MAX),
                Goal::Value => (self.candidates.bits(), self.sought),
            };
            let others = bits(others)
                .map(|it| it as u32)
                .filter(|&it| it != self.sought);
            let trials = std::iter::once(self.sought).chain(others);
            line.push(Fork {
                tasks: trials.map(|it| task(&self.key, Some(it), depth)).collect(),
                failed: failed.into(),
                spent: 0,
            });
        }
        let waiting = [&self.current].into_iter().chain(&self.deferred);
        let child = |waiting: &Waiting| {
            let key = &self.children.keys[waiting.offset..];
            task(
                &key[..table.layout().len(key[0])],
                Some(self.sought),
                depth + 1,
            )
        };
        line.push(Fork {
            tasks: (waiting
                .chain(self.queue.iter().rev())
                .take(FORK_TASKS)
                .map(child))
            .collect(),
            failed: self.taken.into(),
            spent,
        });
    }

    /// How many children are known not to have the value sought, and about how many there are.
    pub(crate) fn progress(&self) -> (usize, usize) {
        let listed = self.dropped + self.theirs.len();
        let open = self.queue.len() + self.deferred.len() + 1;
        let unlisted = match self.unlisted {
            Unlisted::About(count) => count,
            _ => 0,
        };
        (listed.saturating_sub(open), listed + unlisted)
    }
}
