//! The nimbers of an impartial game's components, each worked out only as far as it is needed.
//!
//! To learn whether a sum has the nimber k, it finds the nimbers of all its parts but the largest, and then
//! asks only whether that one has the nimber which makes up k. (Lemoine and Viennot, "Nimbers are
//! inevitable", 2012.) The nimbers that a part may still have are narrowed by trials, as in a quantum search.

use qcg_core::{Limit, Player};

use super::sites::SiteParts;
use crate::{
    question::Halt,
    search::fold::{Step, Work},
};

/// No nimber exceeds the number of sites, so on a board with at most this many each has a bit.
pub(super) const MOST_SITES: usize = 127;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Part {
    /// A bit for each nimber that it may have. It is never 0.
    possible: u128,
    /// Where its options lie, once they are listed.
    options: Option<(usize, usize)>,
    size: u8,
    is_narrowed: bool,
    is_unsaved: bool,
}

/// A search of one part's options for one with the nimber `sought`.
#[derive(Clone, Copy)]
struct Trial {
    part: u32,
    sought: u32,
}

#[derive(Default)]
pub(super) struct Couples {
    parts: Vec<Part>,
    /// Each option is its parts, the largest last and no two equal, and then [`END`].
    options: Vec<u32>,
    /// The steps and the options of the part that is being listed.
    scratch: (Vec<Step>, Vec<u32>, Vec<Ranked>),
}

/// The rank of an option, and where it begins and ends.
type Ranked = (u64, usize, usize);

impl Part {
    fn nimber(&self) -> Option<u32> {
        (self.possible.is_power_of_two()).then(|| self.possible.trailing_zeros())
    }
}

impl Couples {
    /// Gives `part` and those before it their places.
    fn meet(&mut self, part: u32, game: &dyn SiteParts) {
        while self.parts.len() <= part as usize {
            let size = game.size(self.parts.len() as u32);
            self.parts.push(Part {
                possible: u128::MAX >> (MOST_SITES - size),
                size: size as u8,
                options: None,
                is_narrowed: false,
                is_unsaved: false,
            });
        }
    }

    /// Keeps only the nimbers of `part` that are among `possible`, unless none is.
    fn narrow(&mut self, part: u32, possible: u128) {
        let part = &mut self.parts[part as usize];
        if part.possible & possible != 0 && part.possible & !possible != 0 {
            part.possible &= possible;
            (part.is_narrowed, part.is_unsaved) = (true, true);
        }
    }

    pub(super) fn restore(&mut self, part: u32, possible: u128, game: &dyn SiteParts) {
        self.meet(part, game);
        self.narrow(part, possible);
        self.parts[part as usize].is_unsaved = false;
    }

    /// Each part that has been narrowed since the last time, or `all` that ever were, with the nimbers that it may have.
    pub(super) fn take_unsaved(&mut self, all: bool) -> impl Iterator<Item = (u32, u128)> {
        (0..)
            .zip(&mut self.parts)
            .filter_map(move |(number, part)| {
                (std::mem::take(&mut part.is_unsaved) || all && part.is_narrowed)
                    .then_some((number, part.possible))
            })
    }

    /// Appends the parts of a sum, the largest last. Equal parts cancel.
    fn write_sum(&mut self, terms: &[Step], game: &dyn SiteParts, list: &mut Vec<u32>) {
        let start = list.len();
        for &term in terms {
            let (Step::Plus(part) | Step::Minus(part)) = term else {
                continue;
            };
            self.meet(part, game);
            let key = |part| (self.parts[part as usize].size, part);
            match list[start..].binary_search_by_key(&key(part), |&it| key(it)) {
                Ok(place) => drop(list.remove(start + place)),
                Err(place) => list.insert(start + place, part),
            }
        }
    }

    /// The nimber of a sum, or else the trial to make next.
    fn nimber(&self, sum: &[u32]) -> Result<u32, Trial> {
        sum.iter().try_fold(0, |total, &part| {
            let own = &self.parts[part as usize];
            let sought = own.possible.trailing_zeros();
            Ok(total ^ own.nimber().ok_or(Trial { part, sought })?)
        })
    }

    /// Whether a sum has the nimber `goal`, or else the trial to make next.
    fn has_nimber(&self, sum: &[u32], goal: u64) -> Result<bool, Trial> {
        let Some((&part, others)) = sum.split_last() else {
            return Ok(goal == 0);
        };
        let wanted = (goal ^ u64::from(self.nimber(others)?)).min(128) as u32;
        let possible = self.parts[part as usize].possible;
        match possible.unbounded_shr(wanted) {
            above if above & 1 == 0 => Ok(false),
            1 if possible.is_power_of_two() => Ok(true),
            1 => Err(Trial {
                part,
                sought: possible.trailing_zeros(),
            }),
            // Trying the smaller nimbers first opens twice the components of Cram 5×6.
            _ => Err(Trial {
                part,
                sought: wanted,
            }),
        }
    }

    /// The nimber of the sum of `terms`. With a `goal`, it is `None` unless it is that.
    pub(super) fn sum(
        &mut self,
        game: &mut dyn SiteParts,
        terms: &[Step],
        goal: Option<u64>,
        work: &mut Work<'_>,
    ) -> Result<Option<u64>, Halt> {
        let (mut sum, mut opened) = (Vec::new(), 0u64);
        self.write_sum(terms, game, &mut sum);
        // Each trial, and where the options that it has yet to rule out begin and end.
        let mut stack: Vec<(Trial, usize, usize)> = Vec::new();
        loop {
            let needed = match stack.last_mut() {
                None => match goal.map(|goal| (goal, self.has_nimber(&sum, goal))) {
                    Some((goal, answer)) => answer.map(|has| has.then_some(goal)),
                    None => self.nimber(&sum).map(|it| Some(it.into())),
                },
                Some((trial, next, end)) => match self.go_on(*trial, next, *end) {
                    Ok(()) => {
                        stack.pop();
                        continue;
                    }
                    Err(needed) => Err(needed),
                },
            };
            let trial = match needed {
                Ok(answer) => return Ok(answer),
                Err(trial) => trial,
            };
            if work.allowance == Some(0) {
                return Err(Limit::States.into());
            }
            let (start, end) = match self.parts[trial.part as usize].options {
                Some(range) => range,
                None => {
                    work.meter.count_state()?;
                    opened += 1;
                    work.tuning
                        .pause_now_and_then(opened, stack.len(), work.meter)?;
                    self.list(trial.part, game, work)?
                }
            };
            work.meter.tick(1 + (end - start) / 16)?;
            work.allowance = work.allowance.map(|left| left.saturating_sub(end - start));
            self.look_over(trial.part, start, end);
            stack.push((trial, start, end));
        }
    }

    /// Takes a trial as far as it can go from the option at `next`, and narrows its part if it ends.
    fn go_on(
        &mut self,
        Trial { part, sought }: Trial,
        next: &mut usize,
        end: usize,
    ) -> Result<(), Trial> {
        let own = self.parts[part as usize];
        if own.possible >> sought & 1 == 0 || own.nimber().is_some() {
            return Ok(());
        }
        let mut possible = u128::MAX >> (127 - sought);
        for option in self.options[*next..end].split_inclusive(|&it| it == END) {
            if self.has_nimber(&option[..option.len() - 1], sought.into())? {
                possible = !(1 << sought);
                break;
            }
            *next += option.len();
        }
        self.narrow(part, possible);
        Ok(())
    }

    /// Strikes out the nimbers that options are known to have, and those above one that none can have.
    fn look_over(&mut self, part: u32, start: usize, end: usize) {
        let (mut known, mut reachable) = (0u128, 0u128);
        for option in self.options[start..end].split_inclusive(|&it| it == END) {
            match (self.nimber(&option[..option.len() - 1]), option) {
                (Ok(nimber), _) => known |= 1 << nimber,
                (_, &[only, _]) => reachable |= self.parts[only as usize].possible,
                _ => reachable = u128::MAX,
            }
        }
        let gap = (known | reachable).trailing_ones().min(127);
        self.narrow(part, !known & u128::MAX >> (127 - gap));
    }

    /// Lists the options of `part`, those with the smallest largest part first.
    fn list(
        &mut self,
        part: u32,
        game: &mut dyn SiteParts,
        work: &mut Work<'_>,
    ) -> Result<(usize, usize), Limit> {
        let (mut steps, mut sums, mut order) = std::mem::take(&mut self.scratch);
        steps.clear();
        sums.clear();
        order.clear();
        let spent = game.options(part, &[Player::Left], &mut steps, work.meter)?;
        work.allowance = work.allowance.map(|left| left.saturating_sub(spent));
        for terms in steps.split_inclusive(|it| matches!(it, Step::End(_))) {
            let start = sums.len();
            self.write_sum(terms, game, &mut sums);
            let largest = sums[start..].last().map_or(0, |&part| {
                u64::from(self.parts[part as usize].size) << 32 | u64::from(part)
            });
            sums.push(END);
            order.push((largest, start, sums.len()));
        }
        order.sort_unstable_by_key(|it| it.0);
        order.dedup_by(|a, b| a.0 == b.0 && sums[a.1..a.2] == sums[b.1..b.2]);
        if self.options.capacity() - self.options.len() < sums.len() {
            work.meter
                .reserve(size_of_val(&self.options[..]) + size_of_val(&self.parts[..]))?;
        }
        let first = self.options.len();
        order
            .iter()
            .for_each(|&(_, start, end)| self.options.extend_from_slice(&sums[start..end]));
        self.narrow(part, u128::MAX >> (127 - order.len()));
        self.scratch = (steps, sums, order);
        Ok(*self.parts[part as usize]
            .options
            .insert((first, self.options.len())))
    }
}
