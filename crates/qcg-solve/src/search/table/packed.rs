//! A table for keys of one word.

use std::{
    hash::BuildHasher,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use hashbrown::DefaultHashBuilder;
use qcg_core::Limit;

use super::{
    Entry, Lease, after,
    hardware::{prefetch, zeroed},
    home, mix,
    room::{Load, Renewal, Step},
};
use crate::{question::tuning::WhenFull, search::candidates::Candidates};

/// The slots of a bucket. They fill in order, and a full bucket overflows into the next.
const SLOTS: usize = 4;
const LINE_WORDS: usize = 8;

/// A slot is a key above one byte, or 0 if it is free. An outcome's entry is that byte. In a table
/// of nimbers the entries follow the slots of their bucket, in the same cache line.
#[derive(Debug)]
pub(crate) struct PackedTable {
    words: Vec<AtomicU64>,
    /// The first word that begins a cache line.
    start: usize,
    buckets: usize,
    is_wide: bool,
    /// Each table hashes in its own way. A checkpoint lists keys in the order of one table, and in
    /// a smaller table with the same hash they would all crowd into a few buckets.
    salt: u64,
    load: Load,
}

impl PackedTable {
    pub(super) fn new(is_wide: bool) -> Self {
        PackedTable {
            words: Vec::new(),
            start: 0,
            buckets: 0,
            is_wide,
            salt: DefaultHashBuilder::default().hash_one(0),
            load: Load::default(),
        }
    }

    /// The first bucket to try for `key`.
    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        home(mix(key ^ self.salt), self.buckets)
    }

    #[inline(always)]
    fn bucket(&self, number: usize) -> &[AtomicU64] {
        let len = SLOTS << usize::from(self.is_wide);
        &self.words[self.start + number * len..][..len]
    }

    /// The key and the entry in a slot.
    #[inline(always)]
    fn read(&self, bucket: &[AtomicU64], slot: usize) -> (u64, Entry) {
        let word = bucket[slot].load(Relaxed);
        let entry = match self.is_wide {
            true => bucket[SLOTS + slot].load(Relaxed),
            false => word & 0xff,
        };
        (word >> 8, Entry(entry))
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Entry {
        self.find(key, self.home(key))
    }

    #[inline(always)]
    fn find(&self, key: u64, mut number: usize) -> Entry {
        loop {
            let (entry, overflows) = self.look_in(self.bucket(number), key, self.is_wide);
            if !overflows {
                return entry;
            }
            number = after(number, self.buckets);
        }
    }

    /// The entry of `key` in one bucket, and whether it may be in the next. It takes no branch.
    #[inline(always)]
    fn look_in(&self, bucket: &[AtomicU64], key: u64, is_wide: bool) -> (Entry, bool) {
        // In a wide table the low byte of a slot is its place in the bucket.
        let (mut nearest, mut last) = (u64::MAX, 0);
        for slot in &bucket[..SLOTS] {
            last = slot.load(Relaxed);
            nearest = nearest.min(last ^ key << 8);
        }
        let entry = match is_wide {
            true => bucket[SLOTS + nearest as usize % SLOTS].load(Relaxed),
            false => nearest,
        };
        let is_here = nearest <= 0xff;
        let entry = entry & u64::from(is_here).wrapping_neg();
        (Entry(entry), !is_here & (last != 0))
    }

    pub(super) fn look_up(&self, keys: &[u64], found: &mut [Candidates], scratch: &mut Vec<u64>) {
        if scratch.len() < keys.len() {
            scratch.resize(keys.len(), 0);
        }
        match self.is_wide {
            true => self.look_up_in::<{ 2 * SLOTS }>(keys, found, &mut scratch[..keys.len()]),
            false => self.look_up_in::<SLOTS>(keys, found, &mut scratch[..keys.len()]),
        }
    }

    /// Works in passes, so that the loads of all the buckets overlap.
    fn look_up_in<const LEN: usize>(
        &self,
        keys: &[u64],
        found: &mut [Candidates],
        homes: &mut [u64],
    ) {
        let buckets = &self.words[self.start..].as_chunks::<LEN>().0[..self.buckets];
        for (&key, number) in keys.iter().zip(&mut *homes) {
            *number = self.home(key) as u64;
            prefetch(buckets.as_ptr().wrapping_add(*number as usize));
        }
        let (found, mut overflowed) = (&mut found[..keys.len()], 0);
        for (place, &key) in keys.iter().enumerate() {
            let (entry, overflows) =
                self.look_in(&buckets[homes[place] as usize], key, LEN > SLOTS);
            found[place] = entry.candidates_or(found[place]);
            homes[overflowed] = place as u64;
            overflowed += usize::from(overflows);
        }
        let next = |place: u64| after(self.home(keys[place as usize]), buckets.len());
        for &place in &homes[..overflowed] {
            prefetch(buckets.as_ptr().wrapping_add(next(place)));
        }
        for &place in &homes[..overflowed] {
            let entry = self.find(keys[place as usize], next(place));
            found[place as usize] = entry.candidates_or(found[place as usize]);
        }
    }

    pub(super) fn put(&self, key: u64, entry: Entry, lease: &mut Lease) -> bool {
        let has_room = lease.written < lease.entries;
        if has_room {
            lease.written += usize::from(self.insert(key, entry));
        }
        has_room
    }

    /// Returns whether the key is new.
    #[inline]
    fn insert(&self, key: u64, entry: Entry) -> bool {
        let mut number = self.home(key);
        loop {
            let bucket = self.bucket(number);
            for (place, slot) in bucket[..SLOTS].iter().enumerate() {
                let mut word = slot.load(Relaxed);
                if word == 0 {
                    let low = if self.is_wide { place as u64 } else { entry.0 };
                    let claimed = slot.compare_exchange(0, key << 8 | low, Relaxed, Relaxed);
                    word = claimed.unwrap_or_else(|other| other);
                }
                if word != 0 && word >> 8 != key {
                    continue;
                }
                // Of two threads that write at once, one may be lost. What is left is still true.
                if self.is_wide {
                    let older = Entry(bucket[SLOTS + place].load(Relaxed));
                    bucket[SLOTS + place].store(entry.and(older).0, Relaxed);
                }
                return word == 0;
            }
            number = after(number, self.buckets);
        }
    }

    fn entries_in(&self, number: usize) -> impl Iterator<Item = (u64, Entry)> {
        let slots = (0..SLOTS).map(move |slot| self.read(self.bucket(number), slot));
        slots.take_while(|&(key, _)| key != 0)
    }

    fn entries(&self) -> impl Iterator<Item = (u64, Entry)> {
        (0..self.buckets).flat_map(|number| self.entries_in(number))
    }

    pub(super) fn for_each(&self, mask: u64, each: &mut dyn FnMut(&[u64], Entry) -> bool) {
        for bucket in (0..self.buckets).map(|number| self.bucket(number)) {
            for slot in 0..SLOTS {
                let (key, entry) = self.read(bucket, slot);
                if entry.0 & mask != 0 && each(&[key], entry) {
                    let word = &bucket[slot + SLOTS * usize::from(self.is_wide)];
                    word.store(word.load(Relaxed) & !Entry::UNSAVED, Relaxed);
                }
            }
        }
    }

    pub(super) fn renew(
        &mut self,
        leases: &mut [&mut Lease],
        renewal: Renewal<'_>,
    ) -> Result<(), Limit> {
        self.load.count_written(leases);
        let slot_bytes = 8 << usize::from(self.is_wide);
        loop {
            let slots = self.buckets * SLOTS;
            let fits = |more: usize| renewal.fits(slots * slot_bytes, more * slot_bytes);
            // At gigabytes, memory matters more than the last tenth of speed.
            let eighths = if slots < 1 << 26 { 5 } else { 6 };
            match self.load.step(slots, eighths, renewal, fits) {
                Step::Fill(most) => {
                    self.load.share(most, leases, renewal.threads);
                    return Ok(());
                }
                Step::Forget => self.forget(),
                // A table that will have to forget takes all the room that it can at its last
                // growth, because the old slots and the new must fit side by side.
                Step::Grow(size) if renewal.when_full != WhenFull::GiveUp && !fits(3 * size) => {
                    let mut sizes = (8..24).rev().map(|eighths| size / 8 * eighths);
                    self.grow(sizes.find(|&size| fits(size)).unwrap_or(size), renewal)?;
                }
                Step::Grow(size) => self.grow(size, renewal)?,
            }
        }
    }

    fn grow(&mut self, slots: usize, renewal: Renewal<'_>) -> Result<(), Limit> {
        const PART: usize = 1 << 12;
        let len = slots << usize::from(self.is_wide);
        let words = zeroed(len + LINE_WORDS, renewal)?;
        let larger = PackedTable {
            start: words.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS,
            words,
            buckets: slots / SLOTS,
            load: Load::default(),
            ..*self
        };
        renewal.share_out((0..self.buckets).step_by(PART), len, |first, meter| {
            for number in first..self.buckets.min(first + PART) {
                for (key, entry) in self.entries_in(number) {
                    larger.insert(key, entry);
                }
            }
            meter.tick(PART.min(self.buckets))
        })?;
        let load = std::mem::take(&mut self.load);
        *self = PackedTable { load, ..larger };
        Ok(())
    }

    /// Empties each bucket in turn, and puts back the entries that are kept. It begins after a
    /// bucket that has not overflowed, so no entry moves to a bucket that is still to come.
    fn forget(&mut self) {
        let mut load = std::mem::take(&mut self.load);
        let keeps = load.purge(&mut self.entries().map(|(_, entry)| entry));
        let has_room = |&number: &usize| self.entries_in(number).count() < SLOTS;
        let mut number = (0..self.buckets)
            .find(has_room)
            .expect("a table is never full");
        load.entries = 0;
        for _ in 0..self.buckets {
            number = after(number, self.buckets);
            let bucket = self.bucket(number);
            let held: [_; SLOTS] = std::array::from_fn(|slot| self.read(bucket, slot));
            bucket.iter().for_each(|word| word.store(0, Relaxed));
            for (key, entry) in held {
                if key != 0 && keeps(entry, key) {
                    load.entries += usize::from(self.insert(key, entry));
                }
            }
        }
        self.load = load;
    }
}
