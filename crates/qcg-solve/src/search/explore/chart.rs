//! Names the positions that an explorer has met, and records the rules that its search relied on.
//!
//! A *chart* is a list of steps, each of which asks the ruleset one thing about a position. Positions
//! get *places* in the order in which the answers mention them, and the answers go into a digest. Only
//! the steps and the digest are stored. Taking the steps again gives every place its position, and
//! the same digest unless an answer has changed.

use hashbrown::{HashMap, HashSet};
use qcg_core::{Limit, Meter};

use super::{Explorer, HintUse};
use crate::log::{CheckpointError, Digest, Heading, Part, Reader, Terms, Writer, put};

const NONE: u32 = u32::MAX;
/// The lazy search uses symmetries up to this many moves from the start.
pub(super) const NEAR: u8 = 3;

/// The explorer's number, if it has one, for each realization of a start with Left and then with
/// Right to move.
pub(crate) type Starts<'a> = &'a [Option<u32>];

/// What a step asks about a position. A step is four times the place plus this number, and for the
/// last two kinds another number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    HasMove = 0,
    Moves = 1,
    /// Its image under the symmetry with the other number.
    Image = 2,
    /// Whether it dominates the position at the other number.
    Dominates = 3,
}

/// What the numbers in the facts of a part stand for.
#[derive(Default)]
pub(crate) struct Places {
    /// The explorer's number of each, or [`NONE`].
    numbers: Vec<u32>,
    /// How many moves from the start each was found.
    depths: Vec<u8>,
}

impl Places {
    #[inline]
    pub(crate) fn number(&self, place: u64) -> Option<u32> {
        let number = *self.numbers.get(usize::try_from(place).ok()?)?;
        (number != NONE).then_some(number)
    }

    #[inline]
    pub(crate) fn is_near_start(&self, place: u64) -> bool {
        (self.depths.get(place as usize)).is_some_and(|&depth| depth <= NEAR)
    }

    /// Plays the lines of a legend of version 1. That lists the names of the labels, and then two
    /// numbers for each position: 0 and its place in `starts`, or how many places earlier the
    /// position before it is and the label between them.
    pub(crate) fn follow(
        legend: &[u8],
        game: &mut Explorer<'_>,
        starts: Starts<'_>,
        meter: &Meter,
    ) -> Result<Places, Limit> {
        let (mut reader, mut found) = (Reader(legend), Places::default());
        let names = Vec::from_iter((0..reader.number().unwrap_or(0)).map_while(|_| reader.text()));
        // A name that two labels share stands for neither.
        let (mut labels, mut named) = (HashMap::<String, Option<u32>>::new(), 0);
        while let Some((back, label)) = reader.number().zip(reader.number()) {
            meter.tick(1)?;
            let label = usize::try_from(label).unwrap_or(usize::MAX);
            let before = (found.numbers.len() as u64).wrapping_sub(back);
            let (mut number, mut depth) = (starts.get(label).filter(|_| back == 0).copied(), 0);
            if let Some(parent) = found.number(before) {
                game.edges(parent, meter)?;
                while (named as usize) < game.labels() {
                    let entry = labels.entry(game.label_name(named));
                    entry.and_modify(|it| *it = None).or_insert(Some(named));
                    named += 1;
                }
                let (label, edges) = (names.get(label), game.edges(parent, meter)?);
                let label = label.and_then(|&name| *labels.get(name)?);
                let edge = label.and_then(|it| edges.binary_search_by_key(&it, |it| it.label).ok());
                number = Some(edge.map(|edge| edges[edge].target));
                depth = found.depths[before as usize].saturating_add(1);
            }
            found.numbers.push(number.flatten().unwrap_or(NONE));
            found.depths.push(depth);
        }
        Ok(found)
    }
}

#[derive(Default)]
pub(crate) struct Chart {
    /// Its number in the file.
    pub(crate) part: usize,
    pub(crate) places: Places,
    /// The place of each of the explorer's positions, or [`NONE`].
    place_of: Vec<u32>,
    /// For each place, the most that has been asked about its moves.
    asked: Vec<Option<Step>>,
    digest: Digest,
    /// The digest of each label's name. No two are equal.
    names: Vec<u64>,
    distinct: HashSet<u64>,
    /// How many of the explorer's uses of hints have been looked at, and those among them whose
    /// positions have no place yet.
    uses_seen: usize,
    unplaced: Vec<HintUse>,
    moves: Vec<(u64, u32)>,
}

impl Chart {
    /// Writes the steps that `kept` lacks. If it does not have all of `starts`, a new chart with this
    /// `heading` takes its place. There is none if no start has been met.
    pub(crate) fn updated<'k>(
        kept: &'k mut Option<Box<Chart>>,
        game: &mut Explorer<'_>,
        starts: Starts<'_>,
        heading: (Terms, bool),
        writer: &mut Writer<'_>,
    ) -> Option<&'k Chart> {
        // After a save that failed, the chart may be ahead of the file.
        kept.take_if(|_| writer.wants_all);
        if let Some(chart) = kept {
            chart.extend(game, writer);
        }
        let has_starts = |it: &Chart| {
            starts
                .iter()
                .flatten()
                .all(|&each| it.place(each).is_some())
        };
        if !kept.as_deref().is_some_and(has_starts) {
            let chart = Chart::begin(starts, heading, writer)?;
            kept.insert(Box::new(chart)).extend(game, writer);
        }
        kept.as_deref()
    }

    /// Begins a part for the play from those of `starts` that have numbers, if any has.
    fn begin(
        starts: Starts<'_>,
        (terms, has_nimbers): (Terms, bool),
        writer: &mut Writer<'_>,
    ) -> Option<Chart> {
        let (mut chart, mut legend) = (Chart::default(), Vec::new());
        for (index, start) in (0..).zip(starts) {
            if let Some(number) = *start {
                put(&mut legend, index);
                chart.mention(number, 0);
            }
        }
        (!legend.is_empty()).then(|| Chart {
            part: writer.new_part(Heading {
                terms,
                has_nimbers,
                legend,
                digest: 0,
            }),
            ..chart
        })
    }

    /// Takes the steps of `part` again. It gives `None` unless `game` has met the chart's starts.
    pub(crate) fn retrace(
        part: &Part,
        game: &mut Explorer<'_>,
        starts: Starts<'_>,
        meter: &Meter,
    ) -> Result<Option<Chart>, CheckpointError> {
        let mut chart = Chart::default();
        for index in Reader(&part.heading.legend).numbers() {
            let start = usize::try_from(index).ok().and_then(|it| *starts.get(it)?);
            let Some(number) = start else { return Ok(None) };
            chart.mention(number, 0);
        }
        part.steps(&mut |mut steps| {
            let digest = steps.number();
            while let Some(number) = steps.number() {
                let kinds = [Step::HasMove, Step::Moves, Step::Image, Step::Dominates];
                let step = kinds[number as usize % 4];
                let other = (step >= Step::Image).then(|| steps.number()).flatten();
                meter.tick(1)?;
                if !chart.take(step, number / 4, other.unwrap_or(0), game, meter)? {
                    return Err(CheckpointError::Changed);
                }
            }
            let is_same = digest == Some(chart.digest.number());
            is_same.then_some(()).ok_or(CheckpointError::Changed)
        })?;
        (chart.part, chart.uses_seen) = (part.number, game.hint_uses().len());
        Ok(Some(chart))
    }

    /// The place of one of the explorer's positions.
    #[inline]
    pub(crate) fn place(&self, position: u32) -> Option<u64> {
        let place = *self.place_of.get(position as usize)?;
        (place != NONE).then_some(place.into())
    }

    /// Writes a step for all that `game` has asked the ruleset since the last time. It asks for no
    /// new position, and so needs no limits.
    fn extend(&mut self, game: &mut Explorer<'_>, writer: &mut Writer<'_>) {
        let (mut steps, meter) = (Vec::new(), &Meter::unlimited());
        let mut take = |chart: &mut Chart, game: &mut Explorer<'_>, step, place, other| {
            if chart.take(step, place, other, game, meter) == Ok(true) {
                put(&mut steps, 4 * place + step as u64);
                if step >= Step::Image {
                    put(&mut steps, other);
                }
            }
            if steps.len() >= Writer::RECORD {
                writer.steps(chart.part, chart.digest, &steps);
                steps.clear();
            }
        };
        let mut uses = std::mem::take(&mut self.unplaced);
        uses.extend(&game.hint_uses()[self.uses_seen..]);
        self.uses_seen = game.hint_uses().len();
        // The explorer's own order is the quickest to read. Nearly every position comes after one that
        // leads to it, and the others are met as they get their places.
        let (mut in_order, mut placed) = (0..game.len() as u32, 0);
        loop {
            let mut ask = |chart: &mut Chart, number| {
                let Some(place) = chart.place(number) else {
                    return;
                };
                let asked = chart.asked[place as usize];
                if asked != Some(Step::Moves) && game.is_listed(number) {
                    take(chart, game, Step::Moves, place, 0);
                } else if asked.is_none() && game.has_signature(number) {
                    take(chart, game, Step::HasMove, place, 0);
                }
            };
            loop {
                while let Some(&number) = self.places.numbers.get(placed) {
                    if number < in_order.start {
                        ask(self, number);
                    }
                    placed += 1;
                }
                let Some(number) = in_order.next() else { break };
                ask(self, number);
            }
            uses.retain(|&used| {
                let (step, place, other) = match used {
                    HintUse::Image { position, index } => {
                        (Step::Image, self.place(position), Some(index.into()))
                    }
                    HintUse::Dominates { larger, smaller } => {
                        (Step::Dominates, self.place(larger), self.place(smaller))
                    }
                };
                let taken = (place.zip(other)).map(|it| take(self, game, step, it.0, it.1));
                taken.is_none()
            });
            if placed == self.places.numbers.len() {
                break;
            }
        }
        self.unplaced = uses;
        if !steps.is_empty() {
            writer.steps(self.part, self.digest, &steps);
        }
    }

    /// Takes one step. It is false, and changes nothing, if the game gives no answer to it.
    fn take(
        &mut self,
        step: Step,
        place: u64,
        other: u64,
        game: &mut Explorer<'_>,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        let Some(position) = self.places.number(place) else {
            return Ok(false);
        };
        let (place, depth) = (place as usize, self.places.depths[place as usize]);
        match step {
            Step::HasMove => self.digest.add((game.signature(position) != 0).into()),
            Step::Moves => {
                let mut moves = std::mem::take(&mut self.moves);
                let edges = game.edges(position, meter)?.iter();
                moves.extend(edges.map(|edge| (edge.label.into(), edge.target)));
                self.name_labels(game);
                (moves.iter_mut()).for_each(|(label, _)| *label = self.names[*label as usize]);
                // The order in which the ruleset lists its moves is no part of its rules.
                moves.sort_unstable();
                self.digest.add(moves.len() as u64);
                for (name, target) in moves.drain(..) {
                    self.digest.add(name);
                    self.mention(target, depth.saturating_add(1));
                }
                self.moves = moves;
            }
            Step::Image => {
                match game.hinted_image(self.places.numbers[0], other, position, meter)? {
                    Some(image) => self.mention(image, depth),
                    None => return Ok(false),
                }
            }
            Step::Dominates => {
                let smaller = self.places.number(other);
                return Ok(smaller.is_some_and(|smaller| game.dominates(position, smaller)));
            }
        }
        if step <= Step::Moves {
            self.asked[place] = self.asked[place].max(Some(step));
        }
        Ok(true)
    }

    /// Gives `position` a place if it has none, and adds that to the digest.
    #[inline]
    fn mention(&mut self, position: u32, depth: u8) {
        if self.place_of.len() <= position as usize {
            self.place_of.resize(position as usize + 1, NONE);
        }
        let place = &mut self.place_of[position as usize];
        if *place == NONE {
            *place = self.places.numbers.len() as u32;
            self.places.numbers.push(position);
            self.places.depths.push(depth);
            self.asked.push(None);
        }
        self.digest.add((*place).into());
    }

    fn name_labels(&mut self, game: &Explorer<'_>) {
        for label in self.names.len()..game.labels() {
            let mut name = Digest::of(game.label_name(label as u32).bytes().map(u64::from));
            while !self.distinct.insert(name.number()) {
                name.add(0);
            }
            self.names.push(name.number());
        }
    }
}
