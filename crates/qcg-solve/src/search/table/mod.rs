//! Tables of what is known about states, which threads share without locks.
//!
//! Keys are stored whole, so a hit is never a hash collision. A table changes size only through
//! `&mut`, while every thread is paused; between pauses each thread writes within its own
//! [`Lease`].

pub(crate) mod hardware;
mod keyed;
mod packed;
mod room;
#[cfg(test)]
mod tests;

use qcg_core::{Limit, Meter};

use self::{keyed::KeyedTable, packed::PackedTable, room::Renewal};
use super::candidates::Candidates;
use crate::question::{Mode, tuning::WhenFull};

/// How the keys of a space are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyLayout {
    /// One word of at most [`WORD_BITS`](Self::WORD_BITS) bits, which is not 0.
    Word,
    /// Any number of words, the first of which is that number.
    Counted,
}

impl KeyLayout {
    pub(crate) const WORD_BITS: u32 = 56;

    /// The length of the key that begins with the word `first`.
    #[inline(always)]
    pub(crate) fn len(self, first: u64) -> usize {
        match self {
            KeyLayout::Word => 1,
            KeyLayout::Counted => first as usize,
        }
    }

    #[inline(always)]
    pub(crate) fn hash(self, key: &[u64]) -> u64 {
        match self {
            KeyLayout::Word => mix(key[0]),
            KeyLayout::Counted => keyed::hash(key),
        }
    }
}

/// The candidates of a state, above a bit that is set until they are in a checkpoint, above the
/// logarithm of the work that it took to find them. It fits 57 bits, or 8 for an outcome. The word 0
/// stands for no entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry(u64);

/// The labels of a winning move, which are equal if it is classical.
pub(crate) type Reply = [u32; 2];

impl Entry {
    /// No set of candidates has both of these bits. They mark a win, and the labels of a reply lie under them.
    const HAS_REPLY: u64 = 3 << (Entry::BITS - 2);
    const LABEL_BITS: u32 = 24;
    const COSTS: usize = 16;
    const UNSAVED: u64 = Entry::COSTS as u64;
    /// The bits under the candidates.
    const LOW_BITS: u32 = 5;
    const BITS: u32 = Candidates::BITS + Entry::LOW_BITS;

    /// For `candidates` that were found by opening `states` states.
    pub(crate) fn new(candidates: Candidates, states: u64) -> Entry {
        Entry(Entry::saved(candidates, states.max(1).ilog2().into()).0 | Entry::UNSAVED)
    }

    /// For a state that is won by `reply`. Only [`Table::entry`] and [`Table::get`] may look it up.
    pub(crate) fn won_by(reply: Reply, states: u64) -> Entry {
        let (won, [first, second]) = (
            Entry::new(Candidates::exactly(1), states),
            reply.map(u64::from),
        );
        let labels = (first << Entry::LABEL_BITS | second) << Entry::LOW_BITS;
        match (first | second) >> Entry::LABEL_BITS {
            0 => Entry(Entry::HAS_REPLY | labels | (won.0 % (1 << Entry::LOW_BITS))),
            _ => won,
        }
    }

    /// The same for another table, whose key may have other labels.
    pub(crate) fn without_reply(self) -> Entry {
        let word = self.candidates().map_or(0, Candidates::word);
        Entry(word << Entry::LOW_BITS | (self.0 % (1 << Entry::LOW_BITS)))
    }

    #[inline(always)]
    pub(crate) fn reply(self) -> Option<Reply> {
        let label = |shift| (self.0 >> (Entry::LOW_BITS + shift)) as u32 % (1 << Entry::LABEL_BITS);
        (self.0 >= Entry::HAS_REPLY).then(|| [label(Entry::LABEL_BITS), label(0)])
    }

    /// For `candidates` from a checkpoint, with their [`cost`](Self::cost).
    pub(crate) fn saved(candidates: Candidates, cost: u64) -> Entry {
        Entry(candidates.word() << Entry::LOW_BITS | cost.min(Entry::COSTS as u64 - 1))
    }

    #[inline(always)]
    pub(crate) fn candidates(self) -> Option<Candidates> {
        match self.reply() {
            Some(_) => Some(Candidates::exactly(1)),
            None => Candidates::from_word(self.0 >> Entry::LOW_BITS),
        }
    }

    /// It takes no branch, since whether a key is in the table cannot be predicted.
    #[inline(always)]
    fn candidates_or(self, unknown: Candidates) -> Candidates {
        unknown.replaced_by_word(self.0 >> Entry::LOW_BITS)
    }

    pub(crate) fn word(self) -> u64 {
        self.without_reply().0
    }

    pub(crate) fn from_word(word: u64) -> Entry {
        Entry(word)
    }

    pub(crate) fn cost(self) -> usize {
        self.0 as usize % Entry::COSTS
    }

    /// What this entry and an `older` one tell together.
    fn and(self, older: Entry) -> Entry {
        let (Some(own), Some(known)) = (self.candidates(), older.candidates()) else {
            return self;
        };
        let both = own.and(known);
        let news = if both == known { 0 } else { self.0 };
        let cost = self.cost().max(older.cost()) as u64;
        let plain = Entry::saved(both, cost).0;
        let known = self.0.max(older.0);
        let body = if known >= Entry::HAS_REPLY {
            known >> Entry::LOW_BITS << Entry::LOW_BITS | cost
        } else {
            plain
        };
        Entry(body | (news | older.0) & Entry::UNSAVED)
    }
}

/// Which entries of a table to visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    All,
    Unsaved,
}

impl Visit {
    /// An entry is wanted if it has one of these bits.
    fn mask(self) -> u64 {
        match self {
            Visit::All => u64::MAX,
            Visit::Unsaved => Entry::UNSAVED,
        }
    }
}

/// The room that one thread may fill before the next pause.
#[derive(Debug, Default)]
pub(crate) struct Lease {
    entries: usize,
    /// Entries written since the table last counted them.
    written: usize,
    /// Where the next key goes, and the end of the room for keys.
    segment: usize,
    offset: usize,
    end: usize,
    /// The length of a key that did not fit.
    wanted: usize,
    /// The facts that other machines have yet to be told: a key, then its entry.
    pub(super) news: Vec<u64>,
}

impl Lease {
    pub(super) fn tell(&mut self, key: &[u64], entry: Entry) {
        self.news.extend_from_slice(key);
        self.news.push(entry.0);
    }
}

#[derive(Debug)]
pub(crate) enum Table {
    Packed(PackedTable),
    Keyed(KeyedTable),
}

impl Table {
    /// A table that must be [renewed](Self::renew) before it is used.
    pub(crate) fn new(layout: KeyLayout, mode: Mode) -> Table {
        match layout {
            KeyLayout::Word => Table::Packed(PackedTable::new(mode == Mode::Nimber)),
            KeyLayout::Counted => Table::Keyed(KeyedTable::default()),
        }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> KeyLayout {
        match self {
            Table::Packed(_) => KeyLayout::Word,
            Table::Keyed(_) => KeyLayout::Counted,
        }
    }

    #[inline]
    pub(crate) fn get(&self, key: &[u64]) -> Option<Candidates> {
        self.entry(key).candidates()
    }

    #[inline]
    pub(crate) fn entry(&self, key: &[u64]) -> Entry {
        match self {
            Table::Packed(table) => table.get(key[0]),
            Table::Keyed(table) => table.get(key),
        }
    }

    /// Begins to load the place where `key` would be.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: &[u64]) {
        if let Table::Keyed(table) = self {
            table.prefetch(key);
        }
    }

    /// Looks up keys that lie end to end. Each that is found replaces its element of `candidates`.
    pub(crate) fn look_up(
        &self,
        keys: &[u64],
        candidates: &mut [Candidates],
        scratch: &mut Vec<u64>,
    ) {
        match self {
            Table::Packed(table) => table.look_up(keys, candidates, scratch),
            Table::Keyed(table) => table.look_up(keys, candidates, scratch),
        }
    }

    /// Adds `entry` to what is known about `key`, or returns false if `lease` has no room for it.
    pub(crate) fn put(&self, key: &[u64], entry: Entry, lease: &mut Lease) -> bool {
        match self {
            Table::Packed(table) => table.put(key[0], entry, lease),
            Table::Keyed(table) => table.put(key, entry, lease),
        }
    }

    /// Gives each of the first `threads` leases room for at least one more entry. After an error
    /// only [`for_each`](Self::for_each) may be called until this has succeeded, but the error
    /// loses no entry.
    pub(crate) fn renew(
        &mut self,
        leases: &mut [&mut Lease],
        threads: usize,
        when_full: WhenFull,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let renewal = Renewal {
            threads,
            when_full,
            meter,
        };
        match self {
            Table::Packed(table) => table.renew(leases, renewal),
            Table::Keyed(table) => table.renew(leases, renewal),
        }
    }

    /// Calls `each` for some entries, and marks as saved those for which it is true. A key may come
    /// more than once.
    pub(crate) fn for_each(&self, visit: Visit, each: &mut dyn FnMut(&[u64], Entry) -> bool) {
        match self {
            Table::Packed(table) => table.for_each(visit.mask(), each),
            Table::Keyed(table) => table.for_each(visit.mask(), each),
        }
    }
}

/// Spreads every bit of `word` over the high bits of the result.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = word.wrapping_mul(ODD);
    (once ^ once >> 32).wrapping_mul(ODD)
}

/// The first of `places` to try for `hash`.
#[inline(always)]
fn home(hash: u64, places: usize) -> usize {
    match usize::BITS {
        // A 32-bit target would call a function for the wide product.
        32 => (((hash >> 32) * places as u64) >> 32) as usize,
        _ => ((u128::from(hash) * places as u128) >> 64) as usize,
    }
}

/// The next of `places` to try.
#[inline(always)]
fn after(place: usize, places: usize) -> usize {
    if place + 1 == places { 0 } else { place + 1 }
}
