//! The nimbers of single heaps or rows, by size, as the methods for those games keep them.

use std::ops::Deref;

use qcg_core::Meter;

use crate::{
    log::{CheckpointError, Fact, Part, Terms, Writer},
    question::{Halt, tuning::Tuning},
};

/// The nimbers in one fact.
const RUN: usize = 1 << 12;

#[derive(Default)]
pub(crate) struct Sequence {
    nimbers: Vec<u32>,
    /// How many of them are in a checkpoint.
    saved: usize,
}

impl Sequence {
    /// Adds the next nimber, which counts as a state.
    #[inline]
    pub(crate) fn add(&mut self, nimber: u32, tuning: &Tuning, meter: &Meter) -> Result<(), Halt> {
        self.nimbers.push(nimber);
        meter.count_state()?;
        match self.len().is_multiple_of(RUN) && tuning.is_pause_due(1, 0, meter) {
            true => Err(Halt::Pause),
            false => Ok(()),
        }
    }

    pub(crate) fn save(&mut self, terms: Terms, digest: u64, writer: &mut Writer<'_>) {
        let first = if writer.wants_all { 0 } else { self.saved };
        for (size, run) in (first..)
            .step_by(RUN)
            .zip(self.nimbers[first..].chunks(RUN))
        {
            let part = writer.part((terms, true, Vec::new()), || digest);
            let run = Vec::from_iter(run.iter().map(|&it| it.into()));
            writer.fact(part, &Fact::plain(&run, size as u64));
        }
        self.saved = self.len();
    }

    pub(crate) fn restore(
        &mut self,
        part: &Part,
        digest: u64,
        meter: &Meter,
    ) -> Result<(), CheckpointError> {
        part.heading.confirm(digest)?;
        part.each_fact(meter, &mut |fact| {
            for (&nimber, step) in fact.realizations.iter().zip(0..) {
                // No nimber exceeds its size.
                if fact.values.checked_add(step) == Some(self.len() as u64)
                    && nimber <= self.len() as u64
                {
                    self.nimbers.push(nimber as u32);
                }
            }
            Ok(())
        })?;
        self.saved = self.len();
        Ok(())
    }
}

impl Deref for Sequence {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.nimbers
    }
}
