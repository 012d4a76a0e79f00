//! What each live label alone makes of a list of realizations.
//!
//! Most states are decided by a few of their moves, so a label's results are reduced only when one needs them.

use std::ops::Range;

use qcg_core::{Limit, Meter, Player};

use super::{
    lists::{Lists, append},
    order::{PLACE_BITS, Places},
    outlook::Outlook,
    universe::{Universe, Word},
};

const END: u32 = u32::MAX;

/// A live label, with a `note` of the search's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Live<N> {
    pub(super) label: u32,
    /// Its last result, which is linked to the one before.
    last: u32,
    /// Where its reduced results lie in the pool, once they have been needed.
    reduced: Option<(u32, u32)>,
    /// In how many realizations it is legal, in how many of those the opponent can then move, and what he
    /// sees. [`Results::judge`] finds these.
    pub(super) legal_in: u32,
    pub(super) size: u32,
    pub(super) outlook: Outlook,
    pub(super) note: N,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Results<W, N> {
    pub(super) live: Vec<Live<N>>,
    results: Vec<(W, u32)>,
    pool: Vec<W>,
}

impl<W: Word, N: Default> Results<W, N> {
    /// Plays every label of `mover` in the list that is being worked on, and returns how many realizations have one.
    #[inline(always)]
    pub(super) fn list<U: Universe<Word = W>>(
        &mut self,
        lists: &mut Lists<U, W>,
        mover: Player,
        meter: &Meter,
    ) -> Result<usize, Limit> {
        let (
            Results {
                live,
                results,
                pool,
            },
            mut movable,
        ) = (self, 0);
        let Lists {
            universe,
            joined,
            place_of,
            ..
        } = lists;
        live.clear();
        results.clear();
        pool.clear();
        for &realization in &*joined {
            let before = results.len();
            universe.moves(
                realization,
                mover,
                meter,
                #[inline(always)]
                |label: u32, next| {
                    if place_of.len() <= label as usize {
                        place_of.resize(label as usize + 1, 0);
                    }
                    let place = &mut place_of[label as usize];
                    if live.get(*place as usize).is_none_or(|it| it.label != label) {
                        *place = live.len() as u32;
                        live.push(Live {
                            label,
                            last: END,
                            reduced: None,
                            legal_in: 0,
                            size: 0,
                            outlook: Outlook::default(),
                            note: N::default(),
                        });
                    }
                    let own = &mut live[*place as usize];
                    results.push((next, own.last));
                    own.last = results.len() as u32 - 1;
                },
            )?;
            movable += usize::from(results.len() > before);
            meter.tick((results.len() - before) / 2)?;
            if live.len() >> PLACE_BITS != 0 || results.len() >= END as usize / 2 {
                return Err(Limit::Size);
            }
        }
        Ok(movable)
    }

    /// The results of the label at `place`, as they were made.
    #[inline(always)]
    pub(super) fn of(&self, place: usize) -> impl Iterator<Item = W> + use<'_, W, N> {
        let mut link = self.live[place].last;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let result;
                (result, link) = *self.results.get(link as usize)?;
                Some(result)
            },
        )
    }

    /// Finds the outlook after the label at `place`, with `opponent` to move.
    #[inline(always)]
    pub(super) fn judge<U: Universe<Word = W>>(
        &mut self,
        place: usize,
        (universe, opponent): (&mut U, Player),
        meter: &Meter,
    ) -> Result<&Live<N>, Limit> {
        let (mut outlook, mut count, mut size) = (Outlook::default(), 0, 0);
        for result in self.of(place) {
            let own = universe.outlook(result, opponent);
            (outlook, count, size) = (outlook | own, count + 1, size + u32::from(own.labels != 0));
        }
        let own = &mut self.live[place];
        (own.outlook, own.legal_in, own.size) = (outlook, count, size);
        meter.tick(count as usize / 2).map(|()| &*own)
    }

    #[inline(always)]
    fn reduced<U: Universe<Word = W>>(
        &mut self,
        place: usize,
        lists: &mut Lists<U, W>,
        opponent: Player,
    ) -> Range<usize> {
        if let Some((start, end)) = self.live[place].reduced {
            return start as usize..end as usize;
        }
        let (start, mut all) = (self.pool.len(), std::mem::take(&mut lists.spare));
        all.clear();
        for result in self.of(place) {
            all.push(result);
        }
        lists.reduce(&all, opponent, &mut self.pool);
        lists.spare = all;
        self.live[place].reduced = Some((start as u32, self.pool.len() as u32));
        start..self.pool.len()
    }

    /// Puts the realizations after a move in the list that is being worked on.
    #[inline(always)]
    pub(super) fn play<U: Universe<Word = W>>(
        &mut self,
        [first, second]: Places,
        lists: &mut Lists<U, W>,
        opponent: Player,
    ) {
        let one = self.reduced(first, lists, opponent);
        if first == second {
            lists.joined.clear();
            append(&mut lists.joined, &self.pool[one]);
        } else {
            let other = self.reduced(second, lists, opponent);
            lists.join(&self.pool[one], &self.pool[other]);
        }
    }

    /// Adds one more label to the move whose realizations are the list that is being worked on.
    pub(super) fn widen<U: Universe<Word = W>>(
        &mut self,
        place: usize,
        lists: &mut Lists<U, W>,
        opponent: Player,
    ) {
        let more = self.reduced(place, lists, opponent);
        let so_far = std::mem::replace(&mut lists.joined, std::mem::take(&mut lists.spare));
        lists.join(&so_far, &self.pool[more]);
        lists.spare = so_far;
    }
}
