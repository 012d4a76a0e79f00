//! Cooling, heating and the reduced canonical form.

use super::{
    Number, Shape, Value, Values,
    followers::{Found, Walk},
    number::ONE,
    products::bisected,
};
use crate::{Limit, Meter};

type Leaf = fn(&Values, Value) -> Option<Number>;
type Image<'a> = &'a dyn Fn(&mut Values, Number) -> Result<Value, Limit>;

fn itself(_: &mut Values, number: Number) -> Result<Value, Limit> {
    Ok(number.into())
}

impl Values {
    /// The game with a tax of `by` on every move, or `None` unless `by` is more than −1. Cooled by more
    /// than its [temperature](Self::temperature), a game is its [mean](Self::mean). A negative tax is a reward,
    /// and wakes the fractions whose temperature is at least that.
    pub fn cooled(
        &mut self,
        value: Value,
        by: Number,
        meter: &Meter,
    ) -> Result<Option<Value>, Limit> {
        match by.raw() {
            0 => return Ok(Some(self.own(value))),
            tax if tax <= -ONE => return Ok(None),
            ..0 => return self.warmed(value, by, meter).map(Some),
            _ => {}
        }
        self.mast(value, meter)?;
        let is_frozen = |values: &Values, game| values.known_mast(game).0 < by.raw();
        let mut cooled = Found::new();
        for game in self.followers(value, Walk::Shapes, &|game| is_frozen(self, game), meter)? {
            let result = if is_frozen(self, game) {
                Value::ZERO.moved(self.known_mast(game).1)
            } else {
                let mut sides = self.mapped(game, &|option| cooled.translated(option));
                for (side, tax) in sides.iter_mut().zip([-by.raw(), by.raw()]) {
                    side.iter_mut().for_each(|each| *each = each.moved(tax));
                }
                self.form(&sides[0], &sides[1], meter)?
            };
            cooled.set(game, result, meter)?;
        }
        self.bounded(cooled.translated(value)).map(Some)
    }

    /// Cools by a negative `tax`, which is below the temperature of every game but a number.
    fn warmed(&mut self, value: Value, tax: Number, meter: &Meter) -> Result<Value, Limit> {
        let rewards = [-tax.raw(), tax.raw()].map(|it| Value::ZERO.moved(it));
        let of_number = &|values: &mut Values, number: Number| {
            let floor = Value::ZERO.moved(number.raw() & !(ONE - 1));
            bisected(number, [floor, floor.moved(ONE)], |ends, middle| {
                match -middle.step() < tax.raw() {
                    true => Ok(middle.into()),
                    false => values.rewarded(ends.map(|it| vec![it]), rewards, meter),
                }
            })
        };
        self.rebuilt(
            value,
            rewards,
            (|_, game| game.as_number(), of_number),
            meter,
        )
    }

    /// The game with a reward of `by`, which may be any game, for every move until a number is
    /// reached. It does not always undo cooling.
    pub fn heated(&mut self, value: Value, by: Value, meter: &Meter) -> Result<Value, Limit> {
        let rewards = [by, self.negative(by, meter)?];
        self.rebuilt(value, rewards, (|_, game| game.as_number(), &itself), meter)
    }

    /// The reduced canonical form: the simplest game that differs from `value` by an infinitesimal.
    ///
    /// It is found by Calistrate's method: heat by \*, and then drop the star of each *x*\*.
    pub fn reduced(&mut self, value: Value, meter: &Meter) -> Result<Value, Limit> {
        let nearest = |values: &Values, game| {
            let [left, right] = values.stops(game);
            (left == right).then_some(left)
        };
        let heated = self.rebuilt(value, [Value::star(1); 2], (nearest, &itself), meter)?;
        let unstarred = |_: &Values, game: Value| (game.shape <= Shape(1)).then_some(game.shift);
        self.rebuilt(heated, [Value::ZERO; 2], (unstarred, &itself), meter)
    }

    /// Replaces each follower for which `leaf` gives a number by the `image` of that. In every
    /// other, each side's reward is added to its options.
    pub(super) fn rebuilt(
        &mut self,
        value: Value,
        rewards: [Value; 2],
        (leaf, image): (Leaf, Image<'_>),
        meter: &Meter,
    ) -> Result<Value, Limit> {
        let mut rebuilt = Found::new();
        let is_leaf = |game| leaf(self, game).is_some();
        for game in self.followers(value, Walk::Games, &is_leaf, meter)? {
            let result = match leaf(self, game) {
                Some(number) => image(self, number)?,
                None => {
                    let sides = self.mapped(game, &|option| rebuilt.of(option));
                    self.rewarded(sides, rewards, meter)?
                }
            };
            rebuilt.set(game, result, meter)?;
        }
        Ok(rebuilt.of(value))
    }

    /// The game whose options are those of `sides`, each with its side's reward.
    pub(super) fn rewarded(
        &mut self,
        mut sides: [Vec<Value>; 2],
        rewards: [Value; 2],
        meter: &Meter,
    ) -> Result<Value, Limit> {
        for (side, reward) in sides.iter_mut().zip(rewards) {
            for option in side {
                *option = self.sum(*option, reward, meter)?;
            }
        }
        self.form(&sides[0], &sides[1], meter)
    }
}
