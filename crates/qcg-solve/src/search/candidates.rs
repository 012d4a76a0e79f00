//! The values that a state may still have.
//!
//! A search for a nimber starts from 0 to the length of the longest line, and a search for an
//! outcome from 0 (a loss) and 1 (a win). Either narrows the set until its question is answered.

/// Nimbers below this have a bit each.
pub(crate) const LARGE: u32 = 50;
/// The bit that stands for all nimbers from [`LARGE`] on.
const TAIL: u64 = 1 << LARGE;
/// Marks the second form of a set: a large nimber, above one bit that says whether it is the only
/// member or the least of an endless run.
const NUMBER: u64 = TAIL << 1;

/// A set of values that is never empty.
///
/// A false hint can make the facts about a state contradict each other. The set then keeps one of
/// its members, so that the search still ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidates(u64);

impl Candidates {
    /// The bits that [`word`](Self::word) uses.
    pub(crate) const BITS: u32 = LARGE + 2;
    pub(crate) const ANY_NIMBER: Candidates = Candidates(NUMBER - 1);
    pub(crate) const ANY_OUTCOME: Candidates = Candidates(0b11);

    pub(crate) fn exactly(value: u32) -> Candidates {
        match value {
            ..LARGE => Candidates(1 << value),
            _ => Candidates(NUMBER | u64::from(value) << 1 | 1),
        }
    }

    /// At least the nimbers from 0 to `most`.
    #[inline(always)]
    pub(crate) fn up_to(most: u32) -> Candidates {
        Candidates((2 << most.min(LARGE)) - 1)
    }

    /// The set as a word for a table to store. It is never 0.
    #[inline(always)]
    pub(crate) fn word(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn from_word(word: u64) -> Option<Candidates> {
        (word != 0).then_some(Candidates(word))
    }

    /// The set of `word`, or this one if that is 0.
    #[inline(always)]
    pub(crate) fn replaced_by_word(self, word: u64) -> Candidates {
        Candidates(std::hint::select_unpredictable(word == 0, self.0, word))
    }

    /// A bit for each member below [`LARGE`], and the next bit for any others.
    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        if self.is_large() { TAIL } else { self.0 }
    }

    /// The bit of the only member, if that is below [`LARGE`], and otherwise 0.
    #[inline(always)]
    pub(crate) fn exact_bit(self) -> u64 {
        let is_single = self.0 & self.0.wrapping_sub(1) == 0;
        self.0 & (TAIL - 1) & u64::from(is_single).wrapping_neg()
    }

    /// Whether the set is written as a number from [`LARGE`] on.
    #[inline(always)]
    pub(crate) fn is_large(self) -> bool {
        self.0 >= NUMBER
    }

    #[inline(always)]
    pub(crate) fn least(self) -> u32 {
        if self.is_large() {
            (self.0 >> 1) as u32
        } else {
            self.0.trailing_zeros()
        }
    }

    /// The only member, if there is just one.
    #[inline(always)]
    pub(crate) fn exact(self) -> Option<u32> {
        (self.exact_bit() != 0 || (self.is_large() && self.0 & 1 == 1)).then(|| self.least())
    }

    #[inline(always)]
    pub(crate) fn contains(self, value: u32) -> bool {
        if self.is_large() {
            value == self.least() || (value > self.least() && self.0 & 1 == 0)
        } else {
            self.0 >> value.min(LARGE) & 1 == 1
        }
    }

    #[inline(always)]
    fn keeping(self, bits: u64) -> Candidates {
        match self.0 & bits {
            _ if self.is_large() => self,
            0 => Candidates::exactly(self.least()),
            kept => Candidates(kept),
        }
    }

    /// Without the values below [`LARGE`] whose bits are set.
    #[inline(always)]
    pub(crate) fn without_bits(self, bits: u64) -> Candidates {
        self.keeping(!bits | TAIL)
    }

    /// Without `value`, which must be the least member if it is large.
    pub(crate) fn without(self, value: u32) -> Candidates {
        match value {
            ..LARGE => self.without_bits(1 << value),
            _ if self.exact().is_some() => self,
            _ => Candidates(NUMBER | (u64::from(value) + 1) << 1),
        }
    }

    /// Without the members above `most`, which must be the least member if it is large.
    #[inline(always)]
    pub(crate) fn at_most(self, most: u32) -> Candidates {
        match most {
            ..LARGE => self.keeping(Candidates::up_to(most).0),
            _ => Candidates::exactly(most),
        }
    }

    /// The members of both sets.
    #[inline(always)]
    pub(crate) fn and(self, other: Candidates) -> Candidates {
        if !self.is_large() && !other.is_large() {
            self.keeping(other.0)
        } else if self.exact().is_some() {
            self
        } else if other.exact().is_some() {
            other
        } else {
            Candidates(self.0.max(other.0))
        }
    }
}

/// What a search must find out about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Value,
    /// Only whether it has this value.
    Is(u32),
}

impl Goal {
    #[inline(always)]
    pub(crate) fn is_met(self, candidates: Candidates) -> bool {
        candidates.exact().is_some() || matches!(self, Goal::Is(k) if !candidates.contains(k))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn striking_values_in_turn_passes_from_bits_to_numbers() {
        let mut set = Candidates::ANY_NIMBER;
        for value in 0..200 {
            assert_eq!((set.least(), set.exact()), (value, None));
            assert!((0..300).all(|other| set.contains(other) == (other >= value)));
            let exact = set.at_most(value);
            assert_eq!(exact.exact(), Some(value));
            assert!((0..300).all(|other| exact.contains(other) == (other == value)));
            let next = set.without(value);
            assert_eq!([set.and(exact), exact.and(set)], [exact; 2]);
            assert_eq!([set.and(next), next.and(set)], [next; 2]);
            assert_eq!(exact.word() >> Candidates::BITS, 0);
            set = next;
        }
    }
}
