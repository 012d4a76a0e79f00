//! Settles a position of a partizan placement game by counting moves.
//!
//! One player sets aside a *reserve* of sites that do not close each other, and plays only those:
//! classically in flavour D, and elsewhere in pairs. He wins if in every realization the reserve outlasts all that the other can play.
//! `docs/architecture.md` has the proof.

use qcg_core::{Flavor, Player};

use super::masks::SiteRules;
use crate::search::{
    mask::{Mask, PerSite},
    table::Reply,
};

/// The sites that may be tried for each state that is asked about, and for each that is found won.
const PER_STATE: i32 = 1;
const PER_WIN: i32 = 32;
const MOST_CREDIT: i32 = 1 << 10;

#[derive(Clone, Debug)]
pub(super) struct Race<const W: usize> {
    playable: [Mask<W>; 2],
    closes: PerSite<W>,
    closed_by: PerSite<W>,
    /// Each player's sites, those that have lately won a race first.
    favourites: [Vec<u8>; 2],
    /// For each depth, what a search for such a site may still spend. It earns more by finding one.
    credit: [i32; 64],
    after: Vec<Mask<W>>,
}

impl<const W: usize> Race<W> {
    pub(super) fn new(board: &SiteRules<W>) -> Self {
        let mut closed_by = PerSite::EMPTY;
        for site in 0..board.sites {
            (board.closes[site].sites()).for_each(|other| closed_by[other].insert(site));
        }
        Race {
            playable: board.playable,
            closes: board.closes.clone(),
            closed_by,
            favourites: (board.playable).map(|own| own.sites().map(|site| site as u8).collect()),
            credit: [0; 64],
            after: Vec::new(),
        }
    }

    /// At least the most sites of `open` that can all be played. They are cut into groups in which
    /// each closes every other.
    #[inline(always)]
    fn most(&self, mut open: Mask<W>) -> usize {
        let mut groups = 0;
        while let Some(first) = open.pop() {
            let mut rivals = open & self.closes[first] & self.closed_by[first];
            while let Some(site) = rivals.pop() {
                open = open - Mask::EMPTY.with(site);
                rivals = rivals & self.closes[site] & self.closed_by[site];
            }
            groups += 1;
        }
        groups
    }

    /// A move that wins the superposition `masks` for `mover`, by leaving him a reserve.
    #[inline(always)]
    pub(super) fn winning_move(
        &mut self,
        masks: &[Mask<W>],
        (mover, flavor): (Player, Flavor),
        depth: usize,
    ) -> Option<Reply> {
        let (side, depth) = (mover.index(), depth % self.credit.len());
        let mut credit = MOST_CREDIT.min(self.credit[depth] + PER_STATE);
        let (mut found, mut first, mut kept) = (None, None, 0);
        if credit > 0 {
            let open = masks.iter().fold(Mask::EMPTY, |open, &mask| open | mask);
            for place in 0..self.favourites[side].len() {
                let site = usize::from(self.favourites[side][place]);
                if !open.contains(site) {
                    continue;
                }
                self.after.truncate(kept);
                for &mask in masks.iter().filter(|mask| mask.contains(site)) {
                    self.after.push(mask - self.closes[site]);
                }
                credit -= 1;
                if self.is_lost(&self.after, mover.opponent(), flavor) {
                    self.favourites[side][..=place].rotate_right(1);
                    if flavor == Flavor::D || first.is_some() {
                        found = Some([first.unwrap_or(site), site].map(|it| it as u32));
                        credit += PER_WIN;
                        break;
                    }
                    (first, kept) = (Some(site), self.after.len());
                }
            }
        }
        self.credit[depth] = credit;
        found
    }

    /// Lets the next search for a winning move at depth 0 try every site.
    pub(super) fn lift_ration(&mut self) {
        self.credit[0] = MOST_CREDIT;
    }

    /// The reserve against `mover` after the winning move that was found last.
    pub(super) fn last_reserve(&self, mover: Player) -> [Mask<W>; 2] {
        self.reserve(&self.after, mover)
    }

    /// The safe and the exposed sites that the opponent of `mover` sets aside.
    #[inline(always)]
    fn reserve(&self, masks: &[Mask<W>], mover: Player) -> [Mask<W>; 2] {
        let own = self.playable[mover.opponent().index()];
        let other = self.playable[mover.index()];
        let (mut open, mut threatened) = (Mask::EMPTY, Mask::EMPTY);
        for &mask in masks {
            let mut closed = Mask::EMPTY;
            for site in (mask & other).sites() {
                closed = closed | self.closes[site];
            }
            (open, threatened) = (open | mask, threatened | (mask & closed));
        }
        // The mover can close no safe site, and at most one exposed site with each move.
        let (mut safe, mut exposed, mut free) = (Mask::EMPTY, Mask::EMPTY, open & own);
        while let Some(site) = (free - threatened).first() {
            safe.insert(site);
            free = free - (self.closes[site] | self.closed_by[site]);
        }
        while let Some(site) = free.first() {
            exposed.insert(site);
            free = free - (self.closes[site] | self.closed_by[site]);
            for threat in (self.closed_by[site] & open & other).sites() {
                free = free - self.closes[threat];
            }
        }
        [safe, exposed]
    }

    /// True only if `mover` loses the superposition `masks`, because his opponent has a reserve.
    #[inline(always)]
    pub(super) fn is_lost(&self, masks: &[Mask<W>], mover: Player, flavor: Flavor) -> bool {
        let ([safe, exposed], other) = (self.reserve(masks, mover), self.playable[mover.index()]);
        let (idle, spare) = match flavor {
            Flavor::D => (0, 0),
            Flavor::B | Flavor::CPrime => (1, 0),
            Flavor::A | Flavor::C => (1, 1),
        };
        for &mask in masks {
            let reserve = (mask & safe).len() + (mask & exposed).len().saturating_sub(idle) / 2;
            if reserve.saturating_sub(spare) < self.most(mask & other) {
                return false;
            }
        }
        true
    }
}
