//! Dyadic rationals.

use std::fmt;

/// A fraction whose denominator is a power of two. It prints as `3`, or in lowest terms as `-5/8`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number {
    // Two words and not an `i128`, whose alignment would make every value a third larger.
    whole: i64,
    fraction: u64,
}

/// The number 1 in raw units. Raw numbers are even, which leaves the last bit to mark a cut.
pub(super) const ONE: i128 = 1 << 64;
/// Every number in a game is smaller than this, so a few can be added without overflow.
pub(super) const BOUND: i128 = ONE << 60;

impl Number {
    /// 0.
    pub const ZERO: Number = Number::from_raw(0);

    /// `numerator / denominator`, if the denominator is a power of two and the result is within
    /// the [bounds](super#bounds).
    pub fn new(numerator: i128, denominator: u64) -> Option<Number> {
        if !denominator.is_power_of_two() {
            return None;
        }
        let raw = numerator.checked_mul(ONE >> denominator.trailing_zeros())?;
        (raw.unsigned_abs() < BOUND as u128).then(|| Number::from_raw(raw))
    }

    /// The numerator in lowest terms.
    pub fn numerator(self) -> i128 {
        self.raw() >> self.fraction.trailing_zeros()
    }

    /// The denominator in lowest terms.
    pub fn denominator(self) -> u64 {
        1 << (64 - self.fraction.trailing_zeros())
    }

    #[inline]
    pub(super) const fn raw(self) -> i128 {
        (self.whole as i128) << 64 | self.fraction as i128
    }

    #[inline]
    pub(super) const fn from_raw(raw: i128) -> Number {
        Number {
            whole: (raw >> 64) as i64,
            fraction: raw as u64,
        }
    }

    /// The distance, in raw units, from this number to its canonical options.
    pub(super) fn step(self) -> i128 {
        1 << self.fraction.trailing_zeros()
    }
}

impl From<i32> for Number {
    fn from(integer: i32) -> Number {
        Number::from_raw(i128::from(integer) * ONE)
    }
}

/// The simplest raw number from `least` to `most`, which must not be an empty range.
pub(super) fn simplest(least: i128, most: i128) -> i128 {
    if most < 0 {
        return -simplest(-most, -least);
    }
    if least <= 0 {
        return 0;
    }
    let integer = (least + ONE - 1) & !(ONE - 1);
    if integer <= most {
        return integer;
    }
    let first_difference = ((least - 1) ^ most).ilog2();
    most >> first_difference << first_difference
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => self.whole.fmt(f),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator())),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
