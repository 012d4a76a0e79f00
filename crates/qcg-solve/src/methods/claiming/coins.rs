//! Who would win a game of claiming cells if a coin decided who gets each free cell.

use crate::search::bits::{INDEX_BITS, bits};

/// A chance of 1.
pub(super) const SURE: u32 = 1 << 12;
/// Sets that differ only in this many first cells are bits of one word.
const LOW: usize = INDEX_BITS.len();

/// Each table has a bit for every way to share out all the cells, at the place of Left's share.
#[derive(Debug)]
pub(super) struct Coins {
    /// Only Left has a winning set.
    won: Vec<u64>,
    /// Both players have one, or neither has. It is empty if that never happens, as in Hex.
    tied: Vec<u64>,
}

impl Coins {
    /// `winners` says whether Left and Right have winning sets, given Left's share.
    pub(super) fn new(cells: usize, winners: impl Fn(usize) -> [bool; 2]) -> Coins {
        let mut won = vec![0; 1 << cells.saturating_sub(LOW)];
        let mut tied = won.clone();
        for share in 0..1 << cells {
            let [left, right] = winners(share);
            won[share / 64] |= u64::from(left && !right) << (share % 64);
            tied[share / 64] |= u64::from(left == right) << (share % 64);
        }
        if tied.iter().all(|&word| word == 0) {
            tied.clear();
        }
        Coins { won, tied }
    }

    /// The chance that Left wins if he holds the cells `left`, with a tie as half a win.
    #[inline(always)]
    pub(super) fn chance(&self, left: u64, free: u64) -> u32 {
        let mut possible = !0;
        for cell in bits(!free & ((1 << LOW) - 1)) {
            possible &= INDEX_BITS[cell] ^ (left >> cell & 1).wrapping_sub(1);
        }
        let (held, tossed) = ((left >> LOW) as usize, (free >> LOW) as usize);
        let mut halves = 0;
        for (table, worth) in [(&self.won, 2), (&self.tied, 1)] {
            let mut gained = tossed;
            while let Some(word) = table.get(held | gained) {
                halves += worth * u64::from((word & possible).count_ones());
                if gained == 0 {
                    break;
                }
                gained = (gained - 1) & tossed;
            }
        }
        ((halves * u64::from(SURE / 2)) >> free.count_ones()) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_is_the_mean_over_every_toss() {
        for cells in [3, 8] {
            let winners = |share: usize| [share % 3 == 1, share % 5 < 2];
            let coins = Coins::new(cells, winners);
            for (left, free) in (0..1 << (2 * cells)).map(|it| (it >> cells, it % (1 << cells))) {
                let left = left & !free;
                let tosses = (0..=free).filter(|gained| gained & !free == 0);
                let halves = tosses.map(|gained| match winners((left | gained) as usize) {
                    [true, false] => 2,
                    [false, true] => 0,
                    _ => 1,
                });
                let mean = (halves.sum::<u32>() * SURE / 2) >> u64::count_ones(free);
                assert_eq!(coins.chance(left, free), mean, "{left:b} {free:b}");
            }
        }
    }
}
