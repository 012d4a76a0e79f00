//! Puts facts that were found elsewhere into a table, a few dozen at a time.

use qcg_core::Meter;

use super::{
    Tuning,
    search::{Searcher, State},
    space::Space,
    table::Entry,
};
use crate::oracle::Halt;

/// So many places in the table are loaded side by side.
const BATCH: usize = 64;

pub(super) struct Intake<'a> {
    searcher: &'a mut Searcher,
    space: &'a mut dyn Space,
    tuning: &'a Tuning,
    meter: &'a Meter,
    keys: Vec<u64>,
    entries: Vec<Entry>,
}

impl<'a> Intake<'a> {
    pub(super) fn new(
        (searcher, space): (&'a mut Searcher, &'a mut dyn Space),
        tuning: &'a Tuning,
        meter: &'a Meter,
    ) -> Self {
        Intake {
            searcher,
            space,
            tuning,
            meter,
            keys: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// A lazy search looks for a state's image near the start, and deeper for the state itself. So
    /// a state that `is_near` the start gets both keys.
    pub(super) fn add(
        &mut self,
        state: State<'_>,
        entry: Entry,
        is_near: bool,
    ) -> Result<(), Halt> {
        self.meter.tick(1)?;
        if is_near {
            self.keys.extend(self.space.encode(state, self.meter)?);
            self.entries.push(entry);
        }
        self.keys.extend(self.space.encode_deep(state, self.meter)?);
        self.entries.push(entry);
        match self.entries.len() {
            BATCH.. => self.flush(),
            _ => Ok(()),
        }
    }

    /// It must be called after the last [`add`](Self::add).
    pub(super) fn flush(&mut self) -> Result<(), Halt> {
        (self.searcher).restore(&self.keys, &self.entries, self.tuning, self.meter)?;
        self.keys.clear();
        self.entries.clear();
        Ok(())
    }
}
