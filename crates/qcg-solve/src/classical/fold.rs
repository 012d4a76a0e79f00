//! Evaluates games whose options are sums of numbered parts, each part once.

use qcg_core::{
    Limit, Meter, Nimber, Player,
    value::{Value, Values},
};

use crate::{mex::Mex, oracle::Halt};

/// One item in a list of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    /// The part of this number is a term of the current option.
    Plus(u32),
    /// The same, with the players' roles exchanged.
    Minus(u32),
    /// The current option is complete, and belongs to this player. Left's come first.
    End(Player),
}

/// A numbering of the parts of one game, with positions `P`. Numbers count up from 0.
pub(crate) trait Parts<P>: Options {
    /// Lists the terms of `position`, or returns false if it cannot be read.
    fn terms(&mut self, position: &P, steps: &mut Vec<Step>) -> Result<bool, Limit>;
}

pub(crate) trait Options {
    /// Lists the options of `players` in `part`, and returns a measure of the work that took, in
    /// units of a few nanoseconds.
    fn options(
        &mut self,
        part: u32,
        players: &[Player],
        steps: &mut Vec<Step>,
    ) -> Result<usize, Limit>;
}

/// The number for the part after the first `count`.
pub(crate) fn next_number(count: usize) -> Result<u32, Limit> {
    i32::try_from(count).map_or(Err(Limit::Size), |number| Ok(number as u32))
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    OnStack,
    Known(Value),
}

struct Frame {
    part: u32,
    /// Where its steps begin, and the next one to take.
    steps: [usize; 2],
    /// Where its evaluated options begin, and where Right's do.
    options: [usize; 2],
    sum: Value,
}

pub(crate) struct Fold<'a> {
    pub(crate) values: &'a mut Values,
    /// The work left. Running out gives [`Limit::States`] but does not stop the meter.
    pub(crate) allowance: usize,
    meter: &'a Meter,
    impartial: bool,
    states: Vec<State>,
}

impl<'a> Fold<'a> {
    pub(crate) fn new(values: &'a mut Values, impartial: bool, meter: &'a Meter) -> Self {
        Fold {
            values,
            allowance: usize::MAX,
            meter,
            impartial,
            states: Vec::new(),
        }
    }

    /// The value of a sum of terms. After an error the fold must not be used again.
    pub(crate) fn sum(&mut self, parts: &mut dyn Options, terms: Vec<Step>) -> Result<Value, Halt> {
        let (meter, players) = (self.meter, &Player::BOTH[..2 - usize::from(self.impartial)]);
        let (mut steps, mut options, mut stack) = (terms, Vec::new(), Vec::new());
        let mut mex = Mex::default();
        let start = |part, steps, options| Frame {
            part,
            steps: [steps; 2],
            options: [options; 2],
            sum: Value::ZERO,
        };
        let mut frame = start(0, 0, 0);
        loop {
            match steps.get(frame.steps[1]) {
                Some(&Step::End(player)) => {
                    options.push(std::mem::replace(&mut frame.sum, Value::ZERO));
                    frame.options[1] += usize::from(player == Player::Left);
                    frame.steps[1] += 1;
                }
                Some(&step @ (Step::Plus(part) | Step::Minus(part))) => match *self.state(part) {
                    State::Known(mut term) => {
                        if let Step::Minus(_) = step {
                            term = self.values.negative(term, meter)?;
                        }
                        frame.sum = self.values.sum(frame.sum, term, meter)?;
                        frame.steps[1] += 1;
                    }
                    State::OnStack => return Err(Halt::Cycle),
                    State::Unseen => {
                        meter.count_state()?;
                        *self.state(part) = State::OnStack;
                        stack.push(frame);
                        frame = start(part, steps.len(), options.len());
                        let work = parts.options(part, players, &mut steps)?;
                        self.allowance = self.allowance.checked_sub(work).ok_or(Limit::States)?;
                    }
                },
                None => {
                    let Some(parent) = stack.pop() else {
                        return Ok(frame.sum);
                    };
                    let [first, middle] = frame.options;
                    let (left, right) = (&options[first..middle], &options[middle..]);
                    let value = if self.impartial {
                        mex.clear();
                        let nimbers = left.iter().filter_map(|option| option.as_nimber());
                        nimbers.for_each(|nimber| mex.insert(nimber.get() as u32));
                        Value::from_nimber(Nimber::new(mex.least_missing().into()))?
                    } else {
                        self.values.form(left, right, meter)?
                    };
                    *self.state(frame.part) = State::Known(value);
                    steps.truncate(frame.steps[0]);
                    options.truncate(first);
                    frame = parent;
                }
            }
        }
    }

    #[inline]
    fn state(&mut self, part: u32) -> &mut State {
        if self.states.len() <= part as usize {
            self.states.resize(part as usize + 1, State::Unseen);
        }
        &mut self.states[part as usize]
    }
}
