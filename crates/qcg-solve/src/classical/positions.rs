//! The parts of any ruleset: its positions, cut up by its [`Components`] if it offers them.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};
use qcg_core::{Limit, Meter, Player, Ruleset, hints::Components};

use super::fold::{Options, Parts, Step, next_number};

/// The work of making and looking up one position.
const WORK_PER_PART: usize = 100;

/// Numbers things in the order in which they are first met.
pub(crate) struct Numbering<T> {
    items: Vec<T>,
    index: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl<T: Hash + Eq> Numbering<T> {
    pub(crate) fn new() -> Self {
        Numbering {
            items: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub(crate) fn number(&mut self, item: T, meter: &Meter) -> Result<u32, Limit> {
        let short = self.hasher.hash_one(&item) as u32;
        let hash = |short: u32| u64::from(short) * 0x1_0000_0001;
        let same = |&(own, at): &(u32, u32)| own == short && self.items[at as usize] == item;
        if let Some(&(_, number)) = self.index.find(hash(short), same) {
            return Ok(number);
        }
        if self.index.len() == self.index.capacity() {
            meter.reserve(2 * self.index.allocation_size())?;
        }
        let number = next_number(self.items.len())?;
        (self.index).insert_unique(hash(short), (short, number), |entry| hash(entry.0));
        self.items.push(item);
        Ok(number)
    }

    pub(crate) fn get(&self, number: u32) -> &T {
        &self.items[number as usize]
    }
}

pub(crate) struct Positions<'a, R: Ruleset> {
    game: &'a R,
    components: Option<&'a dyn Components<R::Position>>,
    meter: &'a Meter,
    numbering: Numbering<R::Position>,
}

impl<'a, R: Ruleset> Positions<'a, R> {
    pub(crate) fn new(game: &'a R, split: bool, meter: &'a Meter) -> Self {
        Positions {
            game,
            components: game.hints().components().filter(|_| split),
            meter,
            numbering: Numbering::new(),
        }
    }

    fn list(&mut self, position: R::Position, steps: &mut Vec<Step>) -> Result<(), Limit> {
        let Some(components) = self.components else {
            steps.push(Step::Plus(self.numbering.number(position, self.meter)?));
            return Ok(());
        };
        for part in components.components(&position) {
            self.meter.tick(8)?;
            steps.push(Step::Plus(self.numbering.number(part, self.meter)?));
        }
        Ok(())
    }
}

impl<R: Ruleset> Parts<R::Position> for Positions<'_, R> {
    fn terms(&mut self, position: &R::Position, steps: &mut Vec<Step>) -> Result<bool, Limit> {
        self.list(position.clone(), steps).map(|()| true)
    }
}

impl<R: Ruleset> Options for Positions<'_, R> {
    fn options(
        &mut self,
        part: u32,
        players: &[Player],
        steps: &mut Vec<Step>,
    ) -> Result<usize, Limit> {
        let (game, position, before) = (self.game, self.numbering.get(part).clone(), steps.len());
        for &player in players {
            for (_, next) in game.successors(&position, player, self.meter) {
                self.list(next, steps)?;
                steps.push(Step::End(player));
            }
        }
        self.meter.status()?;
        Ok((steps.len() - before) * WORK_PER_PART)
    }
}
