//! Placement games on at most 64 sites. A position is the mask of its open sites, and a larger
//! mask dominates a smaller.

use std::sync::Arc;

use qcg_core::{Limit, Meter, Player};

use super::{automorphisms::automorphisms, race::Race};
use crate::search::{
    bits::{Renaming, bits},
    sparse::{outlook::Outlook, universe::Universe},
    table::mix,
};

#[derive(Clone, Debug)]
pub(crate) struct SiteRules {
    pub(crate) sites: usize,
    /// What playing each site closes, itself included.
    pub(crate) closes: [u64; 64],
    /// The sites that each player may play.
    pub(crate) playable: [u64; 2],
}

impl SiteRules {
    /// The lead of the mover's open sites over the opponent's: in number, in how many can be played
    /// together, and in how many of those the other side cannot close.
    #[inline(always)]
    fn prospect(&self, mine: u64, theirs: u64) -> u32 {
        /// More than any side's worth.
        const LEVEL: u32 = 9 * 64 + 1;
        let together = |mut open: u64| {
            let mut count = 0;
            while open != 0 {
                open &= !self.closes[open.trailing_zeros() as usize];
                count += 1;
            }
            count
        };
        let worth = |own: u64, other: u64| {
            let safe = bits(other).fold(own, |safe, site| safe & !self.closes[site]);
            own.count_ones() + 4 * (together(own) + together(safe))
        };
        LEVEL + worth(mine, theirs) - worth(theirs, mine)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Masks {
    board: SiteRules,
    /// For a partizan game, once the search is long enough to look for symmetries.
    race: Option<Box<Race>>,
    /// Each with whether it exchanges the players.
    renamings: Arc<[(Renaming, bool)]>,
    /// Recent outlooks, in pairs for the two players. Only a search long enough to look for
    /// symmetries keeps any.
    recent: Vec<(u64, Outlook)>,
}

impl Masks {
    pub(crate) fn new(board: SiteRules) -> Masks {
        Masks {
            board,
            race: None,
            renamings: Arc::new([]),
            recent: Vec::new(),
        }
    }

    /// Also uses the symmetries of the board that map the set `starts` onto itself.
    pub(crate) fn symmetric(board: SiteRules, starts: &[u64]) -> Masks {
        let renamings = automorphisms(&board, starts)
            .into_iter()
            .map(|(images, swaps_players)| (Renaming::new(&images), swaps_players));
        Masks {
            race: (board.playable[0] != board.playable[1]).then(|| Box::new(Race::new(&board))),
            renamings: renamings.collect(),
            recent: vec![Default::default(); 2 << board.sites.clamp(1, 12)],
            board,
        }
    }
}

impl Universe for Masks {
    #[inline(always)]
    fn moves(
        &mut self,
        position: u64,
        player: Player,
        _: &Meter,
        mut each: impl FnMut(u32, u64),
    ) -> Result<(), Limit> {
        for site in bits(position & self.board.playable[player.index()]) {
            each(site as u32, position & !self.board.closes[site]);
        }
        Ok(())
    }

    #[inline(always)]
    fn signature(&mut self, position: u64, player: Player) -> u64 {
        position & self.board.playable[player.index()]
    }

    #[inline(always)]
    fn outlook(&mut self, position: u64, player: Player) -> Outlook {
        let slot = ((mix(position) >> 40) as usize * 2 + player.index())
            & self.recent.len().wrapping_sub(1);
        if let Some(&(_, outlook)) = self.recent.get(slot).filter(|recent| recent.0 == position) {
            return outlook;
        }
        let SiteRules {
            closes, playable, ..
        } = &self.board;
        let (mine, theirs) = (
            playable[player.index()],
            playable[player.opponent().index()],
        );
        let mut outlook = Outlook {
            labels: position & mine,
            ..Outlook::default()
        };
        for site in bits(outlook.labels) {
            let next = position & !closes[site];
            outlook.answered |= u64::from(next & theirs != 0) << site;
            outlook.prolonged |=
                u64::from(bits(next & theirs).any(|reply| next & !closes[reply] & mine != 0))
                    << site;
        }
        outlook.refuted = outlook.labels;
        if mine != theirs && outlook.labels != 0 {
            outlook.prospect = self.board.prospect(outlook.labels, position & theirs);
        }
        if let Some(recent) = self.recent.get_mut(slot) {
            *recent = (position, outlook);
        }
        outlook
    }

    #[inline(always)]
    fn height(&self, position: u64) -> u32 {
        position.count_ones()
    }

    fn copy_bytes(&self) -> usize {
        size_of_val(&self.recent[..])
    }

    #[inline(always)]
    fn is_lost(&self, realizations: &[u64], mover: Player) -> bool {
        match &self.race {
            Some(race) => race.is_lost(realizations, mover),
            None => false,
        }
    }

    #[inline(always)]
    fn winning_label(&mut self, realizations: &[u64], mover: Player, depth: usize) -> Option<u32> {
        self.race.as_mut()?.winning_site(realizations, mover, depth)
    }

    fn has_distinct_labels(&self) -> bool {
        true
    }

    fn wants_guide(&self) -> bool {
        self.board.playable[0] == self.board.playable[1]
    }

    fn is_ordered(&self) -> bool {
        true
    }

    #[inline(always)]
    fn covers(&mut self, larger: u64, smaller: u64) -> bool {
        smaller & !larger == 0
    }

    fn symmetries(&self) -> usize {
        self.renamings.len()
    }

    #[inline(always)]
    fn image(&mut self, symmetry: usize, position: u64, _: &Meter) -> Result<u64, Limit> {
        Ok(self.renamings[symmetry].0.apply(position))
    }

    fn swaps_players(&self, symmetry: usize) -> bool {
        self.renamings[symmetry].1
    }
}
