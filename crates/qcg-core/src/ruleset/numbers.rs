//! Numbers things in the order in which they are first met, on any number of threads.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex, PoisonError,
        atomic::{
            AtomicU64,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
};

use append_only_vec::AppendOnlyVec;
use hashbrown::DefaultHashBuilder;

use crate::{Limit, Meter};

const MOST: usize = 1 << 30;

pub(super) struct Numbers<T> {
    /// They never move, so a suspended list of moves can borrow its position.
    items: AppendOnlyVec<T>,
    index: Index,
}

/// A hash table that is read without a lock. A slot has half of an item's hash above its number plus 1.
#[derive(Default)]
struct Index {
    /// Only the last is in use. A reader may still be in an earlier one, so all of them stay.
    tables: AppendOnlyVec<Box<[AtomicU64]>>,
    /// The number of items. A writer holds this lock.
    len: Mutex<usize>,
    hasher: DefaultHashBuilder,
}

impl<T> Numbers<T> {
    pub(super) fn new() -> Self {
        Numbers {
            items: AppendOnlyVec::new(),
            index: Index::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn get(&self, number: u32) -> &T {
        &self.items[number as usize]
    }

    /// The number of the item that hashes as `key` does and that `is_it` accepts.
    pub(super) fn find(&self, key: impl Hash, is_it: impl Fn(&T) -> bool) -> Option<u32> {
        let hash = self.index.hasher.hash_one(key) as u32;
        self.index.find(hash, &|number| is_it(self.get(number)))
    }

    pub(super) fn number(&self, item: T, meter: Option<&Meter>) -> Result<u32, Limit>
    where
        T: Hash + Eq,
    {
        let hash = self.index.hasher.hash_one(&item) as u32;
        let find = || self.index.find(hash, &|number| *self.get(number) == item);
        if let Some(number) = find() {
            return Ok(number);
        }
        let mut len = (self.index.len.lock()).unwrap_or_else(PoisonError::into_inner);
        // Another thread may have added it since.
        if let Some(number) = find() {
            return Ok(number);
        }
        let slots = self.index.with_room(*len, meter)?;
        *len = self.items.push(item) + 1;
        occupy(slots, u64::from(hash) << 32 | *len as u64);
        Ok(*len as u32 - 1)
    }
}

/// The slots in the order in which `hash` tries them. Their number is a power of two.
#[inline]
fn probes(slots: &[AtomicU64], hash: u32) -> impl Iterator<Item = &AtomicU64> {
    let home = ((u64::from(hash) * slots.len() as u64) >> 32) as usize;
    (home..home + slots.len()).map(|place| &slots[place & (slots.len() - 1)])
}

fn occupy(slots: &[AtomicU64], word: u64) {
    let free = probes(slots, (word >> 32) as u32).find(|slot| slot.load(Relaxed) == 0);
    free.expect("a table is never full").store(word, Release);
}

impl Index {
    #[inline]
    fn slots(&self) -> &[AtomicU64] {
        (self.tables.len().checked_sub(1)).map_or(&[], |last| &self.tables[last])
    }

    fn find(&self, hash: u32, is_it: &dyn Fn(u32) -> bool) -> Option<u32> {
        for slot in probes(self.slots(), hash) {
            let word = slot.load(Acquire);
            let number = (word as u32).checked_sub(1)?;
            if (word >> 32) as u32 == hash && is_it(number) {
                return Some(number);
            }
        }
        None
    }

    /// A table that has the first `len` items, and room for another.
    fn with_room(&self, len: usize, meter: Option<&Meter>) -> Result<&[AtomicU64], Limit> {
        let old = self.slots();
        if len >= MOST {
            return Err(meter.map_or(Limit::Size, |it| it.stop(Limit::Size)));
        } else if len >= old.len() / 4 * 3 {
            let size = (old.len() * if len < 1 << 14 { 4 } else { 2 }).max(32);
            meter.map_or(Ok(()), |it| it.reserve(size.saturating_mul(8)))?;
            let slots = Box::from_iter((0..size).map(|_| AtomicU64::new(0)));
            for word in old
                .iter()
                .map(|slot| slot.load(Relaxed))
                .filter(|&it| it != 0)
            {
                occupy(&slots, word);
            }
            self.tables.push(slots);
        }
        Ok(self.slots())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_agree_on_every_number() {
        let (numbers, meter) = (Numbers::new(), Meter::unlimited());
        let found = meter.on_threads(0..3, |_, meter| {
            Vec::from_iter(
                (0..50_000u64).map(|item| numbers.number(item % 30_000, Some(meter)).unwrap()),
            )
        });
        assert_eq!(numbers.len(), 30_000);
        assert!(found.iter().all(|own| *own == found[0]));
        assert!(
            (0..)
                .zip(&found[0])
                .all(|(item, &it)| *numbers.get(it) == item % 30_000)
        );
        assert_eq!(numbers.find(30_000u64, |&item| item == 30_000), None);
    }
}
