//! Reading one term of a value: a number, arrows and a nimber.

use super::{
    Number, Value,
    number::ONE,
    parse::{Parser, Result},
    products::bisected,
};
use crate::Nimber;

/// The most ups or downs in one term. Each is a stored form.
const MAX_UPS: u64 = 1 << 20;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// From one eighth to seven.
const EIGHTHS: [char; 7] = ['⅛', '¼', '⅜', '½', '⅝', '¾', '⅞'];

impl Parser<'_> {
    /// Reads digits, if there are any, as a number that `accept` must take.
    fn digits<T>(
        &mut self,
        expected: &'static str,
        accept: impl FnOnce(u128) -> Option<T>,
    ) -> Result<Option<T>> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - after.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        let read = digits.parse().ok().and_then(accept);
        let read = read.ok_or_else(|| self.expected(expected))?;
        self.rest = after;
        Ok(Some(read))
    }

    pub(super) fn number(&mut self, sign: i128) -> Result<Option<Number>> {
        const SMALL: &str = "a number below 2^60";
        let start = self.rest;
        let whole = self.digits(SMALL, |read| i128::try_from(read).ok())?;
        let (numerator, denominator) = match whole {
            Some(whole) if self.rest.trim_start().starts_with('/') => (whole, self.denominator()?),
            _ => {
                let (above, below) = match self.fraction(whole.is_some())? {
                    None if whole.is_none() => return Ok(None),
                    fraction => fraction.unwrap_or((0, 1)),
                };
                let whole = whole.unwrap_or(0).saturating_mul(below.into());
                (whole.saturating_add(above), below)
            }
        };
        let number = Number::new(sign * numerator, denominator).map(Some);
        number.ok_or_else(|| {
            self.rest = start;
            self.expected(SMALL)
        })
    }

    /// A stroke and the number under it.
    fn denominator(&mut self) -> Result<u64> {
        const DYADIC: &str = "a denominator that is a power of two, up to 2^63";
        self.rest = self.rest.trim_start()[1..].trim_start();
        let power = |read| u64::try_from(read).ok().filter(|d| d.is_power_of_two());
        (self.digits(DYADIC, power)?).ok_or_else(|| self.expected(DYADIC))
    }

    /// The numerator and denominator of `½`, and after a whole number also of `.5` or ` 1/2`.
    fn fraction(&mut self, after_whole: bool) -> Result<Option<(i128, u64)>> {
        const PROPER: &str = "`+`, `-` or a fraction below 1";
        if after_whole && self.take(&['.']) {
            let fraction = self.decimals()?;
            return Ok(Some((fraction.numerator(), fraction.denominator())));
        }
        self.peek();
        if let Some((count, _)) = (1..).zip(EIGHTHS).find(|&(_, sign)| self.take(&[sign])) {
            return Ok(Some((count, 8)));
        }
        let start = self.rest;
        let after = start.trim_start_matches(|c: char| c.is_ascii_digit());
        if !after.starts_with('/') {
            return Ok(None);
        }
        let Some(above) = self.digits(PROPER, |read| u64::try_from(read).ok())? else {
            return Ok(None);
        };
        let below = self.denominator()?;
        if above >= below {
            self.rest = start;
            return Err(self.expected(PROPER));
        }
        Ok(Some((above.into(), below)))
    }

    /// The fraction that the digits after a decimal point stand for.
    fn decimals(&mut self) -> Result<Number> {
        const EXACT: &str = "decimals that make a fraction over a power of two, such as .5 or .375";
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest.as_bytes()[..self.rest.len() - after.len()];
        // From the last digit to the first, each step divides by ten with nothing left over.
        let raw = digits.iter().try_rfold(0, |raw: i128, digit| {
            let tenfold = raw + i128::from(digit - b'0') * ONE;
            (tenfold % 20 == 0).then_some(tenfold / 10)
        });
        let raw = raw.filter(|_| !digits.is_empty());
        let raw = raw.ok_or_else(|| self.expected(EXACT))?;
        self.rest = after;
        Ok(Number::from_raw(raw))
    }

    /// The number after an arrow and `[` or `<`, up to and including `closer`.
    fn exponent(&mut self, closer: char) -> Result<Number> {
        self.peek();
        let start = self.rest;
        let fits = |it: &Number| {
            let is_whole = it.denominator() == 1 && it.raw() > 0;
            it.raw() <= i128::from(MAX_UPS) * ONE && (closer == ']' || is_whole)
        };
        let Some(exponent) = self.number(1)?.filter(fits) else {
            self.rest = start;
            return Err(self.expected(match closer {
                ']' => "a number from 0 to 1048576",
                _ => "a whole number from 1 to 1048576",
            }));
        };
        self.peek();
        if !self.take(&[closer]) {
            return Err(self.expected(if closer == ']' { "`]`" } else { "`>`" }));
        }
        Ok(exponent)
    }

    /// The same in raised digits.
    fn superscript(&mut self) -> Result<Number> {
        let after = self.rest.trim_start_matches(SUPERSCRIPTS);
        let digits = self.rest[..self.rest.len() - after.len()].chars();
        let digits = digits.filter_map(|own| SUPERSCRIPTS.iter().position(|&it| it == own));
        let read = digits.fold(0, |read: u64, digit| {
            read.saturating_mul(10).saturating_add(digit as u64)
        });
        let number = Number::new(read.into(), 1).filter(|_| (1..=MAX_UPS).contains(&read));
        let number = number.ok_or_else(|| self.expected("a whole number from 1 to 1048576"))?;
        self.rest = after;
        Ok(number)
    }

    /// ↑ + ↑² + … + ↑ˣ if `closer` is `]`, or else ↑ˣ alone. It comes with a nimber that is still to
    /// be added to it.
    fn power(&mut self, closer: char, exponent: Number) -> Result<(Value, u32)> {
        let is_starred = matches!(self.peek(), Some('*' | '∗'));
        let (values, meter) = (&mut *self.values, self.meter);
        let whole = exponent.raw() / ONE - i128::from(closer == '>');
        if closer == ']' && exponent.denominator() == 1 && !is_starred {
            let mut sum = Value::ZERO;
            for _ in 0..whole {
                meter.tick(1)?;
                sum = values.intern(&mut [sum], &mut [Value::star(1)], meter)?;
            }
            return Ok((sum, 0));
        }
        // The sum up to x, with a star added, is the ordinal sum *:x.
        let mut low = Value::star(1);
        for _ in 0..whole {
            meter.tick(1)?;
            low = values.intern(&mut [Value::ZERO, low], &mut [Value::ZERO], meter)?;
        }
        if closer == '>' {
            let reply = values.negative(low, meter)?;
            return Ok((values.intern(&mut [Value::ZERO], &mut [reply], meter)?, 0));
        }
        let high = values.intern(&mut [Value::ZERO, low], &mut [Value::ZERO], meter)?;
        let low = bisected(exponent, [low, high], |[low, high], _| {
            values.form(&[Value::ZERO, low], &[Value::ZERO, high], meter)
        })?;
        Ok((low, 1))
    }

    /// The signed number of ups, if there is an arrow.
    fn arrows(&mut self) -> Result<Option<i64>> {
        const FEW: &str = "at most 1048576 ups or downs";
        self.peek();
        for (sign, single, double) in [(1, ['^', '↑'], '⇑'), (-1, ['v', '↓'], '⇓')] {
            let mut count = 0;
            while count <= MAX_UPS {
                count += match () {
                    () if self.take(&single) => 1,
                    () if self.take(&[double]) => 2,
                    () => break,
                };
            }
            match count {
                0 => continue,
                1 => {
                    let few = |read| u64::try_from(read).ok().filter(|&n| n <= MAX_UPS);
                    count = self.digits(FEW, few)?.unwrap_or(1);
                }
                2..=MAX_UPS => {}
                _ => return Err(self.expected(FEW)),
            }
            return Ok(Some(sign * count as i64));
        }
        Ok(None)
    }

    /// The ups and the nimber after `number`. At least one of the three is there.
    pub(super) fn short_form(&mut self, number: Option<Number>) -> Result<Value> {
        let (ups, shift) = (self.arrows()?, number.map_or(0, Number::raw));
        let raised = match ups {
            Some(1 | -1) if self.take(&['[']) => Some((']', self.exponent(']')?)),
            Some(1 | -1) if self.take(&['<']) => Some(('>', self.exponent('>')?)),
            Some(1 | -1) if self.rest.starts_with(SUPERSCRIPTS) => Some(('>', self.superscript()?)),
            _ => None,
        };
        let power = raised
            .map(|(closer, exponent)| self.power(closer, exponent))
            .transpose()?;
        self.peek();
        let mut star = 0;
        if self.take(&['*', '∗']) {
            let nimber = |read| Value::from_nimber(Nimber::new(u64::try_from(read).ok()?)).ok();
            let read = self.digits("a nimber below 2^31", nimber)?;
            star = read.map_or(1, |nimber| nimber.shape.0);
        } else if number.is_none() && ups.is_none() {
            return Err(self.expected("a value"));
        }
        let ups = ups.unwrap_or(0);
        if let Some((mut value, owed)) = power {
            if ups < 0 {
                value = self.values.negative(value, self.meter)?;
            }
            let rest = Value::star(star ^ owed).moved(shift);
            return Ok(self.values.sum(value, rest, self.meter)?);
        }
        Ok(self.values.ups(ups, star, self.meter)?.moved(shift))
    }
}
