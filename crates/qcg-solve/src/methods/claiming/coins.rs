//! Which sets of cells stop play, and who would win if a coin decided who gets each free cell.

use qcg_core::{Limit, Meter, Player};

use crate::search::{
    bits::{INDEX_BITS, bits},
    table::mix,
};

/// A chance of 1.
pub(super) const SURE: u32 = 1 << 12;
/// Sets that differ only in this many first cells are bits of one word.
const LOW: usize = INDEX_BITS.len();
/// On a board of up to this many cells a chance is exact.
const EXACT_CELLS: usize = 20;
/// On a larger one it tries every toss for this many cells besides the first, and samples the rest. With
/// fewer, Hex 3×8 opens far more states, and with no bound a start of 28 cells takes seconds to order.
const TRIED_CELLS: usize = 10;

#[derive(Debug)]
pub(super) struct Coins {
    all: u64,
    /// A bit for every way to share out all the cells, at the place of Left's share. In the first table it
    /// says that Left has a winning set, and in the second that Right has none. The second is left empty if
    /// the two are equal.
    tables: [Vec<u64>; 2],
}

/// Sets the bits of the sets that `holds`, among those that are `base` and any of the first `cells`. It
/// must hold for a superset too, so most are settled in blocks. It is false for `base`, and true with all those cells.
fn fill(
    table: &mut [u64],
    (base, cells): (u64, usize),
    holds: &dyn Fn(u64) -> bool,
    meter: &Meter,
) -> Result<(), Limit> {
    meter.tick(1)?;
    let Some(lower) = cells.checked_sub(1) else {
        return Ok(());
    };
    let half = 1 << lower;
    if holds(base + half - 1) {
        fill(table, (base, lower), holds, meter)?;
    }
    if holds(base + half) {
        set(table, (base + half, lower));
        return Ok(());
    }
    fill(table, (base + half, lower), holds, meter)
}

fn set(table: &mut [u64], (base, cells): (u64, usize)) {
    let words = &mut table[(base >> LOW) as usize..];
    match cells.checked_sub(LOW) {
        Some(more) => words[..1 << more].fill(!0),
        None => words[0] |= ((1 << (1 << cells)) - 1) << (base % 64),
    }
}

impl Coins {
    /// The memory that the tables take while they are made.
    pub(super) fn bytes(cells: usize) -> usize {
        16 << cells.saturating_sub(LOW)
    }

    pub(super) fn new(
        cells: usize,
        stops: &dyn Fn(Player, u64) -> bool,
        meter: &Meter,
    ) -> Result<Coins, Limit> {
        meter.reserve(Coins::bytes(cells))?;
        let (all, mut tables) = ((1 << cells) - 1, [Vec::new(), Vec::new()]);
        let suit_left: [&dyn Fn(u64) -> bool; 2] =
            [&|share| stops(Player::Left, share), &|share| {
                !stops(Player::Right, all ^ share)
            }];
        for (table, holds) in tables.iter_mut().zip(suit_left) {
            *table = vec![0; 1 << cells.saturating_sub(LOW)];
            if holds(0) {
                set(table, (0, cells));
            } else if holds(all) {
                fill(table, (0, cells), holds, meter)?;
            }
        }
        if tables[0] == tables[1] {
            tables[1] = Vec::new();
        }
        Ok(Coins { all, tables })
    }

    /// Whether exactly one player has a winning set however the cells are shared out, as in Hex.
    #[inline(always)]
    fn has_no_ties(&self) -> bool {
        self.tables[1].is_empty()
    }

    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        self.tables.iter().flatten().copied()
    }

    /// The cells among `free` with which the `own` cells of `player` do not yet stop play.
    #[inline(always)]
    pub(super) fn harmless(&self, player: Player, own: u64, free: u64) -> u64 {
        let is_right = player == Player::Right;
        let table = &self.tables[usize::from(is_right && !self.has_no_ties())][..];
        let (share, mut found) = (if is_right { self.all ^ own } else { own }, 0);
        for cell in bits(free) {
            let next = share ^ 1 << cell;
            found |= (table[(next >> LOW) as usize] >> (next % 64) & 1) << cell;
        }
        if is_right { found } else { free ^ found }
    }

    /// About the chance that Left wins if he holds the cells `left`, with a tie as half a win.
    #[inline(always)]
    pub(super) fn chance(&self, left: u64, free: u64) -> u32 {
        let mut possible = !0;
        for cell in bits(!free & ((1 << LOW) - 1)) {
            possible &= INDEX_BITS[cell] ^ (left >> cell & 1).wrapping_sub(1);
        }
        let (held, tossed) = ((left >> LOW) as usize, (free >> LOW) as usize);
        // The surplus cells get one toss for each way to share out the others.
        let mut surplus = if self.all >> EXACT_CELLS == 0 {
            0
        } else {
            tossed
        };
        (0..TRIED_CELLS).for_each(|_| surplus &= surplus.wrapping_sub(1));
        let (tried, mut halves) = (tossed ^ surplus, 0);
        for table in &self.tables {
            let mut gained = tried;
            let sampled = |gained: usize| match surplus {
                0 => 0,
                _ => (mix(gained as u64) >> 32) as usize & surplus,
            };
            while let Some(word) = table.get(held | gained | sampled(gained)) {
                halves += u64::from((word & possible).count_ones());
                if gained == 0 {
                    break;
                }
                gained = (gained - 1) & tried;
            }
        }
        halves <<= u32::from(self.has_no_ties());
        ((halves * u64::from(SURE / 2)) >> (free.count_ones() - surplus.count_ones())) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_every_toss() {
        let holds = |sets: &[u64], cells: u64| sets.iter().any(|&set| set & !cells == 0);
        let games: [&dyn Fn(Player, u64) -> bool; 4] = [
            &|player, cells| holds([&[3, 6, 0xc1][..], &[5, 0x90]][player.index()], cells),
            &|player, cells| {
                (player == Player::Left) == holds(&[3, 0x84], cells ^ [0, 0xff][player.index()])
            },
            &|player, _| player == Player::Left,
            &|_, _| false,
        ];
        for (cells, stops) in [0, 3, 8]
            .into_iter()
            .flat_map(|cells| games.map(|it| (cells, it)))
        {
            let coins = Coins::new(cells, stops, &Meter::unlimited()).unwrap();
            for (left, free) in (0..1 << (2 * cells)).map(|it| (it >> cells, it % (1 << cells))) {
                let (left, right) = (left & !free, coins.all & !(left | free));
                let tosses = (0..=free).filter(|gained| gained & !free == 0);
                let halves = tosses.map(|gained| {
                    1 + u32::from(stops(Player::Left, left | gained))
                        - u32::from(stops(Player::Right, right | free ^ gained))
                });
                let mean = (halves.sum::<u32>() * SURE / 2) >> u64::count_ones(free);
                assert_eq!(coins.chance(left, free), mean, "{left:b} {free:b}");
                for (player, own) in Player::BOTH.into_iter().zip([left, right]) {
                    let harmless = bits(free).filter(|cell| !stops(player, own | 1 << cell));
                    assert!(bits(coins.harmless(player, own, free)).eq(harmless));
                }
            }
        }
    }
}
