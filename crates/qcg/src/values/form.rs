//! A value that needs no store beside it.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use qcg_core::{
    Limit, Meter, Nimber, Outcome, Player,
    value::{Notation, Number, Thermograph, Value, Values},
};

use crate::{ErrorKind, Result};

/// The value of a game under normal play, complete in itself. Any two can be added or compared,
/// wherever they came from, and a clone costs nothing.
///
/// Each operation copies its operands. For a long calculation, keep the values in one [`Values`].
///
/// ```
/// use qcg::{Game, Meter, Query, games::Domineering, values::CanonicalForm};
///
/// let (board, meter) = (Domineering::new(2, 2)?, &Meter::unlimited());
/// let answer = Game::new(board.clone(), board.start()).classical()?.solve(Query::new().nimber())?;
/// let value = answer.canonical_form(meter)?.expect("it was asked for");
/// let sum = value.sum(&CanonicalForm::parse("2^", meter)?, meter)?;
/// assert_eq!(sum.to_string(), "{3^|1^}");
/// assert_eq!(sum.reduced(meter)?, CanonicalForm::parse("2 ± 1", meter)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct CanonicalForm {
    store: Arc<Values>,
    value: Value,
}

impl CanonicalForm {
    /// A copy of a value of `store`.
    pub fn new(store: &Values, value: Value, meter: &Meter) -> Result<CanonicalForm> {
        let mut own = Values::new();
        let value = own.import(store, value, meter)?;
        let store = Arc::new(own);
        Ok(CanonicalForm { store, value })
    }

    /// Reads a value or a sum of values, as [`Values::parse`] does.
    pub fn parse(text: &str, meter: &Meter) -> Result<CanonicalForm> {
        let mut store = Values::new();
        let value = store.parse(text, meter)?;
        CanonicalForm::new(&store, value, meter)
    }

    /// The value of an impartial game. The nimber must be below 2³¹.
    pub fn from_nimber(nimber: Nimber) -> Result<CanonicalForm> {
        CanonicalForm::new(
            &Values::new(),
            Value::from_nimber(nimber)?,
            &Meter::unlimited(),
        )
    }

    /// The value of the game `{left | right}`.
    pub fn from_options(left: &[Self], right: &[Self], meter: &Meter) -> Result<CanonicalForm> {
        let mut store = Values::new();
        let mut copy = |side: &[Self]| -> Result<Vec<Value>, Limit> {
            (side.iter().map(|it| it.copy_to(&mut store, meter))).collect()
        };
        let (left, right) = (copy(left)?, copy(right)?);
        let value = store.form(&left, &right, meter)?;
        CanonicalForm::new(&store, value, meter)
    }

    /// The same value in `store`.
    pub fn copy_to(&self, store: &mut Values, meter: &Meter) -> Result<Value, Limit> {
        store.import(&self.store, self.value, meter)
    }

    /// A store to work in, with this value in it.
    fn opened(&self, meter: &Meter) -> Result<(Values, Value), Limit> {
        let mut store = Values::new();
        let value = self.copy_to(&mut store, meter)?;
        Ok((store, value))
    }

    fn map(
        &self,
        meter: &Meter,
        work: &dyn Fn(&mut Values, Value) -> Result<Value>,
    ) -> Result<CanonicalForm> {
        let (mut store, value) = self.opened(meter)?;
        let value = work(&mut store, value)?;
        CanonicalForm::new(&store, value, meter)
    }

    /// The value of the two games side by side.
    pub fn sum(&self, other: &CanonicalForm, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| {
            let other = other.copy_to(store, meter)?;
            Ok(store.sum(value, other, meter)?)
        })
    }

    /// The value with the players' roles exchanged.
    pub fn negative(&self, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| Ok(store.negative(value, meter)?))
    }

    /// The sum of so many copies: see [`Values::multiple`].
    pub fn multiple(&self, count: i128, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| {
            Ok(store.multiple(value, count, meter)?)
        })
    }

    /// The ordinal sum with this as its base: see [`Values::ordinal_sum`].
    pub fn ordinal_sum(&self, top: &CanonicalForm, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| {
            let top = top.copy_to(store, meter)?;
            Ok(store.ordinal_sum(value, top, meter)?)
        })
    }

    /// The order, where greater is better for Left, or `None` if the two are confused.
    pub fn compare(&self, other: &CanonicalForm, meter: &Meter) -> Result<Option<Ordering>> {
        let (mut store, value) = self.opened(meter)?;
        let other = other.copy_to(&mut store, meter)?;
        Ok(store.compare(value, other, meter)?)
    }

    /// The game with a tax on every move: see [`Values::cooled`]. `by` must be more than −1.
    pub fn cooled(&self, by: Number, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| {
            let cooled = store.cooled(value, by, meter)?;
            Ok(cooled.ok_or(ErrorKind::Cooling)?)
        })
    }

    /// The game with a reward for every move: see [`Values::heated`].
    pub fn heated(&self, by: &CanonicalForm, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| {
            let by = by.copy_to(store, meter)?;
            Ok(store.heated(value, by, meter)?)
        })
    }

    /// The simplest game that differs from this one by an infinitesimal.
    pub fn reduced(&self, meter: &Meter) -> Result<CanonicalForm> {
        self.map(meter, &|store, value| Ok(store.reduced(value, meter)?))
    }

    /// The atomic weight, if it has one: see [`Values::atomic_weight`].
    pub fn atomic_weight(&self, meter: &Meter) -> Result<Option<CanonicalForm>> {
        let (mut store, value) = self.opened(meter)?;
        let weight = store.atomic_weight(value, meter)?;
        (weight.map(|weight| CanonicalForm::new(&store, weight, meter))).transpose()
    }

    /// The thermograph, which holds the mean too.
    pub fn thermograph(&self, meter: &Meter) -> Result<Thermograph> {
        let (mut store, value) = self.opened(meter)?;
        Ok(store.thermograph(value, meter)?)
    }

    /// How urgent it is to move: see [`Values::temperature`].
    pub fn temperature(&self, meter: &Meter) -> Result<Number> {
        let (mut store, value) = self.opened(meter)?;
        Ok(store.temperature(value, meter)?)
    }

    /// The number that each of many copies of the game is worth.
    pub fn mean(&self, meter: &Meter) -> Result<Number> {
        Ok(self.thermograph(meter)?.mast().1)
    }

    /// The height of the tree of the canonical form.
    pub fn birthday(&self, meter: &Meter) -> Result<u64> {
        Ok(self.store.birthday(self.value, meter)?)
    }

    /// The left stop and the right stop.
    pub fn stops(&self) -> [Number; 2] {
        self.store.stops(self.value)
    }

    /// Who wins a game of this value.
    pub fn outcome(&self) -> Outcome {
        self.store.outcome(self.value)
    }

    /// The options of `player`, in no particular order.
    pub fn options(&self, player: Player) -> impl Iterator<Item = CanonicalForm> {
        (self.store.options(self.value, player)).map(|value| CanonicalForm {
            store: Arc::clone(&self.store),
            value,
        })
    }

    /// The number that this is, if it is one.
    pub fn as_number(&self) -> Option<Number> {
        self.value.as_number()
    }

    /// The nimber that this is, if it is one.
    pub fn as_nimber(&self) -> Option<Nimber> {
        self.value.as_nimber()
    }

    /// The value as text. Unlike `to_string`, it stops at a limit or at 64 MB.
    pub fn text(&self, notation: Notation, meter: &Meter) -> Result<String> {
        Ok(self.store.text(self.value, notation, meter)?)
    }
}

impl From<Number> for CanonicalForm {
    fn from(number: Number) -> CanonicalForm {
        CanonicalForm {
            store: Arc::default(),
            value: number.into(),
        }
    }
}

/// Equality of games. It takes time in proportion to the size of the stored forms.
impl PartialEq for CanonicalForm {
    fn eq(&self, other: &CanonicalForm) -> bool {
        let (mut store, meter) = (Values::new(), &Meter::unlimited());
        self.stops() == other.stops()
            && self.copy_to(&mut store, meter) == other.copy_to(&mut store, meter)
    }
}

impl Eq for CanonicalForm {}

impl Hash for CanonicalForm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let birthday = self.store.birthday(self.value, &Meter::unlimited());
        (self.stops(), self.outcome(), birthday.ok()).hash(state);
    }
}

/// The value in [`Notation::Full`].
impl fmt::Display for CanonicalForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.store.display(self.value).fmt(f)
    }
}

impl fmt::Debug for CanonicalForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&qcg_games::picture::brief(self, 200))
    }
}
