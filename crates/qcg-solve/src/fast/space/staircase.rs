//! Two-heap Nim in flavours A, B and D, with a whole superposition in one word.
//!
//! A smaller pair of heaps offers only lines that a larger pair offers too, so a superposition may
//! be replaced by all the pairs under its realizations: a staircase. Column `x` has height `h(x)`
//! if the pairs `(x, 0)` to `(x, h(x) - 1)` are in it. In a square of side `s` the key is the
//! outline of the staircase, a path of `2s` steps with bit `h(x) + s - 1 - x` set for each column.
//!
//! Taking from one heap shifts the staircase left or down, and a quantum move is the column-wise
//! maximum of two shifts. Of several labels on one heap only the smallest matters, so every width
//! from 2 up gives the same game.

use multiversion::multiversion;
use qcg_core::{Flavor, Meter};

use super::{Children, Space};
use crate::{
    fast::{laws::Context, table::PackedTable},
    oracle::Halt,
};

/// The side of the largest square whose outlines fit a key.
pub(in crate::fast) const MAX_SIDE: usize = PackedTable::KEY_BITS as usize / 2;
const LANES: usize = 8;

#[derive(Clone, Debug)]
pub(in crate::fast) struct Staircase {
    side: usize,
    flavor: Flavor,
    /// Scratch for the kernel.
    lowered: [[i64; LANES]; MAX_SIDE],
}

impl Staircase {
    /// For heaps smaller than `side`. A realization is written `x << 32 | y`.
    pub(in crate::fast) fn new(side: usize, flavor: Flavor) -> Self {
        Staircase {
            side,
            flavor,
            lowered: [[0; LANES]; MAX_SIDE],
        }
    }
}

/// The smaller of an outline and its mirror image, which swaps the heaps.
#[inline(always)]
fn canonical(outline: u64, side: usize) -> u64 {
    outline.min((!outline).reverse_bits() >> (64 - 2 * side))
}

/// Appends the key of every child of the staircase `outline`.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+gfni+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn staircase_children(space: &mut Staircase, outline: u64, keys: &mut Vec<u64>) {
    let (side, flavor, lowered) = (space.side, space.flavor, &mut space.lowered);
    // Each column as its one bit of the outline: a higher column is a larger number. Signed,
    // because AVX2 compares only signed words.
    let mut bits = [0i64; 2 * MAX_SIDE];
    let mut rest = outline;
    for bit in bits[..side].iter_mut().rev() {
        *bit = (rest & rest.wrapping_neg()) as i64;
        rest &= rest - 1;
    }
    let empty_columns = outline.trailing_ones() as usize;
    let columns = side - empty_columns;
    let (first, second) = (columns - 1, bits[0].trailing_zeros() as usize - side);
    let unchanged = (1i64 << empty_columns) - 1;
    // Where classical moves are barred, a label still acts alone when it is paired with a larger
    // one on its heap. So only the largest label of each heap is lost.
    let barred = usize::from(flavor == Flavor::A || (flavor == Flavor::B && first + second > 1));

    // One vector holds the results of taking each of 8 amounts from the second heap. Taking more
    // than there is stands for no label on that heap, and likewise on the first.
    let mut end = keys.len();
    keys.resize(end + columns * (second + 1) + LANES, 0);
    for block in (0..=second).step_by(LANES) {
        let mut alone = [unchanged; LANES];
        for x in 0..columns {
            for lane in 0..LANES {
                let lower = (bits[x] as u64) >> block >> (lane + 1);
                lowered[x][lane] = (lower as i64).max(1 << (side - 1 - x));
                alone[lane] |= lowered[x][lane];
            }
        }
        let mut remaining = outline as i64;
        for across in 1..=columns {
            let mut joined = [unchanged; LANES];
            for (lowered, &bit) in lowered[..columns].iter().zip(&bits[across..]) {
                // Keeps the compiler from vectorising across columns, which needs gathers.
                let shifted = std::hint::black_box(bit << across);
                for lane in 0..LANES {
                    joined[lane] |= shifted.max(lowered[lane]);
                }
            }
            remaining ^= bits[across - 1];
            let shifted_alone = remaining << across | ((1 << across) - 1);
            // A pair that gives what one of its labels gives alone is not listed twice.
            let across_alone = across + barred <= first;
            let (mut children, mut wanted) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                let down = block + lane + 1;
                let down_alone = down + barred <= second;
                let repeats = (across_alone & (joined[lane] == shifted_alone))
                    | (down_alone & (joined[lane] == alone[lane]));
                let pair = (down <= second) & (across <= first) & !repeats;
                wanted[lane] = usize::from(
                    pair | (across_alone & (down == second + 1))
                        | (down_alone & (across == columns)),
                );
                children[lane] = canonical(joined[lane] as u64, side);
            }
            let (room, mut count) = (&mut keys[end..end + LANES], 0);
            for lane in 0..LANES {
                room[count % LANES] = children[lane];
                count += wanted[lane];
            }
            end += count;
        }
    }
    keys.truncate(end);
}

impl Space for Staircase {
    type Table = PackedTable;
    type Node = u64;

    fn encode(&mut self, realizations: &[u64], _: Context, _: &Meter) -> Result<Vec<u64>, Halt> {
        let height = |x: usize| {
            let reaching = realizations.iter().filter(|&&pair| pair >> 32 >= x as u64);
            reaching
                .map(|&pair| pair as u32 as usize + 1)
                .max()
                .unwrap_or(0)
        };
        let outline = (0..self.side).fold(0, |outline, x| {
            outline | 1 << (height(x) + self.side - 1 - x)
        });
        Ok(vec![canonical(outline, self.side)])
    }

    fn open(&mut self, key: &[u64], node: &mut u64, _: &Meter) -> Result<(), Halt> {
        *node = key[0];
        Ok(())
    }

    fn list(&mut self, node: &mut u64, children: Children<'_>, _: &Meter) -> Result<bool, Halt> {
        staircase_children(self, *node, children.keys);
        Ok(false)
    }

    /// The area, plus a constant.
    fn rank(&self, key: &[u64]) -> u32 {
        const INDEX_BITS: [u64; 6] = [
            0xaaaa_aaaa_aaaa_aaaa,
            0xcccc_cccc_cccc_cccc,
            0xf0f0_f0f0_f0f0_f0f0,
            0xff00_ff00_ff00_ff00,
            0xffff_0000_ffff_0000,
            0xffff_ffff_0000_0000,
        ];
        INDEX_BITS
            .iter()
            .enumerate()
            .map(|(place, mask)| (key[0] & mask).count_ones() << place)
            .sum()
    }
}
