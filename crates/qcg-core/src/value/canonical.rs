//! Simplifying a game to its canonical form.

use std::mem;

use super::{Value, Values, number::simplest};
use crate::{Limit, Meter};

impl Values {
    /// The value of the game `{left | right}`.
    pub fn form(&mut self, left: &[Value], right: &[Value], meter: &Meter) -> Result<Value, Limit> {
        meter.tick(left.len() + right.len())?;
        for &option in left.iter().chain(right) {
            self.own(option);
        }
        let [lower, upper] = self.cuts_of([left, right]);
        if lower < upper {
            let (least, most) = ((lower + 1) & !1, (upper - 1) & !1);
            if least > most {
                // Only numbers with a larger denominator than we can hold lie between.
                return Err(Limit::Size);
            }
            return self.bounded(Value::ZERO.moved(simplest(least, most)));
        }
        let mut lists = mem::take(&mut self.spare);
        let value = self.simplify([left, right], [lower, upper], &mut lists, meter);
        self.spare = lists;
        value
    }

    fn simplify(
        &mut self,
        given: [&[Value]; 2],
        cuts: [i128; 2],
        [left, right, pending]: &mut [Vec<Value>; 3],
        meter: &Meter,
    ) -> Result<Value, Limit> {
        for (side, kept) in [&mut *left, &mut *right].into_iter().enumerate() {
            kept.clear();
            for &option in given[side] {
                // Most options are no better than the number that the best one guarantees.
                let [own_left, own_right] = self.cuts(option);
                let hopeless = match side {
                    0 => own_left < cuts[0] && own_right < cuts[0],
                    _ => own_right > cuts[1] && own_left > cuts[1],
                };
                if !hopeless {
                    self.admit(kept, option, side, meter)?;
                }
            }
        }
        let draft = self.push([left, right], cuts)?;
        self.comparisons.set_draft(Some(draft));
        let game = self.unmoved(draft);
        let bypassed = (self.bypass(game, 0, left, pending, meter))
            .and_then(|()| self.bypass(game, 1, right, pending, meter));
        self.comparisons.set_draft(None);
        self.pop();
        bypassed?;
        self.intern(left, right, meter)
    }

    /// Whether the player of `side` likes `b` at least as much as `a`.
    #[inline]
    fn prefers(&mut self, side: usize, a: Value, b: Value, meter: &Meter) -> Result<bool, Limit> {
        let (low, high) = if side == 0 { (a, b) } else { (b, a) };
        self.at_most(low, high, meter)
    }

    /// Adds `option` to a list in which none dominates another, and keeps the list so.
    fn admit(
        &mut self,
        kept: &mut Vec<Value>,
        option: Value,
        side: usize,
        meter: &Meter,
    ) -> Result<(), Limit> {
        meter.tick(kept.len() / 4)?;
        if kept.contains(&option) {
            return Ok(());
        }
        for &other in kept.iter() {
            if self.prefers(side, option, other, meter)? {
                return Ok(());
            }
        }
        for index in (0..kept.len()).rev() {
            if self.prefers(side, kept[index], option, meter)? {
                kept.swap_remove(index);
            }
        }
        kept.push(option);
        Ok(())
    }

    /// Replaces each reversible option of `game` in `kept` by the options that it reverses to.
    ///
    /// Numbers count as having no options. That is sound because `game` is not a number, so
    /// another option dominates any number that reverses and any option of a number reversed to.
    fn bypass(
        &mut self,
        game: Value,
        side: usize,
        kept: &mut Vec<Value>,
        pending: &mut Vec<Value>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        pending.clear();
        for index in (0..kept.len()).rev() {
            if self.reverses(game, side, kept[index], pending, meter)? {
                kept.swap_remove(index);
            }
        }
        while let Some(option) = pending.pop() {
            if !self.reverses(game, side, option, pending, meter)? {
                self.admit(kept, option, side, meter)?;
            }
        }
        Ok(())
    }

    /// Whether `option` is reversible. If so, its replacements are added to `pending`.
    fn reverses(
        &mut self,
        game: Value,
        side: usize,
        option: Value,
        pending: &mut Vec<Value>,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        for index in 0..self.count(option.shape, 1 - side) {
            meter.tick(1)?;
            let reply = self.option(option, 1 - side, index);
            if self.prefers(side, reply, game, meter)? {
                meter.reserve(self.count(reply.shape, side) * size_of::<Value>())?;
                pending.extend(self.listed(reply, side));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
