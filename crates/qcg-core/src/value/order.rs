//! The partial order of games.

use std::cmp::Ordering;

use hashbrown::HashMap;

use super::{Number, Shape, Value, Values, store::make_room};
use crate::{Limit, Meter};

/// Two shapes, and how far the second is shifted from the first.
type Key = (Shape, Shape, Number);

#[derive(Default)]
pub(super) struct Comparisons {
    known: HashMap<Key, bool>,
    /// The shape that is being simplified, which will not stay in the store.
    draft: Option<Shape>,
    known_of_draft: HashMap<Key, bool>,
    stack: Vec<Frame>,
}

/// The question whether `low ≤ high`, with the next option to try as a refutation.
#[derive(Clone, Copy)]
struct Frame {
    low: Value,
    high: Value,
    next: usize,
}

impl Comparisons {
    pub(super) fn set_draft(&mut self, draft: Option<Shape>) {
        self.draft = draft;
        // Clearing takes time in proportion to the capacity.
        if self.known_of_draft.capacity() > 256 {
            self.known_of_draft = HashMap::new();
        }
        self.known_of_draft.clear();
    }

    #[inline]
    fn table(&mut self, low: Value, high: Value) -> (&mut HashMap<Key, bool>, Key) {
        let gap = Number::from_raw(high.shift.raw() - low.shift.raw());
        let table = if self.draft == Some(low.shape) || self.draft == Some(high.shape) {
            &mut self.known_of_draft
        } else {
            &mut self.known
        };
        (table, (low.shape, high.shape, gap))
    }
}

impl Values {
    /// How `a` compares with `b`, where greater is better for Left. `None` means that they are
    /// confused: the first player wins their difference.
    pub fn compare(
        &mut self,
        a: Value,
        b: Value,
        meter: &Meter,
    ) -> Result<Option<Ordering>, Limit> {
        Ok(if self.own(a) == self.own(b) {
            Some(Ordering::Equal)
        } else if self.at_most(a, b, meter)? {
            Some(Ordering::Less)
        } else {
            self.at_most(b, a, meter)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `low ≤ high`.
    #[inline]
    pub(super) fn at_most(
        &mut self,
        low: Value,
        high: Value,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        match self.at_a_glance(low, high) {
            Some(answer) => Ok(answer),
            None => self.search(low, high, meter),
        }
    }

    /// The answer, where the cuts or the table give it. They always do if one game is a number.
    #[inline]
    fn at_a_glance(&mut self, low: Value, high: Value) -> Option<bool> {
        if low.shape == high.shape && low.shift == high.shift {
            return Some(true);
        }
        let (lower, higher) = (self.cuts(low), self.cuts(high));
        if lower[0] > higher[0] || lower[1] > higher[1] {
            return Some(false);
        }
        if lower[0] < higher[1] {
            return Some(true);
        }
        if low.shape == high.shape {
            return Some(low.shift < high.shift);
        }
        if low.shape.node().is_none() && high.shape.node().is_none() {
            return Some(false);
        }
        let (table, key) = self.comparisons.table(low, high);
        table.get(&key).copied()
    }

    /// `low ≤ high` unless `high` is at most a left option of `low`, or a right option of `high` is
    /// at most `low`.
    fn search(&mut self, low: Value, high: Value, meter: &Meter) -> Result<bool, Limit> {
        self.comparisons.stack.clear();
        let mut frame = Frame { low, high, next: 0 };
        let mut refuted = false;
        loop {
            meter.tick(1)?;
            let Frame { low, high, next } = frame;
            let lefts = self.count(low.shape, 0);
            if !refuted && next < lefts + self.count(high.shape, 1) {
                frame.next += 1;
                let (low, high) = match next.checked_sub(lefts) {
                    None => (high, self.option(low, 0, next)),
                    Some(index) => (self.option(high, 1, index), low),
                };
                match self.at_a_glance(low, high) {
                    Some(answer) => refuted = answer,
                    None => {
                        self.comparisons.stack.push(frame);
                        frame = Frame { low, high, next: 0 };
                    }
                }
                continue;
            }
            let answer = !refuted;
            let (table, key) = self.comparisons.table(low, high);
            make_room(table, meter)?;
            table.insert(key, answer);
            match self.comparisons.stack.pop() {
                Some(parent) => (frame, refuted) = (parent, answer),
                None => return Ok(answer),
            }
        }
    }
}
