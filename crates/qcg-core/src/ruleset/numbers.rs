//! Numbers things in the order in which they are first met, on any number of threads.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{
            AtomicU64, AtomicUsize,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
};

use hashbrown::DefaultHashBuilder;

use crate::{Limit, Meter};

const MOST: usize = 1 << 30;
/// More than the times that an index can grow.
const TABLES: usize = 24;

pub(super) struct Numbers<T> {
    /// They never move, so a suspended list of moves can borrow its position.
    items: Apart<boxcar::Vec<T>>,
    index: Index,
}

/// Has its own cache lines, so that writing it does not slow the readers of its neighbours.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

/// A hash table that is read without a lock. A slot has half of an item's hash above its number plus 1.
#[derive(Default)]
struct Index {
    /// Only the last is in use. A reader may still be in an earlier one, so all of them stay.
    tables: [OnceLock<Box<[AtomicU64]>>; TABLES],
    last: AtomicUsize,
    /// The number of items. A writer holds this lock.
    len: Apart<Mutex<usize>>,
    hasher: DefaultHashBuilder,
}

impl<T> Numbers<T> {
    pub(super) fn new() -> Self {
        Numbers {
            items: Apart(boxcar::Vec::new()),
            index: Index::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.items.0.count()
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> &T {
        &self.items.0[number as usize]
    }

    /// The number of the item that hashes as `key` does and that `is_it` accepts.
    pub(super) fn find(&self, key: impl Hash, is_it: impl Fn(&T) -> bool) -> Option<u32> {
        let hash = self.index.hasher.hash_one(key) as u32;
        self.index.find(hash, |number| is_it(self.get(number)))
    }

    #[inline(always)]
    pub(super) fn number(&self, item: T, meter: Option<&Meter>) -> Result<u32, Limit>
    where
        T: Hash + Eq,
    {
        let hash = self.index.hasher.hash_one(&item) as u32;
        self.number_hashed(item, hash, meter)
    }

    /// The hash of an item that will soon be numbered. It begins to load the item's slot.
    #[inline(always)]
    pub(super) fn expect(&self, item: &T) -> u32
    where
        T: Hash,
    {
        let (hash, slots) = (self.index.hasher.hash_one(item) as u32, self.index.slots());
        if let Some(slot) = slots.get(home(slots, hash)) {
            crate::vectors::prefetch(slot);
        }
        hash
    }

    #[inline(always)]
    pub(super) fn number_hashed(
        &self,
        item: T,
        hash: u32,
        meter: Option<&Meter>,
    ) -> Result<u32, Limit>
    where
        T: Eq,
    {
        match self.index.find(
            hash,
            #[inline(always)]
            |number| *self.get(number) == item,
        ) {
            Some(number) => Ok(number),
            None => self.add(item, hash, meter),
        }
    }

    #[inline(never)]
    fn add(&self, item: T, hash: u32, meter: Option<&Meter>) -> Result<u32, Limit>
    where
        T: Eq,
    {
        let mut len = (self.index.len.0.lock()).unwrap_or_else(PoisonError::into_inner);
        // Another thread may have added it since.
        if let Some(number) = self.index.find(hash, |number| *self.get(number) == item) {
            return Ok(number);
        }
        let slots = self.index.with_room(*len, meter)?;
        *len = self.items.0.push(item) + 1;
        occupy(slots, u64::from(hash) << 32 | *len as u64);
        Ok(*len as u32 - 1)
    }
}

/// The first slot to try for `hash`. The number of slots is a power of two.
#[inline(always)]
fn home(slots: &[AtomicU64], hash: u32) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

fn occupy(slots: &[AtomicU64], word: u64) {
    let mut place = home(slots, (word >> 32) as u32);
    while slots[place].load(Relaxed) != 0 {
        place = (place + 1) & (slots.len() - 1);
    }
    slots[place].store(word, Release);
}

impl Index {
    #[inline(always)]
    fn slots(&self) -> &[AtomicU64] {
        match self.tables[self.last.load(Acquire)].get() {
            Some(slots) => slots,
            None => &[],
        }
    }

    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let slots = self.slots();
        let mut place = home(slots, hash);
        loop {
            let word = slots.get(place)?.load(Acquire);
            let number = (word as u32).checked_sub(1)?;
            if (word >> 32) as u32 == hash && is_it(number) {
                return Some(number);
            }
            place = (place + 1) & (slots.len() - 1);
        }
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
            let next = self.last.load(Relaxed) + 1;
            self.tables[next].get_or_init(|| slots);
            self.last.store(next, Release);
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
