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

/// There is a table entry for every set of cells, so they must be few.
pub(crate) const MAX_CELLS: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Claims {
    all: u64,
    /// For each player and set of that player's cells, the cells that would stop play.
    stoppers: Arc<[Vec<u32>; 2]>,
    renamings: Arc<[Renaming<1>]>,
    coins: Arc<Coins>,
    /// Recent results of [`chance`](Self::chance), each below its position plus one.
    chances: Vec<u64>,
}

impl Claims {
    pub(crate) fn new(
        cells: usize,
        stops: impl Fn(Player, u64) -> bool,
        symmetries: &[Vec<usize>],
        meter: &Meter,
    ) -> Result<Claims, Limit> {
        let remembered = 1 << cells.clamp(1, 16);
        meter.reserve((11 << cells) + 8 * remembered)?;
        let mut stoppers = [vec![0u32; 1 << cells], vec![0; 1 << cells]];
        let mut stopped = [vec![false; 1 << cells], vec![false; 1 << cells]];
        for player in Player::BOTH {
            for set in (0..1 << cells).filter(|&set| stops(player, set)) {
                meter.tick(1)?;
                stopped[player.index()][set as usize] = true;
                bits(set).for_each(|cell| {
                    stoppers[player.index()][(set ^ 1 << cell) as usize] |= 1 << cell
                });
            }
        }
        let renaming = |images: &Vec<usize>| {
            let image =
                |bit: usize| bit - bit % MAX_CELLS + images.get(bit % MAX_CELLS).unwrap_or(&0);
            Renaming::new(&Vec::from_iter((0..MAX_CELLS + cells).map(image)))
        };
        let winners = |share: usize| [stopped[0][share], stopped[1][(1 << cells) - 1 - share]];
        Ok(Claims {
            coins: Arc::new(Coins::new(cells, winners)),
            all: (1 << cells) - 1,
            stoppers: Arc::new(stoppers),
            renamings: symmetries.iter().map(renaming).collect(),
            chances: vec![0; remembered],
        })
    }

    /// The one position in which play has stopped.
    pub(crate) fn stopped(cells: usize) -> u64 {
        (1 << cells) - 1
    }

    #[inline(always)]
    fn free(&self, position: u64) -> u64 {
        self.all & !(position | position >> MAX_CELLS)
    }

    /// The chance that Left wins if a coin decides who gets each free cell.
    #[inline(always)]
    fn chance(&mut self, position: u64) -> u32 {
        let slot = (mix(position) >> (64 - self.chances.len().ilog2())) as usize;
        if self.chances[slot] >> 16 != position + 1 {
            let chance = self.coins.chance(position & self.all, self.free(position));
            self.chances[slot] = (position + 1) << 16 | u64::from(chance);
        }
        u32::from(self.chances[slot] as u16)
    }

    /// The free cells after which `player` has not stopped play.
    #[inline(always)]
    fn harmless(&self, position: u64, player: Player) -> u64 {
        let own = position >> (player.index() * MAX_CELLS) & self.all;
        self.free(position) & !u64::from(self.stoppers[player.index()][own as usize])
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
        let harmless = self.harmless(position, player);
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
        let labels = self.free(position);
        let answered = if labels.count_ones() > 1 {
            self.harmless(position, player)
        } else {
            0
        };
        let replies = self.harmless(position, player.opponent());
        let prolonged = match (labels.count_ones(), replies.count_ones()) {
            (..3, _) | (_, 0) => 0,
            (_, 1) => answered & !replies,
            _ => answered,
        };
        let prospect = match player {
            _ if labels == 0 => 0,
            Player::Left => self.chance(position) / 16,
            Player::Right => (SURE - self.chance(position)) / 16,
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
        size_of_val(&self.chances[..])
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
