//! Tables of solved states that threads share without locks.
//!
//! Keys are stored whole, so a hit is never a hash collision. A table changes size only through
//! `&mut`, while every thread is paused; between pauses each thread writes within its own
//! [`Lease`].

mod hardware;
mod keyed;
mod packed;

pub(super) use keyed::KeyedTable;
pub(super) use packed::PackedTable;
use qcg_core::{Limit, Meter};

use crate::mex::Mex;

/// The room that one thread may fill before the next pause.
#[derive(Debug, Default)]
pub(super) struct Lease {
    entries: usize,
    /// Entries written since the table last counted them.
    written: usize,
    /// Where the next key goes, and the end of the room for keys.
    segment: usize,
    offset: usize,
    end: usize,
    /// The length of a key that did not fit.
    wanted: usize,
}

pub(super) trait Table: Default + Sync {
    /// The length of the key that begins with the word `first`.
    fn key_len(first: u64) -> usize;

    fn hash(key: &[u64]) -> u64;

    fn get(&self, key: &[u64]) -> Option<u32>;

    /// Looks up keys that lie end to end. Values go into `known`, and other keys onto `missing`.
    fn sift(&self, keys: &[u64], scratch: &mut Vec<u64>, known: &mut Mex, missing: &mut Vec<u64>);

    /// Stores a value, or returns false if `lease` has no room for it.
    fn put(&self, key: &[u64], value: u32, lease: &mut Lease) -> Result<bool, Limit>;

    /// Gives every lease room for at least one more entry.
    fn renew(&mut self, leases: &mut [&mut Lease], meter: &Meter) -> Result<(), Limit>;
}

/// How full the slots of a table are.
#[derive(Debug, Default)]
struct Load {
    entries: usize,
}

impl Load {
    /// Shares the free slots among `leases`. Returns the number of slots that the table must have,
    /// which is `slots` unless it is time to grow.
    fn renew(&mut self, slots: usize, leases: &mut [&mut Lease], meter: &Meter) -> usize {
        self.entries += leases
            .iter_mut()
            .map(|lease| std::mem::take(&mut lease.written))
            .sum::<usize>();
        let needed = self.entries + self.entries / 16 + leases.len();
        let mut size = slots;
        let mut most = slots / 2;
        if needed > most {
            let larger = (slots * if slots < 1 << 16 { 4 } else { 2 })
                .max(needed.next_power_of_two() * 2)
                .max(128);
            if needed <= slots / 8 * 7 && larger >= 1 << 17 && !meter.has_room(larger as u64 * 8) {
                // A crowded table is slower, but better than no answer.
                most = slots / 8 * 7;
            } else {
                (size, most) = (larger, larger / 2);
            }
        }
        let share = (most - self.entries) / leases.len();
        leases.iter_mut().for_each(|lease| lease.entries = share);
        size
    }
}

/// Spreads every bit of `word` over the high bits of the result.
#[inline(always)]
pub(super) fn mix(word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = word.wrapping_mul(ODD);
    (once ^ once >> 32).wrapping_mul(ODD)
}

/// The first slot to try for `hash`, among a power of two of them.
#[inline(always)]
fn home(hash: u64, slots: usize) -> usize {
    (hash >> (64 - slots.trailing_zeros())) as usize
}
