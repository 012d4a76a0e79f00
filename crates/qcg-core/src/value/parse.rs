//! Reading values, and sums of them, in the usual notation.

use std::mem;

use super::{Number, Value, Values};
use crate::{Limit, Meter, Nimber};

/// The most ups or downs in one term. Each is a stored form.
const MAX_UPS: u64 = 1 << 20;

/// Why a text gave no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseValueError {
    /// The text is not in the notation.
    #[error("column {column}: expected {expected}, found {}", found.map_or("the end".into(), |c| format!("{c:?}")))]
    #[non_exhaustive]
    Syntax {
        /// Where the fault is, in characters from 1.
        column: usize,
        /// What could stand there.
        expected: &'static str,
        /// What stands there, or `None` at the end of the text.
        found: Option<char>,
    },
    /// Simplifying the game reached a limit.
    #[error(transparent)]
    Unknown(#[from] Limit),
}

type Result<T> = std::result::Result<T, ParseValueError>;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Minus,
    Switch,
}

/// What has been read since an opening bracket, or since the start.
#[derive(Default)]
struct Group {
    closer: Option<char>,
    /// Lists of left options that wait for their right ones, with the number of bars after each.
    lefts: Vec<(Vec<Value>, usize)>,
    list: Vec<Value>,
    /// The terms of the current option so far.
    total: Option<Value>,
    /// The signs before the current term.
    signs: Vec<Sign>,
}

struct Parser<'a> {
    values: &'a mut Values,
    meter: &'a Meter,
    text: &'a str,
    rest: &'a str,
}

impl Values {
    /// Reads a value or a sum of values.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `3`, `-1/2` | a number |
    /// | `*`, `*2` | a nimber |
    /// | `^`, `^3` or `^^^`, `v` | up, three ups, down; `↑`, `⇑`, `↓` and `⇓` serve too |
    /// | `-1^*2` | −1 + ↑ + \*2 |
    /// | `{0,*\|-1}` | Left's options and Right's |
    /// | `{2\|\|1\|0}` | `{2\|{1\|0}}`: the most bars divide first |
    /// | `±1` or `+-1`, `±(1,2*)` | `{1\|-1}`, `{1,2*\|-1,-2*}` |
    /// | `a + b`, `a - b`, `a ± b`, `-a`, `(a)` | arithmetic |
    pub fn parse(&mut self, text: &str, meter: &Meter) -> Result<Value> {
        let mut parser = Parser {
            values: self,
            meter,
            text,
            rest: text.trim_start_matches('\u{feff}'),
        };
        parser.expression()
    }
}

impl Parser<'_> {
    fn expected(&self, expected: &'static str) -> ParseValueError {
        let before = &self.text[..self.text.len() - self.rest.len()];
        ParseValueError::Syntax {
            column: before.chars().count() + 1,
            expected,
            found: self.rest.chars().next(),
        }
    }

    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    /// Passes over the next character if it is one of `any`.
    fn take(&mut self, any: &[char]) -> bool {
        let after = self.rest.strip_prefix(any);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expression(&mut self) -> Result<Value> {
        let (mut group, mut outer) = (Group::default(), Vec::new());
        // Whether a term has just ended, and whether one must come next.
        let (mut after_term, mut needs_term) = (false, false);
        loop {
            self.meter.tick(1)?;
            let next = self.peek();
            match next {
                Some('+') if self.rest.starts_with("+-") => {
                    if after_term {
                        return Err(self.expected("`±` or `+ -`, since `+-` could mean either"));
                    }
                    self.rest = &self.rest[2..];
                    group.signs.push(Sign::Switch);
                    needs_term = true;
                }
                Some(sign @ ('+' | '-' | '−' | '±')) => {
                    self.take(&[sign]);
                    let minus = matches!(sign, '-' | '−');
                    // The sign of a number does not reach its ups: -1^ is −1 + ↑.
                    if minus && !after_term && self.peek().is_some_and(|c| c.is_ascii_digit()) {
                        let term = self.short_form(-1)?;
                        self.add(&mut group, vec![term])?;
                        (after_term, needs_term) = (true, false);
                        continue;
                    }
                    group.signs.extend(minus.then_some(Sign::Minus));
                    group.signs.extend((sign == '±').then_some(Sign::Switch));
                    (after_term, needs_term) = (false, true);
                }
                Some(opener @ ('{' | '(')) if !after_term => {
                    self.take(&[opener]);
                    outer.push(mem::take(&mut group));
                    group.closer = Some(if opener == '{' { '}' } else { ')' });
                    needs_term = false;
                }
                Some(',') if after_term => {
                    self.take(&[',']);
                    group.list.extend(group.total.take());
                    (after_term, needs_term) = (false, true);
                }
                Some('|') if !needs_term => {
                    let after = self.rest.trim_start_matches('|');
                    let bars = self.rest.len() - after.len();
                    self.join(&mut group, bars)?;
                    group.lefts.push((mem::take(&mut group.list), bars));
                    (self.rest, after_term) = (after, false);
                }
                _ if next == group.closer && !needs_term => {
                    if next == Some('}') && group.lefts.is_empty() {
                        return Err(self.expected("`|`"));
                    }
                    self.join(&mut group, usize::MAX)?;
                    let parent = outer.pop();
                    let signs = parent.as_ref().map(|parent: &Group| &parent.signs);
                    let switch = signs.and_then(|signs| signs.last()) == Some(&Sign::Switch);
                    match group.list.len() {
                        0 => return Err(self.expected("a value")),
                        2.. if !switch => return Err(self.expected("`|` after a list of options")),
                        _ => {}
                    }
                    let Some(parent) = parent else {
                        return Ok(group.list[0]);
                    };
                    self.take(&['}', ')']);
                    let inner = mem::replace(&mut group, parent);
                    self.add(&mut group, inner.list)?;
                    after_term = true;
                }
                _ if after_term => {
                    return Err(self.expected(match group.closer {
                        Some('}') => "`+`, `-`, `,`, `|` or `}`",
                        Some(_) => "`+`, `-` or `)`",
                        None => "`+`, `-` or the end",
                    }));
                }
                _ => {
                    let term = self.short_form(1)?;
                    self.add(&mut group, vec![term])?;
                    (after_term, needs_term) = (true, false);
                }
            }
        }
    }

    /// Applies the waiting signs to a term and adds it on. Only `±` is given more than one game.
    fn add(&mut self, group: &mut Group, mut games: Vec<Value>) -> Result<()> {
        while let Some(sign) = group.signs.pop() {
            let mut negatives = Vec::new();
            for &game in &games {
                negatives.push(self.values.negative(game, self.meter)?);
            }
            games = match sign {
                Sign::Minus => negatives,
                Sign::Switch => vec![self.values.form(&games, &negatives, self.meter)?],
            };
        }
        let total = group.total.unwrap_or(Value::ZERO);
        group.total = Some(self.values.sum(total, games[0], self.meter)?);
        Ok(())
    }

    /// Ends the current list, and closes the games that have fewer than `bars` bars.
    fn join(&mut self, group: &mut Group, bars: usize) -> Result<()> {
        group.list.extend(group.total.take());
        while let Some((left, own)) = group.lefts.pop_if(|(_, own)| *own <= bars) {
            if own == bars {
                return Err(self.expected("braces or more bars, to show which `|` divides first"));
            }
            group.list = vec![self.values.form(&left, &group.list, self.meter)?];
        }
        Ok(())
    }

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

    fn number(&mut self, sign: i128) -> Result<Option<Number>> {
        const SMALL: &str = "a number below 2^60";
        const DYADIC: &str = "a denominator that is a power of two, up to 2^63";
        let start = self.rest;
        let Some(numerator) = self.digits(SMALL, |read| i128::try_from(read).ok())? else {
            return Ok(None);
        };
        let mut denominator = 1;
        if self.peek() == Some('/') {
            self.rest = self.rest[1..].trim_start();
            let power = |read| u64::try_from(read).ok().filter(|d| d.is_power_of_two());
            denominator = (self.digits(DYADIC, power)?).ok_or_else(|| self.expected(DYADIC))?;
        }
        let number = Number::new(sign * numerator, denominator).map(Some);
        number.ok_or_else(|| {
            self.rest = start;
            self.expected(SMALL)
        })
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

    /// A number, ups and a nimber, of which at least one is there.
    fn short_form(&mut self, sign: i128) -> Result<Value> {
        let (number, ups) = (self.number(sign)?, self.arrows()?);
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
        let mut value = Value::star(star ^ (ups & 1) as u32);
        for _ in 0..ups.unsigned_abs() {
            self.meter.tick(1)?;
            // n↑ + *k is {0 | (n − 1)↑ + *(k xor 1)}, except that ↑* is {0, * | 0}.
            let good = &mut [Value::ZERO, Value::star(1)][..1 + usize::from(value == Value::ZERO)];
            value = match ups {
                1.. => self.values.intern(good, &mut [value], self.meter)?,
                _ => self.values.intern(&mut [value], good, self.meter)?,
            };
        }
        Ok(value.moved(number.map_or(0, Number::raw)))
    }
}
