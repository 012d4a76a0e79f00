//! A table for keys of any length. The first word of a key is its length in words.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use qcg_core::Limit;

use super::{
    Entry, Lease, after,
    hardware::{prefetch, zeroed},
    home,
    room::{Load, Renewal, Step},
};
use crate::search::candidates::Candidates;

const OFFSET_BITS: u32 = 24;
const SEGMENT_BITS: u32 = 16;
const ADDRESS_BITS: u32 = OFFSET_BITS + SEGMENT_BITS;
/// The usual size of a segment once the table is large, in words.
const FULL_SEGMENT: usize = 1 << 22;
/// The bits under the entry in the head of a record.
const LENGTH_BITS: u32 = u64::BITS - Entry::BITS;
/// The length of a key this long does not fit them.
const LONG: usize = (1 << LENGTH_BITS) - 1;

/// Records lie end to end in segments. A record is a head, which holds an entry above the length of
/// the key, and then the key, without its first word unless it is [`LONG`]. A slot
/// holds the address of a record, under some bits of its hash; 0 marks a free slot.
#[derive(Debug, Default)]
pub(crate) struct KeyedTable {
    slots: Vec<AtomicU64>,
    segments: Vec<Vec<AtomicU64>>,
    /// The segments that forgetting has left room in, and where that room begins.
    vacant: Vec<(usize, usize)>,
    load: Load,
}

#[inline(always)]
fn hash_words(mut words: impl Iterator<Item = u64>) -> u64 {
    let mut hash = 0;
    while let Some(first) = words.next() {
        let a = hash ^ first ^ 0xd6e8_feb8_6659_fd93;
        let b = words.next().unwrap_or(0) ^ 0xa076_1d64_78bd_642f;
        let product = u128::from(a) * u128::from(b);
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    hash_words(key[1..].iter().copied())
}

/// The bits of a hash that its slot keeps, in place. They are never all 0.
#[inline(always)]
fn tag(hash: u64) -> u64 {
    (hash >> 8 | 1) << ADDRESS_BITS
}

fn slot_word(hash: u64, segment: usize, offset: usize) -> u64 {
    tag(hash) | (segment as u64) << OFFSET_BITS | offset as u64
}

/// The words of `key` that follow the head of its record.
#[inline(always)]
fn body(key: &[u64]) -> &[u64] {
    &key[usize::from(key.len() < LONG)..]
}

#[derive(Clone, Copy)]
struct Record<'a> {
    offset: usize,
    words: &'a [AtomicU64],
}

impl Record<'_> {
    fn entry(self) -> Entry {
        Entry(self.words[0].load(Relaxed) >> LENGTH_BITS)
    }

    /// The key without its first word.
    fn key_words(self) -> impl Iterator<Item = u64> {
        let words = &self.words[1 + usize::from(self.words.len() > LONG)..];
        words.iter().map(|word| word.load(Relaxed))
    }
}

fn records(segment: &[AtomicU64]) -> impl Iterator<Item = Record<'_>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let len = match segment.get(offset)?.load(Relaxed) as usize & LONG {
            0 => return None,
            LONG => 1 + segment[offset + 1].load(Relaxed) as usize,
            len => len,
        };
        let words = &segment[offset..offset + len];
        let record = Record { offset, words };
        offset += len;
        Some(record)
    })
}

fn split(mut keys: &[u64]) -> impl Iterator<Item = &[u64]> {
    std::iter::from_fn(move || {
        let (key, rest) = keys.split_at(*keys.first()? as usize);
        keys = rest;
        Some(key)
    })
}

impl KeyedTable {
    /// The record that a slot points to, and all that follows it in its segment.
    #[inline(always)]
    fn record(&self, word: u64) -> &[AtomicU64] {
        let segment = (word >> OFFSET_BITS) as usize & ((1 << SEGMENT_BITS) - 1);
        &self.segments[segment][word as usize & ((1 << OFFSET_BITS) - 1)..]
    }

    /// The head of the record under the slot `word`, if its key is `key`.
    #[inline(always)]
    fn matching(&self, word: u64, hash: u64, key: &[u64]) -> Option<&AtomicU64> {
        if (word ^ tag(hash)) >> ADDRESS_BITS != 0 {
            return None;
        }
        let ((head, rest), body) = (self.record(word).split_first()?, body(key));
        let stored = rest.get(..body.len())?;
        let mut differences = (head.load(Relaxed) ^ key.len().min(LONG) as u64) & LONG as u64;
        for word in 0..body.len() {
            differences |= stored[word].load(Relaxed) ^ body[word];
        }
        (differences == 0).then_some(head)
    }

    /// The head of the record of `key`, or else the free slot at which the search for it ended.
    #[inline(always)]
    fn find(&self, key: &[u64], hash: u64) -> Result<&AtomicU64, usize> {
        let mut slot = home(hash, self.slots.len());
        loop {
            let word = self.slots[slot].load(Acquire);
            if word == 0 {
                return Err(slot);
            }
            if let Some(head) = self.matching(word, hash, key) {
                return Ok(head);
            }
            slot = after(slot, self.slots.len());
        }
    }

    /// Puts `word` in the first free slot from `slot` on.
    #[inline(always)]
    fn occupy(&self, mut slot: usize, word: u64) {
        while self.slots[slot].load(Relaxed) != 0
            || (self.slots[slot].compare_exchange(0, word, Release, Relaxed)).is_err()
        {
            slot = after(slot, self.slots.len());
        }
    }

    #[inline]
    pub(super) fn get(&self, key: &[u64]) -> Entry {
        Entry((self.find(key, hash(key))).map_or(0, |head| head.load(Relaxed) >> LENGTH_BITS))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: &[u64]) {
        prefetch(&self.slots[home(hash(key), self.slots.len())]);
    }

    /// Whichever of the first two slots for `hash` has its tag, or else 0. It takes no branch.
    #[inline(always)]
    fn likely_slot(&self, hash: u64) -> u64 {
        let slot = home(hash, self.slots.len());
        let first = self.slots[slot].load(Acquire) ^ tag(hash);
        let second = self.slots[after(slot, self.slots.len())].load(Acquire) ^ tag(hash);
        let nearest = first.min(second);
        if nearest >> ADDRESS_BITS == 0 {
            nearest ^ tag(hash)
        } else {
            0
        }
    }

    pub(super) fn look_up(&self, keys: &[u64], found: &mut [Candidates], scratch: &mut Vec<u64>) {
        // Keys that are all short get loops of a fixed length.
        let len = keys.len().checked_div(found.len()).unwrap_or(0);
        let is_even = len > 0 && keys.iter().step_by(len).all(|&first| first == len as u64);
        match len {
            3 if is_even => self.look_up_even::<3>(keys, found, scratch),
            4 if is_even => self.look_up_even::<4>(keys, found, scratch),
            6 if is_even => self.look_up_even::<6>(keys, found, scratch),
            8 if is_even => self.look_up_even::<8>(keys, found, scratch),
            _ => self.look_up_each(|| split(keys), found, scratch),
        }
    }

    fn look_up_even<const LEN: usize>(
        &self,
        keys: &[u64],
        found: &mut [Candidates],
        scratch: &mut Vec<u64>,
    ) {
        let keys = || keys.as_chunks::<LEN>().0.iter().map(|key| &key[..]);
        self.look_up_each(keys, found, scratch);
    }

    /// Three passes, so that the loads of all the slots overlap, and then those of all the records.
    #[inline(always)]
    fn look_up_each<'k, I: Iterator<Item = &'k [u64]>>(
        &self,
        keys: impl Fn() -> I,
        found: &mut [Candidates],
        scratch: &mut Vec<u64>,
    ) {
        if scratch.len() < 2 * found.len() {
            scratch.resize(2 * found.len(), 0);
        }
        let probes = scratch.as_chunks_mut::<2>().0;
        for (key, [hashed, _]) in keys().zip(&mut *probes) {
            *hashed = hash(key);
            prefetch(&self.slots[home(*hashed, self.slots.len())]);
        }
        for (key, [hash, word]) in keys().zip(&mut *probes) {
            *word = self.likely_slot(*hash);
            let record = self.record(*word).as_ptr();
            prefetch(record);
            prefetch(record.wrapping_add(key.len() - 1));
        }
        for ((key, &[hash, word]), found) in keys().zip(&*probes).zip(found) {
            if let Some(head) =
                (self.matching(word, hash, key)).or_else(|| self.find(key, hash).ok())
            {
                *found = Entry(head.load(Relaxed) >> LENGTH_BITS).candidates_or(*found);
            }
        }
    }

    /// Of two threads that write one key at once, one may be lost, or the key may get two records.
    /// What is stored is true either way.
    pub(super) fn put(&self, key: &[u64], entry: Entry, lease: &mut Lease) -> bool {
        let (hash, body, length) = (hash(key), body(key), key.len().min(LONG) as u64);
        let slot = match self.find(key, hash) {
            Ok(head) => {
                let older = Entry(head.load(Relaxed) >> LENGTH_BITS);
                head.store(entry.and(older).0 << LENGTH_BITS | length, Relaxed);
                return true;
            }
            Err(slot) => slot,
        };
        if lease.written == lease.entries || lease.end - lease.offset <= body.len() {
            lease.wanted = 1 + body.len();
            return false;
        }
        let record = &self.segments[lease.segment][lease.offset..][..=body.len()];
        record[0].store(entry.0 << LENGTH_BITS | length, Relaxed);
        (record[1..].iter().zip(body)).for_each(|(place, &word)| place.store(word, Relaxed));
        self.occupy(slot, slot_word(hash, lease.segment, lease.offset));
        lease.offset += record.len();
        lease.written += 1;
        true
    }

    pub(super) fn for_each(&self, mask: u64, each: &mut dyn FnMut(&[u64], Entry) -> bool) {
        let mut key = Vec::new();
        let all = self.segments.iter().flat_map(|segment| records(segment));
        for record in all.filter(|record| record.entry().0 & mask != 0) {
            key.clear();
            key.push(0);
            key.extend(record.key_words());
            key[0] = key.len() as u64;
            if each(&key, record.entry()) {
                let head = &record.words[0];
                head.store(
                    head.load(Relaxed) & !(Entry::UNSAVED << LENGTH_BITS),
                    Relaxed,
                );
            }
        }
    }

    pub(super) fn renew(
        &mut self,
        leases: &mut [&mut Lease],
        renewal: Renewal<'_>,
    ) -> Result<(), Limit> {
        self.load.count_written(leases);
        let mut has_forgotten = false;
        loop {
            let (slots, threads) = (self.slots.len(), renewal.threads);
            let stored: usize = self.segments.iter().map(Vec::len).sum();
            let fits = |more: usize| renewal.fits(8 * (slots + stored), 8 * more);
            let most = match self.load.step(slots, 4, renewal, |size| fits(size - slots)) {
                Step::Fill(most) => most,
                Step::Grow(size) => {
                    // The segments hold every key, so the old slots can go before the new come.
                    self.slots = Vec::new();
                    self.slots = zeroed(size, renewal)?;
                    self.fill_slots(renewal)?;
                    continue;
                }
                Step::Forget => {
                    self.forget(leases, renewal)?;
                    continue;
                }
            };
            let is_short = |lease: &&mut &mut Lease| lease.end - lease.offset < lease.wanted.max(1);
            let Some(lease) = leases[..threads].iter_mut().find(is_short) else {
                leases.iter_mut().for_each(|lease| lease.wanted = 0);
                self.load.share(most, leases, threads);
                return Ok(());
            };
            let share = if stored < 1 << 15 {
                stored
            } else {
                stored / 8 / threads
            };
            let len = share.clamp(256, FULL_SEGMENT).max(lease.wanted);
            if let Some((segment, offset)) = self.vacant.pop() {
                (lease.segment, lease.offset) = (segment, offset);
                lease.end = self.segments[segment].len();
            } else if !has_forgotten && self.load.may_forget(renewal) && !fits(len) {
                self.forget(leases, renewal)?;
                has_forgotten = true;
            } else if len > 1 << OFFSET_BITS || self.segments.len() == 1 << SEGMENT_BITS {
                return Err(Limit::Size);
            } else {
                self.segments.push(zeroed(len, renewal)?);
                (lease.segment, lease.offset, lease.end) = (self.segments.len() - 1, 0, len);
            }
        }
    }

    /// Fills empty slots from the segments. If a limit stops that, the slots are dropped, and the
    /// next renewal makes them again.
    fn fill_slots(&mut self, renewal: Renewal<'_>) -> Result<(), Limit> {
        const AHEAD: usize = 32;
        // The largest segments go first, so that the threads finish together.
        let (segments, size) = (self.segments.iter().enumerate().rev(), self.slots.len());
        let filled = renewal.share_out(segments, size, |(number, segment), meter| {
            let (mut records, mut queue) = (records(segment), Vec::with_capacity(AHEAD));
            loop {
                for record in records.by_ref().take(AHEAD) {
                    let hash = hash_words(record.key_words());
                    prefetch(&self.slots[home(hash, size)]);
                    queue.push((home(hash, size), slot_word(hash, number, record.offset)));
                }
                meter.tick(queue.len())?;
                let is_last = queue.len() < AHEAD;
                (queue.drain(..)).for_each(|(slot, word)| self.occupy(slot, word));
                if is_last {
                    return Ok(());
                }
            }
        });
        filled.inspect_err(|_| self.slots = Vec::new())
    }

    /// Moves the records that are kept towards the first segment, which never overwrites one that
    /// is still to be read, and leaves the rest of the segments vacant.
    fn forget(&mut self, leases: &mut [&mut Lease], renewal: Renewal<'_>) -> Result<(), Limit> {
        let clear = |words: &[AtomicU64]| words.iter().for_each(|word| word.store(0, Relaxed));
        let all = || self.segments.iter().flat_map(|segment| records(segment));
        let keeps = self.load.purge(&mut all().map(Record::entry));
        let (mut segment, mut offset) = (0, 0);
        self.load.entries = 0;
        for record in all().filter(|it| keeps(it.entry(), hash_words(it.key_words()))) {
            while self.segments[segment].len() - offset < record.words.len() {
                clear(&self.segments[segment][offset..]);
                (segment, offset) = (segment + 1, 0);
            }
            for (place, word) in self.segments[segment][offset..].iter().zip(record.words) {
                place.store(word.load(Relaxed), Relaxed);
            }
            offset += record.words.len();
            self.load.entries += 1;
        }
        self.vacant = Vec::from_iter((segment + 1..self.segments.len()).map(|later| (later, 0)));
        self.vacant.push((segment, offset));
        for &(segment, offset) in &self.vacant {
            clear(&self.segments[segment][offset..]);
        }
        leases.iter_mut().for_each(|lease| lease.end = lease.offset);
        clear(&self.slots);
        self.fill_slots(renewal)
    }
}
