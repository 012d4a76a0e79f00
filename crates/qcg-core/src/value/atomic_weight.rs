//! How many ups an infinitesimal is worth.

use std::cmp::Ordering;

use super::{
    Number, Value, Values,
    followers::{Found, Walk},
    number::ONE,
    print::Printer,
    products::bisected,
};
use crate::{Limit, Meter, Nimber};

impl Values {
    /// The atomic weight *W*, for which the game and *W*·↑ have the same outcome in every sum with a
    /// remote star. It is itself a game, and need not be a number.
    ///
    /// An all-small game has one: in every follower of its canonical form, either both players can move
    /// or neither can. For another infinitesimal, such as a tiny, this does as Siegel's CGSuite does. It works
    /// out a weight by the same rule, and gives `None` unless that passes the test for one.
    pub fn atomic_weight(&mut self, value: Value, meter: &Meter) -> Result<Option<Value>, Limit> {
        if self.stops(value) != [Number::ZERO; 2] {
            return Ok(None);
        }
        let (weight, largest) = self.weight_by_rule(value, meter)?;
        // A canonical form is all-small just when 0 is the only number in it.
        if self.reach(value) == 0 {
            return Ok(Some(weight));
        }
        // The two must differ by at most ↑* and a red kite, which is a remote star with −1 on top.
        let remote = Nimber::new((u64::from(largest) + 1).next_power_of_two().max(2));
        let kite = self.ordinal_sum(Value::from_nimber(remote)?, Value::ZERO.moved(-ONE), meter)?;
        let (up_star, product) = (self.ups(1, 1, meter)?, self.times_up(weight, meter)?);
        let margin = self.sum(up_star, kite, meter)?;
        for [less, more] in [[value, product], [product, value]] {
            let most = self.sum(more, margin, meter)?;
            if !self
                .compare(less, most, meter)?
                .is_some_and(Ordering::is_le)
            {
                return Ok(None);
            }
        }
        Ok(Some(weight))
    }

    /// So many ups, or downs if `count` is negative, and a nimber.
    pub(super) fn ups(&mut self, count: i64, star: u32, meter: &Meter) -> Result<Value, Limit> {
        let mut value = Value::star(star ^ (count & 1) as u32);
        for _ in 0..count.unsigned_abs() {
            meter.tick(1)?;
            // n↑ + *k is {0 | (n − 1)↑ + *(k xor 1)}, except that ↑* is {0, * | 0}.
            let good = &mut [Value::ZERO, Value::star(1)][..1 + usize::from(value == Value::ZERO)];
            value = match count {
                1.. => self.intern(good, &mut [value], meter)?,
                _ => self.intern(&mut [value], good, meter)?,
            };
        }
        Ok(value)
    }

    /// Norton's product of `weight` and ↑.
    fn times_up(&mut self, weight: Value, meter: &Meter) -> Result<Value, Limit> {
        let rewards = [self.ups(2, 1, meter)?, self.ups(-2, 1, meter)?];
        let of_number = &|values: &mut Values, number: Number| {
            let floor = number.raw().div_euclid(ONE) as i64;
            let ends = [
                values.ups(floor, 0, meter)?,
                values.ups(floor + 1, 0, meter)?,
            ];
            bisected(number, ends, |ends, _| {
                values.rewarded(ends.map(|it| vec![it]), rewards, meter)
            })
        };
        self.rebuilt(
            weight,
            rewards,
            (|_, game| game.as_number(), of_number),
            meter,
        )
    }

    /// The weight that the atomic weight calculus gives, and the largest nimber that follows the game. A
    /// number among the followers counts for nothing, nor does one that is added to ups and a nimber.
    fn weight_by_rule(&mut self, value: Value, meter: &Meter) -> Result<(Value, u32), Limit> {
        let followers = self.followers(value, Walk::Games, &Value::is_plain, meter)?;
        let printer = Printer::new(self, &[value.shape]);
        let followers = Vec::from_iter(followers.into_iter().map(|it| (it, printer.ups(it.shape))));
        let mut found = Found::<(Value, u32)>::new();
        for (game, ups) in followers {
            if game.is_plain() {
                let largest = if game.shift == Number::ZERO {
                    game.shape.0
                } else {
                    0
                };
                found.set(game, (Value::ZERO, largest), meter)?;
                continue;
            }
            let options = (0..2).flat_map(|side| self.listed(game, side));
            let largest = options.map(|option| found.of(option).1).max().unwrap_or(0);
            if let Some((count, _)) = ups {
                found.set(
                    game,
                    (Value::ZERO.moved(i128::from(count) * ONE), largest),
                    meter,
                )?;
                continue;
            }
            let mut sides = self.mapped(game, &|option| found.of(option).0);
            for (side, toll) in sides.iter_mut().zip([-2 * ONE, 2 * ONE]) {
                side.iter_mut().for_each(|each| *each = each.moved(toll));
            }
            let mut weight = self.form(&sides[0], &sides[1], meter)?;
            if weight.as_number().is_some_and(|it| it.denominator() == 1) {
                // Several integers may fit. The comparison with a remote star picks one.
                let remote = Value::from_nimber(Nimber::new(u64::from(largest) + 1))?;
                let [lower, upper] = self.cuts_of([&sides[0], &sides[1]]);
                weight = Value::ZERO.moved(match self.compare(game, remote, meter)? {
                    Some(Ordering::Greater) => (upper - 1) & !(ONE - 1),
                    Some(Ordering::Less) => (lower + ONE - 1) & !(ONE - 1),
                    _ => 0,
                });
            }
            found.set(game, (weight, largest), meter)?;
        }
        Ok(found.of(value))
    }
}
