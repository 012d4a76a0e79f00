//! Multiples and ordinal sums.

use super::{
    Number, Value, Values,
    followers::{Found, Walk},
    number::ONE,
};
use crate::{Limit, Meter, Player};

/// The most copies of a value whose multiples keep growing. Their sum takes time in the square of this.
const MOST_COPIES: u128 = 1 << 14;
/// The most that are added up to learn whether they do. The order of a game is infinite or a power of two.
const LONGEST_ORDER: u128 = 16;
/// The largest size of a number on top of an ordinal sum. Each unit is a stored form.
const TALLEST: i128 = ONE << 20;

impl Values {
    /// The sum of `count` copies of `value`, or of its negative if `count` is negative.
    ///
    /// More than 16,384 give [`Limit::Size`], unless 16 copies make a number.
    pub fn multiple(&mut self, value: Value, count: i128, meter: &Meter) -> Result<Value, Limit> {
        let copies = count.unsigned_abs();
        if copies > MOST_COPIES {
            self.copies(value, LONGEST_ORDER, meter)?
                .as_number()
                .ok_or(Limit::Size)?;
        }
        let step = if count < 0 {
            self.negative(value, meter)?
        } else {
            value
        };
        self.copies(step, copies, meter)
    }

    fn copies(&mut self, value: Value, count: u128, meter: &Meter) -> Result<Value, Limit> {
        let mut total = Value::ZERO;
        for place in (0..u128::BITS - count.leading_zeros()).rev() {
            total = self.sum(total, total, meter)?;
            if count >> place & 1 == 1 {
                total = self.sum(total, value, meter)?;
            }
        }
        Ok(total)
    }

    /// The ordinal sum `base`:`top`. A player moves in either, and a move in `base` removes `top`.
    ///
    /// Equal bases in other forms can give other sums. This uses the canonical form.
    pub fn ordinal_sum(&mut self, base: Value, top: Value, meter: &Meter) -> Result<Value, Limit> {
        meter.reserve(4 * size_of::<Value>() * self.count(self.own(base).shape, 0))?;
        let below = Player::BOTH.map(|player| Vec::from_iter(self.options(base, player)));
        let stacked = |values: &mut Values, [left, right]: [&[Value]; 2]| {
            let [left, right] = [[&below[0], left].concat(), [&below[1], right].concat()];
            values.form(&left, &right, meter)
        };
        let mut sums = Found::new();
        for game in self.followers(top, Walk::Games, &|it| it.as_number().is_some(), meter)? {
            let sum = match game.as_number() {
                Some(number) if number.raw().abs() > TALLEST => return Err(Limit::Size),
                Some(number) => {
                    // The sums with the two integers around it, of which the second is further from 0.
                    let (side, mut ends) = (usize::from(number < Number::ZERO), [base; 2]);
                    for _ in 0..number.raw().unsigned_abs().div_ceil(ONE as u128) {
                        let mut sides = [&[][..]; 2];
                        sides[side] = &ends[1..];
                        ends = [ends[1], stacked(self, sides)?];
                    }
                    match number.denominator() {
                        1 => ends[1],
                        _ => bisected(number, [ends[side], ends[1 - side]], |[low, high], _| {
                            stacked(self, [&[low], &[high]])
                        })?,
                    }
                }
                None => {
                    let [left, right] = self.mapped(game, &|option| sums.of(option));
                    stacked(self, [&left, &right])?
                }
            };
            sums.set(game, sum, meter)?;
        }
        Ok(sums.of(top))
    }
}

/// The image of `number` under a map that is defined by options, given the `ends` to which it takes the
/// integer at or below it and the next. `image` gets the images of a fraction's two options, and that fraction.
pub(super) fn bisected(
    number: Number,
    mut ends: [Value; 2],
    mut image: impl FnMut([Value; 2], Number) -> Result<Value, Limit>,
) -> Result<Value, Limit> {
    for place in (number.step().ilog2()..ONE.ilog2()).rev() {
        let middle = Number::from_raw((number.raw() >> place | 1) << place);
        ends[usize::from(number.raw() >> place & 1 == 0)] = image(ends, middle)?;
    }
    Ok(ends[0])
}
