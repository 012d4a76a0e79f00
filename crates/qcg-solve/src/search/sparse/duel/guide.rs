//! Classical outcomes, found on demand. They only order moves, so they may be missing or even wrong.

use qcg_core::{Limit, Meter, Player};

use crate::search::sparse::universe::{Universe, Word};

/// The classical positions that may be opened for each quantum state.
const CREDIT_PER_STATE: i64 = 8;
/// The search recurses, and gives up on a longer line.
const DEEPEST: usize = 128;
const MOST_SLOTS: usize = 1 << 22;

#[derive(Clone, Debug, Default)]
pub(super) struct Guide<W> {
    /// Part of the hash of a position, above a bit that is always set, above whether its mover wins.
    slots: Vec<u16>,
    stored: usize,
    credit: i64,
    /// The options of the positions on the line, each after its rank.
    options: Vec<(u32, W)>,
}

/// What the guide reads.
pub(super) struct Classical<'a, U> {
    pub(super) universe: &'a mut U,
    /// False if the universe is told that Left moves throughout.
    pub(super) has_turns: bool,
    pub(super) is_misere: bool,
    pub(super) meter: &'a Meter,
}

impl<W: Word> Guide<W> {
    pub(super) fn earn(&mut self) {
        self.credit += CREDIT_PER_STATE;
    }

    /// The slot of a position, and what it holds if the mover loses.
    #[inline(always)]
    fn slot<U: Universe<Word = W>>(&self, position: W, mover: Player) -> (usize, u16) {
        let hash = position.hash().wrapping_add((mover.index() as u64) << 32);
        let (place, tag) = match U::IS_NUMBERED {
            true => (position.numbers()[0], position.numbers()[0] >> 20),
            false => (hash >> 32, hash >> 16),
        };
        (
            place as usize & self.slots.len().wrapping_sub(1),
            tag as u16 & !3 | 2,
        )
    }

    #[inline(always)]
    fn known<U: Universe<Word = W>>(&self, position: W, mover: Player) -> Option<bool> {
        let (place, lost) = self.slot::<U>(position, mover);
        let word = *self.slots.get(place)?;
        (word & !1 == lost).then_some(word & 1 == 1)
    }

    fn store<U: Universe<Word = W>>(&mut self, position: W, mover: Player, wins: bool) {
        let len = self.slots.len();
        let needed = if U::IS_NUMBERED {
            position.numbers()[0] as usize
        } else {
            4 * self.stored
        };
        if len <= needed && len < MOST_SLOTS {
            self.slots
                .resize((needed + 1).next_power_of_two().clamp(256, MOST_SLOTS), 0);
            if !U::IS_NUMBERED && len > 0 {
                (1..self.slots.len() / len)
                    .for_each(|copy| self.slots.copy_within(..len, copy * len));
            }
        }
        let (place, lost) = self.slot::<U>(position, mover);
        self.slots[place] = lost | u16::from(wins);
        self.stored += 1;
    }

    /// Whether `mover` wins `position` in classical play, if that can be afforded.
    #[inline(always)]
    pub(super) fn wins<U: Universe<Word = W>>(
        &mut self,
        game: &mut Classical<'_, U>,
        position: W,
        mover: Player,
    ) -> Result<Option<bool>, Limit> {
        match self.known::<U>(position, mover) {
            None => {
                self.options.clear();
                self.search(game, position, mover, 0)
            }
            known => Ok(known),
        }
    }

    fn search<U: Universe<Word = W>>(
        &mut self,
        game: &mut Classical<'_, U>,
        position: W,
        mover: Player,
        depth: usize,
    ) -> Result<Option<bool>, Limit> {
        if self.credit <= 0 || depth == DEEPEST {
            return Ok(None);
        }
        self.credit -= 1;
        let (first, opponent) = (
            self.options.len(),
            if game.has_turns {
                mover.opponent()
            } else {
                mover
            },
        );
        let options = &mut self.options;
        (game.universe).moves(position, mover, game.meter, |_, next| {
            options.push((0, next))
        })?;
        let last = self.options.len();
        game.meter.tick(1 + (last - first) / 8)?;
        let mut wins = game.is_misere && first == last;
        for place in first..last {
            wins |= self.known::<U>(self.options[place].1, opponent) == Some(false);
        }
        if !wins {
            for place in first..last {
                let next = self.options[place].1;
                if self.known::<U>(next, opponent).is_none() {
                    let outlook = game.universe.outlook(next, opponent);
                    self.options[place].0 = outlook.labels.count_ones() + outlook.prospect;
                    wins = !game.is_misere && outlook.labels == 0;
                    if wins {
                        break;
                    }
                }
            }
        }
        if !wins {
            self.options[first..].sort_unstable();
            for place in first..last {
                let next = self.options[place].1;
                let known = match self.known::<U>(next, opponent) {
                    None => self.search(game, next, opponent, depth + 1)?,
                    known => known,
                };
                let Some(is_won) = known else { return Ok(None) };
                if !is_won {
                    wins = true;
                    break;
                }
            }
        }
        self.options.truncate(first);
        self.store::<U>(position, mover, wins);
        Ok(Some(wins))
    }
}
