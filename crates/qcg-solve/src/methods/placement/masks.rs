//! Placement games on at most `64 * W` sites. A position is the mask of its open sites, and a larger
//! mask dominates a smaller.

use std::sync::Arc;

use qcg_core::{Flavor, Limit, Meter, Player};

use super::{automorphisms::automorphisms, race::Race};
use crate::search::{
    mask::{Mask, PerSite, Renaming},
    sparse::{
        outlook::Outlook,
        universe::{Universe, Word},
    },
    table::Reply,
};

#[derive(Clone, Debug)]
pub(crate) struct SiteRules<const W: usize> {
    pub(crate) sites: usize,
    /// What playing each site closes, itself included.
    pub(crate) closes: PerSite<W>,
    /// The sites that each player may play.
    pub(crate) playable: [Mask<W>; 2],
}

impl<const W: usize> SiteRules<W> {
    /// The lead of the mover's open sites over the opponent's: in number, in how many can be played
    /// together, and in how many of those the other side cannot close.
    #[inline(always)]
    fn prospect(&self, mine: Mask<W>, theirs: Mask<W>) -> u32 {
        // More than any side's worth.
        let level = 9 * 64 * W + 1;
        (level + self.worth(mine, theirs) - self.worth(theirs, mine)) as u32
    }

    #[inline(always)]
    fn worth(&self, own: Mask<W>, other: Mask<W>) -> usize {
        let mut safe = own;
        for site in other.sites() {
            safe = safe - self.closes[site];
        }
        own.len() + 4 * (self.together(own) + self.together(safe))
    }

    #[inline(always)]
    fn together(&self, mut open: Mask<W>) -> usize {
        let mut count = 0;
        while let Some(site) = open.first() {
            (open, count) = (open - self.closes[site], count + 1);
        }
        count
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Masks<const W: usize> {
    board: SiteRules<W>,
    /// For a partizan game, once the search is long enough to look for symmetries.
    race: Option<Box<Race<W>>>,
    /// Each with whether it exchanges the players.
    renamings: Arc<[(Renaming<W>, bool)]>,
    /// Recent outlooks, in pairs for the two players. Only a search long enough to look for
    /// symmetries keeps any.
    recent: Vec<(Mask<W>, Outlook)>,
}

impl<const W: usize> Masks<W> {
    pub(crate) fn new(board: SiteRules<W>) -> Self {
        Masks {
            board,
            race: None,
            renamings: Arc::new([]),
            recent: Vec::new(),
        }
    }

    /// Also uses the symmetries of the board that map the set `starts` onto itself.
    pub(crate) fn symmetric(board: SiteRules<W>, starts: &[Mask<W>]) -> Self {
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

impl<const W: usize> Universe for Masks<W> {
    type Word = Mask<W>;

    #[inline(always)]
    fn moves(
        &mut self,
        position: Mask<W>,
        player: Player,
        _: &Meter,
        mut each: impl FnMut(u32, Mask<W>),
    ) -> Result<(), Limit> {
        for site in (position & self.board.playable[player.index()]).sites() {
            each(site as u32, position - self.board.closes[site]);
        }
        Ok(())
    }

    #[inline(always)]
    fn signature(&mut self, position: Mask<W>, player: Player) -> u64 {
        (position & self.board.playable[player.index()]).folded()
    }

    #[inline(always)]
    fn outlook(&mut self, position: Mask<W>, player: Player) -> Outlook {
        let slot = ((position.hash() >> 40) as usize * 2 + player.index())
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
            labels: (position & mine).folded(),
            ..Outlook::default()
        };
        for site in (position & mine).sites() {
            let (next, bit) = (position - closes[site], Self::bit(site as u32));
            let (mut replies, rest) = (next & theirs, next & mine);
            outlook.answered |= if replies.is_empty() { 0 } else { bit };
            while let Some(reply) = replies.pop() {
                if !(rest - closes[reply]).is_empty() {
                    outlook.prolonged |= bit;
                    break;
                }
            }
        }
        outlook.refuted = outlook.labels;
        if mine != theirs && outlook.labels != 0 {
            outlook.prospect = self.board.prospect(position & mine, position & theirs);
        }
        if let Some(recent) = self.recent.get_mut(slot) {
            *recent = (position, outlook);
        }
        outlook
    }

    #[inline(always)]
    fn height(&self, position: Mask<W>) -> u32 {
        position.len() as u32
    }

    fn copy_bytes(&self) -> usize {
        size_of_val(&self.recent[..])
    }

    #[inline(always)]
    fn is_lost(&self, realizations: &[Mask<W>], mover: Player, flavor: Flavor) -> bool {
        match &self.race {
            Some(race) => race.is_lost(realizations, mover, flavor),
            None => false,
        }
    }

    #[inline(always)]
    fn winning_move(
        &mut self,
        realizations: &[Mask<W>],
        mover: (Player, Flavor),
        depth: usize,
    ) -> Option<Reply> {
        self.race.as_mut()?.winning_move(realizations, mover, depth)
    }

    fn has_distinct_labels(&self) -> bool {
        let [left, right] = self.board.playable;
        W == 1
            || (left.folded().count_ones() + right.folded().count_ones()) as usize
                == left.len() + right.len()
    }

    fn wants_guide(&self) -> bool {
        self.board.playable[0] == self.board.playable[1]
    }

    fn is_ordered(&self) -> bool {
        true
    }

    #[inline(always)]
    fn covers(&mut self, larger: Mask<W>, smaller: Mask<W>) -> bool {
        (smaller - larger).is_empty()
    }

    fn symmetries(&self) -> usize {
        self.renamings.len()
    }

    #[inline(always)]
    fn image(&mut self, symmetry: usize, position: Mask<W>, _: &Meter) -> Result<Mask<W>, Limit> {
        Ok(self.renamings[symmetry].0.apply(position))
    }

    fn swaps_players(&self, symmetry: usize) -> bool {
        self.renamings[symmetry].1
    }
}
