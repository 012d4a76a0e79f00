//! Reading values, and sums of them, in the usual notation.

use std::mem;

use super::{Number, Value, Values};
use crate::{Limit, Meter};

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

pub(super) type Result<T> = std::result::Result<T, ParseValueError>;

/// `*` is a nimber, and so cannot be one of these.
const TIMES: [char; 3] = ['·', '×', 'x'];

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Minus,
    Switch,
    Copies(i128),
    /// The base of an ordinal sum, of which the term is the top.
    Base(Value),
}

/// What has been read since an opening bracket, or since the start.
#[derive(Default)]
struct Group {
    closer: Option<char>,
    /// After `Tiny(` or `Miny(`: whether it is a miny, and the number before the word.
    tiny: Option<(bool, Number)>,
    /// Lists of left options that wait for their right ones, with the number of bars after each.
    lefts: Vec<(Vec<Value>, usize)>,
    list: Vec<Value>,
    /// The terms of the current option so far.
    total: Option<Value>,
    /// The signs before the current term.
    signs: Vec<Sign>,
}

pub(super) struct Parser<'a> {
    pub(super) values: &'a mut Values,
    pub(super) meter: &'a Meter,
    text: &'a str,
    pub(super) rest: &'a str,
}

impl Values {
    /// Reads a value or a sum of values.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `3`, `-1/2`, `0.5`, `1 1/2`, `1½` | a number |
    /// | `*`, `*2` | a nimber |
    /// | `^`, `^3` or `^^^`, `v` | up, three ups, down; `↑`, `⇑`, `↓` and `⇓` serve too |
    /// | `^<3>` or `↑³`, `^[3]`, `v[3]` | ↑³, ↑ + ↑² + ↑³, and the negative of that |
    /// | `Tiny(2)`, `1Miny(1/2)` | `{0\|\|0\|-2}`, and 1 + `{1/2\|0\|\|0}` |
    /// | `-1^*2` | −1 + ↑ + \*2 |
    /// | `{0,*\|-1}` | Left's options and Right's; `·` or `∅` stands for none |
    /// | `{1\|-1}*` | `{1\|-1}` + \* |
    /// | `{2\|\|1\|0}` | `{2\|{1\|0}}`: the most bars divide first |
    /// | `±1` or `+-1`, `±(1,2*)` or `+-{1,2*}` | `{1\|-1}`, `{1,2*\|-1,-2*}` |
    /// | `a + b`, `a - b`, `a ± b`, `-a`, `(a)` | arithmetic |
    /// | `3·a`, `3×a` or `3xa` | three copies |
    /// | `a:b` | the ordinal sum, with the canonical form of `a` as its base; it binds more tightly than any sign |
    pub fn parse(&mut self, text: &str, meter: &Meter) -> Result<Value> {
        let mut parser = Parser {
            values: self,
            meter,
            text,
            rest: text,
        };
        parser.expression()
    }
}

impl Parser<'_> {
    pub(super) fn expected(&self, expected: &'static str) -> ParseValueError {
        let before = &self.text[..self.text.len() - self.rest.len()];
        ParseValueError::Syntax {
            column: before.chars().count() + 1,
            expected,
            found: self.rest.chars().next(),
        }
    }

    /// The next character that is not a space.
    pub(super) fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    /// Passes over the next character if it is one of `any`.
    pub(super) fn take(&mut self, any: &[char]) -> bool {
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
                    if minus && !after_term && self.peek().is_some_and(char::is_numeric) {
                        after_term = self.term(-1, &mut group, &mut outer)?;
                        needs_term = !after_term;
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
                Some('·' | '∅') if !after_term && !needs_term => {
                    self.take(&['·', '∅']);
                    if !matches!(self.peek(), Some('|' | '}')) {
                        return Err(self.expected("`|` or `}` after the sign for no options"));
                    }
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
                    let parent = outer.pop();
                    let signs = parent.as_ref().map(|parent: &Group| &parent.signs);
                    let switch = signs.and_then(|signs| signs.last()) == Some(&Sign::Switch)
                        && group.tiny.is_none();
                    if next == Some('}') && group.lefts.is_empty() && !switch {
                        return Err(self.expected("`|`"));
                    }
                    self.join(&mut group, usize::MAX)?;
                    match group.list.len() {
                        0 => return Err(self.expected("a value")),
                        2.. if !switch => return Err(self.expected("`|` after a list of options")),
                        _ => {}
                    }
                    let Some(parent) = parent else {
                        return Ok(group.list[0]);
                    };
                    self.take(&['}', ')']);
                    let mut inner = mem::replace(&mut group, parent);
                    if let Some((is_miny, number)) = inner.tiny {
                        inner.list[0] = self.tiny(inner.list[0], is_miny)?.moved(number.raw());
                    }
                    if self.is_base(&mut group, &inner.list) {
                        (after_term, needs_term) = (false, true);
                        continue;
                    }
                    let is_signed = !group.signs.is_empty();
                    self.add(&mut group, inner.list)?;
                    // After a sign, it would be unclear whether that reaches these too.
                    let adjoins = self
                        .rest
                        .starts_with(['*', '∗', '^', '↑', '⇑', 'v', '↓', '⇓']);
                    if next == Some('}') && adjoins && !is_signed {
                        let term = self.short_form(None)?;
                        self.add(&mut group, vec![term])?;
                    }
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
                    after_term = self.term(1, &mut group, &mut outer)?;
                    needs_term = !after_term;
                }
            }
        }
    }

    /// Reads a term that has no bracket and adds it on, or else opens the bracket of a tiny or notes
    /// a sign for the next term. It says whether the term has ended.
    fn term(&mut self, sign: i128, group: &mut Group, outer: &mut Vec<Group>) -> Result<bool> {
        let number = self.number(sign)?;
        self.peek();
        if let Some(count) = number.filter(|_| self.rest.starts_with(TIMES)) {
            if count.denominator() > 1 {
                return Err(self.expected("a whole number of copies before this sign"));
            }
            self.take(&TIMES);
            group.signs.push(Sign::Copies(count.numerator()));
            return Ok(false);
        }
        let starts = |word| (self.rest.get(..4)).is_some_and(|it| it.eq_ignore_ascii_case(word));
        let is_miny = starts("miny");
        if !is_miny && !starts("tiny") {
            let term = self.short_form(number)?;
            if self.is_base(group, &[term]) {
                return Ok(false);
            }
            return self.add(group, vec![term]).map(|()| true);
        }
        self.rest = self.rest[4..].trim_start();
        if !self.take(&['(']) {
            return Err(self.expected("`(`"));
        }
        outer.push(mem::take(group));
        (group.closer, group.tiny) = (Some(')'), Some((is_miny, number.unwrap_or(Number::ZERO))));
        Ok(false)
    }

    /// Whether the one game in `games` is followed by a colon. It then waits for its top.
    fn is_base(&mut self, group: &mut Group, games: &[Value]) -> bool {
        let (&[base], Some(rest)) = (games, self.rest.trim_start().strip_prefix(':')) else {
            return false;
        };
        self.rest = rest;
        group.signs.push(Sign::Base(base));
        true
    }

    fn tiny(&mut self, size: Value, is_miny: bool) -> Result<Value> {
        let (values, meter) = (&mut *self.values, self.meter);
        let threat = values.form(&[size], &[Value::ZERO], meter)?;
        let miny = values.form(&[threat], &[Value::ZERO], meter)?;
        Ok(if is_miny {
            miny
        } else {
            values.negative(miny, meter)?
        })
    }

    /// Applies the waiting signs to a term and adds it on. Only `±` is given more than one game.
    fn add(&mut self, group: &mut Group, mut games: Vec<Value>) -> Result<()> {
        while let Some(sign) = group.signs.pop() {
            let (values, meter) = (&mut *self.values, self.meter);
            games = vec![match sign {
                Sign::Minus => values.negative(games[0], meter)?,
                Sign::Copies(count) => values.multiple(games[0], count, meter)?,
                Sign::Base(base) => values.ordinal_sum(base, games[0], meter)?,
                Sign::Switch => {
                    let negatives = games.iter().map(|&it| values.negative(it, meter));
                    let negatives = negatives.collect::<std::result::Result<Vec<_>, _>>()?;
                    values.form(&games, &negatives, meter)?
                }
            }];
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
}
