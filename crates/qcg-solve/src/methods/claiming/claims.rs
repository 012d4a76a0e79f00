//! Games of claiming cells. A position is Left's cells, then Right's, each in [`MAX_CELLS`] bits.

use std::sync::Arc;

use qcg_core::{Limit, Meter, Player};

use super::coins::{Coins, SURE};
use crate::search::{
    bits::bits,
    mask::{Mask, Renaming},
    sparse::{outlook::Outlook, universe::Universe},
    table::mix,
};

/// There are two bits for every set of cells, so they must be few. Tossing coins through the hint needs no
/// table, but 64 to 512 tosses order moves so badly that Hex 3×5 opens sixty times the states.
pub(crate) const MAX_CELLS: usize = 28;

#[derive(Clone, Debug)]
pub(crate) struct Claims {
    all: u64,
    renamings: Arc<[Renaming<1>]>,
    coins: Arc<Coins>,
    recent: Vec<Judged>,
}

/// What the coins say of one position.
#[derive(Clone, Copy, Debug, Default)]
struct Judged {
    /// One more than the position.
    word: u64,
    chance: u32,
    /// For each player, the free cells after which he has not stopped play.
    harmless: [u32; 2],
}

impl Claims {
    pub(crate) fn new(cells: usize, coins: Coins, symmetries: &[Vec<usize>]) -> Claims {
        let renaming = |images: &Vec<usize>| {
            let image =
                |bit: usize| bit - bit % MAX_CELLS + images.get(bit % MAX_CELLS).unwrap_or(&0);
            Renaming::new(&Vec::from_iter((0..MAX_CELLS + cells).map(image)))
        };
        let remembered = cells.clamp(1, 16).max(cells.saturating_sub(4)).min(20);
        Claims {
            coins: Arc::new(coins),
            all: (1 << cells) - 1,
            renamings: symmetries.iter().map(renaming).collect(),
            recent: vec![Judged::default(); 1 << remembered],
        }
    }

    /// The one position in which play has stopped.
    pub(crate) fn stopped(cells: usize) -> u64 {
        (1 << cells) - 1
    }

    #[inline(always)]
    fn free(&self, position: u64) -> u64 {
        self.all & !(position | position >> MAX_CELLS)
    }

    #[inline(always)]
    fn judged(&mut self, position: u64) -> Judged {
        let slot = (mix(position) >> (64 - self.recent.len().ilog2())) as usize;
        if self.recent[slot].word != position + 1 {
            let (left, right, free) = (
                position & self.all,
                position >> MAX_CELLS,
                self.free(position),
            );
            self.recent[slot] = Judged {
                word: position + 1,
                chance: self.coins.chance(left, free),
                harmless: [
                    self.coins.harmless(Player::Left, left, free) as u32,
                    self.coins.harmless(Player::Right, right, free) as u32,
                ],
            };
        }
        self.recent[slot]
    }
}

impl Universe for Claims {
    type Word = u64;

    #[inline(always)]
    fn moves(
        &mut self,
        position: u64,
        player: Player,
        _: &Meter,
        mut each: impl FnMut(u32, u64),
    ) -> Result<(), Limit> {
        let harmless = self.judged(position).harmless[player.index()];
        for cell in bits(self.free(position)) {
            let next = position | 1 << (player.index() * MAX_CELLS + cell);
            each(
                cell as u32,
                if harmless >> cell & 1 == 1 {
                    next
                } else {
                    self.all
                },
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn signature(&mut self, position: u64, _: Player) -> u64 {
        self.free(position)
    }

    #[inline(always)]
    fn outlook(&mut self, position: u64, player: Player) -> Outlook {
        let (
            labels,
            Judged {
                chance, harmless, ..
            },
        ) = (self.free(position), self.judged(position));
        let answered = if labels.count_ones() > 1 {
            harmless[player.index()].into()
        } else {
            0
        };
        let replies = u64::from(harmless[player.opponent().index()]);
        let prolonged = match (labels.count_ones(), replies.count_ones()) {
            (..3, _) | (_, 0) => 0,
            (_, 1) => answered & !replies,
            _ => answered,
        };
        let prospect = match player {
            _ if labels == 0 => 0,
            Player::Left => chance / 16,
            Player::Right => (SURE - chance) / 16,
        };
        Outlook {
            labels,
            answered,
            prolonged,
            refuted: labels,
            prospect,
        }
    }

    fn has_sharp_prospects(&self) -> bool {
        true
    }

    fn copy_bytes(&self) -> usize {
        size_of_val(&self.recent[..])
    }

    fn has_distinct_labels(&self) -> bool {
        true
    }

    fn is_ordered(&self) -> bool {
        false
    }

    fn covers(&mut self, larger: u64, smaller: u64) -> bool {
        larger == smaller
    }

    fn symmetries(&self) -> usize {
        self.renamings.len()
    }

    #[inline(always)]
    fn image(&mut self, symmetry: usize, position: u64, _: &Meter) -> Result<u64, Limit> {
        Ok(self.renamings[symmetry].apply(Mask([position])).0[0])
    }
}
