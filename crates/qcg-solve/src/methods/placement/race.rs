//! Settles a position of a partizan placement game by counting moves, in flavour D.
//!
//! One player sets aside a *reserve* of sites that do not close each other, and plays only those,
//! classically. He wins if in every realization the reserve outlasts all that the other can play.
//! `docs/architecture.md` has the proof.

use qcg_core::Player;

use super::masks::SiteRules;
use crate::search::bits::bits;

/// The sites that may be tried for each state that is asked about, and for each that is found won.
const PER_STATE: i32 = 1;
const PER_WIN: i32 = 32;
const MOST_CREDIT: i32 = 1 << 10;

#[derive(Clone, Debug)]
pub(super) struct Race {
    playable: [u64; 2],
    closes: [u64; 64],
    closed_by: [u64; 64],
    /// Each player's sites, those that have lately won a race first.
    favourites: [Vec<u8>; 2],
    /// For each depth, what a search for such a site may still spend. It earns more by finding one.
    credit: [i32; 64],
    after: Vec<u64>,
}

impl Race {
    pub(super) fn new(board: &SiteRules) -> Race {
        let mut closed_by = [0; 64];
        for site in 0..board.sites {
            bits(board.closes[site]).for_each(|other| closed_by[other] |= 1 << site);
        }
        Race {
            playable: board.playable,
            closes: board.closes,
            closed_by,
            favourites: (board.playable).map(|own| bits(own).map(|site| site as u8).collect()),
            credit: [0; 64],
            after: Vec::new(),
        }
    }

    /// At least the most sites of `open` that can all be played. They are cut into groups in which
    /// each closes every other.
    #[inline(always)]
    fn most(&self, mut open: u64) -> u32 {
        let mut groups = 0;
        while open != 0 {
            let mut rivals = open;
            while rivals != 0 {
                let site = rivals.trailing_zeros() as usize;
                open ^= 1 << site;
                rivals &= open & self.closes[site] & self.closed_by[site];
            }
            groups += 1;
        }
        groups
    }

    /// A classical move that wins the superposition `masks` for `mover`, by leaving him a reserve.
    #[inline(always)]
    pub(super) fn winning_site(
        &mut self,
        masks: &[u64],
        mover: Player,
        depth: usize,
    ) -> Option<u32> {
        let (side, depth) = (mover.index(), depth % self.credit.len());
        let mut credit = MOST_CREDIT.min(self.credit[depth] + PER_STATE);
        let mut found = None;
        if credit > 0 {
            let open = masks.iter().fold(0, |open, mask| open | mask);
            for place in 0..self.favourites[side].len() {
                let site = usize::from(self.favourites[side][place]);
                if open >> site & 1 == 0 {
                    continue;
                }
                self.after.clear();
                for mask in masks.iter().filter(|&mask| mask >> site & 1 == 1) {
                    self.after.push(mask & !self.closes[site]);
                }
                credit -= 1;
                if self.is_lost(&self.after, mover.opponent()) {
                    self.favourites[side][..=place].rotate_right(1);
                    (found, credit) = (Some(site as u32), credit + PER_WIN);
                    break;
                }
            }
        }
        self.credit[depth] = credit;
        found
    }

    /// True only if `mover` loses the superposition `masks`, because his opponent has a reserve.
    #[inline(always)]
    pub(super) fn is_lost(&self, masks: &[u64], mover: Player) -> bool {
        let own = self.playable[mover.opponent().index()];
        let other = self.playable[mover.index()];
        let (mut open, mut threatened) = (0, 0);
        for &mask in masks {
            open |= mask;
            for site in bits(mask & other) {
                threatened |= mask & self.closes[site];
            }
        }
        // The mover can close no safe site, and at most one exposed site with each move.
        let (mut safe, mut exposed, mut free) = (0u64, 0u64, open & own);
        while free & !threatened != 0 {
            let site = (free & !threatened).trailing_zeros() as usize;
            safe |= 1 << site;
            free &= !(self.closes[site] | self.closed_by[site]);
        }
        while free != 0 {
            let site = free.trailing_zeros() as usize;
            exposed |= 1 << site;
            free &= !(self.closes[site] | self.closed_by[site]);
            for threat in bits(self.closed_by[site] & open & other) {
                free &= !self.closes[threat];
            }
        }
        for &mask in masks {
            let sure = (mask & safe).count_ones() + (mask & exposed).count_ones() / 2;
            if sure < self.most(mask & other) {
                return false;
            }
        }
        true
    }
}
