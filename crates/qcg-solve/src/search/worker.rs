//! One thread's depth-first search, on a stack of its own.

use qcg_core::{Limit, Meter, Tracker};

use super::{
    candidates::{Candidates, Goal},
    frame::{Frame, Need},
    run::{OVERTAKEN_PERIOD, Run, SHARED_DEPTH, Stop, Surroundings, Team, repeats},
    space::Space,
    table::{Entry, Lease, Table},
};
use crate::question::{Halt, Mode, errand::Fork};

#[derive(Debug)]
pub(crate) struct Worker {
    pub(crate) lease: Lease,
    /// States that this worker has opened.
    pub(crate) opened: u64,
    mode: Mode,
    /// Frames from `depth` on are spare.
    frames: Vec<Frame>,
    pub(super) depth: usize,
    scratch: Vec<u64>,
}

impl Worker {
    pub(crate) fn new(mode: Mode) -> Self {
        Worker {
            lease: Lease::default(),
            opened: 0,
            mode,
            frames: vec![Frame::default()],
            depth: 0,
            scratch: Vec::new(),
        }
    }

    /// Drops whatever was being searched, and starts on `key`.
    pub(crate) fn begin(
        &mut self,
        space: &mut dyn Space,
        (key, candidates): (&[u64], Candidates),
        goal: Goal,
        around: Surroundings<'_>,
    ) -> Result<(), Halt> {
        space.begin_at(around.depth);
        if let Some(own) = space.own_search() {
            own.begin(key, around.team);
            return Ok(());
        }
        self.unwind(0, around.team);
        self.frames[0].reset(key, candidates, goal);
        self.push(space, 0, around.meter)
    }

    /// Opens the first spare frame, which has been reset.
    fn push(&mut self, space: &mut dyn Space, announced: u64, meter: &Meter) -> Result<(), Halt> {
        let depth = self.depth;
        (
            self.frames[depth].announced,
            self.frames[depth].opened_before,
        ) = (announced, self.opened);
        self.depth += 1;
        if self.depth == self.frames.len() {
            self.frames.push(Frame::default());
        }
        meter.count_state()?;
        self.opened += 1;
        if repeats(depth, |it| &self.frames[it].key) {
            return Err(Halt::Cycle);
        }
        space.open(depth, &self.frames[depth].key, meter)
    }

    fn unwind(&mut self, depth: usize, team: Option<&Team>) {
        if let Some(team) = team {
            (self.frames[depth..self.depth].iter()).for_each(|it| team.withdraw(it.announced));
        }
        self.depth = depth;
    }

    /// Searches on until the root's goal is met, a pause is needed, or `opened` reaches `until`.
    /// After an error, only [`begin`](Self::begin) may be called.
    pub(crate) fn run(
        &mut self,
        space: &mut dyn Space,
        until: u64,
        tracker: &Tracker<'_>,
        around: Surroundings<'_>,
    ) -> Result<Stop, Halt> {
        if let Some(own) = space.own_search() {
            let (lease, opened) = (&mut self.lease, &mut self.opened);
            return own.run(&mut Run {
                around,
                lease,
                opened,
                until,
                tracker,
            });
        }
        let (table, meter, mode) = (around.table, around.meter, self.mode);
        loop {
            let top = self.depth - 1;
            let frame = &mut self.frames[top];
            match frame.need(space, table, mode) {
                Need::Nothing => {
                    let found = frame.candidates;
                    let states = self.opened - frame.opened_before;
                    let entry = (Entry::new(found, states), states);
                    if !around.put(&frame.key, entry, &mut self.lease) {
                        return Ok(Stop::Paused);
                    }
                    self.unwind(top, around.team);
                    match top.checked_sub(1) {
                        Some(parent) => self.frames[parent].learn(found, mode),
                        None => return Ok(Stop::Solved(found)),
                    }
                }
                Need::MoreChildren => {
                    frame.list(top, space, table, mode, &mut self.scratch, meter)?;
                }
                Need::Child { is_due } => {
                    if top == 0 {
                        let (settled, all) = frame.progress();
                        let least = (mode == Mode::Nimber).then(|| frame.candidates.least());
                        tracker.report(settled, all, least);
                    }
                    if !self.descend(space, is_due, around)? {
                        continue;
                    }
                    if self.opened > until {
                        return Ok(Stop::Spent);
                    }
                    if !self.opened.is_multiple_of(OVERTAKEN_PERIOD) {
                        continue;
                    }
                    let states = self.opened - self.frames[0].opened_before;
                    if around.is_pause_due(states, top) {
                        return Err(Halt::Pause);
                    }
                    if let Some(team) = around.team {
                        self.catch_up(table, team);
                        if team.is_pausing() {
                            return Ok(Stop::Paused);
                        }
                    }
                }
            }
        }
    }

    /// Opens the child that the top frame needs, unless the table has the answer by now or another
    /// thread is working on it.
    fn descend(
        &mut self,
        space: &mut dyn Space,
        is_due: bool,
        around: Surroundings<'_>,
    ) -> Result<bool, Halt> {
        let (table, team, meter) = (around.table, around.team, around.meter);
        let (open, spare) = self.frames.split_at_mut(self.depth);
        let frame = &mut open[self.depth - 1];
        let (goal, (key, listed)) = (Goal::Is(frame.sought), frame.child(table));
        let candidates = table.get(key).map_or(listed, |stored| stored.and(listed));
        if goal.is_met(candidates) {
            frame.learn(candidates, self.mode);
            return Ok(false);
        }
        let goal = if space.is_dense() { Goal::Value } else { goal };
        spare[0].reset(key, candidates, goal);
        let mut announced = 0;
        if let Some(team) = team.filter(|_| self.depth < SHARED_DEPTH) {
            match team.announce(table.layout().hash(key)) {
                Some(hash) => announced = hash,
                None if !is_due && frame.put_off() => return Ok(false),
                None => {}
            }
        }
        self.push(space, announced, meter)?;
        Ok(true)
    }

    /// Adds a fork for each state on the line that has taken at least `least` states so far. What is known
    /// of their nimbers becomes news.
    pub(crate) fn forks(
        &mut self,
        space: &mut dyn Space,
        (around, least): (Surroundings<'_>, u64),
        line: &mut Vec<Fork>,
    ) -> Result<(), Limit> {
        let before = self.opened.saturating_sub(least);
        if let Some(own) = space.own_search() {
            let run = &mut Run {
                around,
                lease: &mut self.lease,
                opened: &mut self.opened,
                until: 0,
                tracker: &around.meter.tracker(),
            };
            return own.forks(before, run, line);
        }
        let pairs = self.frames[..self.depth.min(SHARED_DEPTH)].windows(2);
        for (depth, pair) in
            (around.depth..).zip(pairs.take_while(|it| it[0].opened_before <= before))
        {
            let (frame, spent) = (&pair[0], pair[1].opened_before - pair[0].opened_before);
            frame.forks(around.table, (depth, spent), line);
            if self.mode == Mode::Nimber {
                (self.lease).tell(&frame.key, Entry::new(frame.candidates, spent));
            }
        }
        Ok(())
    }

    /// Leaves the states on this stack that other threads have made needless.
    fn catch_up(&mut self, table: &Table, team: &Team) {
        for depth in 0..self.depth.min(SHARED_DEPTH) {
            let frame = &mut self.frames[depth];
            let stored = table.get(&frame.key);
            frame.candidates = stored.map_or(frame.candidates, |set| set.and(frame.candidates));
            if frame.is_done() || !frame.candidates.contains(frame.sought) {
                return self.unwind(depth + 1, Some(team));
            }
        }
    }
}
