//! Numbers, strings and facts as bytes, and the digest that shows whether rules have changed.

use qcg_core::Player;

/// The position from which a search began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The caller's text for it.
    pub(crate) about: String,
    /// A checksum of the first classical moves from it.
    pub(crate) fingerprint: u64,
}

/// Which values a superposition may have.
pub(crate) struct Fact<'a> {
    pub(crate) realizations: &'a [u64],
    pub(crate) mover: Player,
    /// The logarithm of the states that it took to find.
    pub(crate) cost: u64,
    /// The quantum moves left to the mover and to the other player, or 0 with no budget.
    pub(crate) budgets: [u64; 2],
    /// Twice the value plus 1, or twice a mask of the values that are still possible.
    pub(crate) values: u64,
}

impl<'a> Fact<'a> {
    /// A fact in which the mover and the budgets mean nothing.
    pub(crate) fn plain(realizations: &'a [u64], values: u64) -> Self {
        Fact {
            realizations,
            mover: Player::Left,
            cost: 0,
            budgets: [0; 2],
            values,
        }
    }
}

/// `numbers`, one after another.
pub(crate) fn legend(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    numbers
        .into_iter()
        .for_each(|number| put(&mut bytes, number));
    bytes
}

/// Appends `number` seven bits at a time, the lowest first.
#[inline]
pub(crate) fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn put_bytes(bytes: &mut Vec<u8>, more: &[u8]) {
    put(bytes, more.len() as u64);
    bytes.extend_from_slice(more);
}

#[inline]
pub(super) fn put_fact(bytes: &mut Vec<u8>, fact: &Fact<'_>) {
    put(bytes, fact.realizations.len() as u64);
    put(bytes, fact.cost << 1 | fact.mover.index() as u64);
    put(bytes, fact.budgets[0]);
    put(bytes, fact.budgets[1]);
    put(bytes, fact.values);
    (fact.realizations.iter()).for_each(|&number| put(bytes, number));
}

/// The bytes that are still to be read. Each method gives `None` where they make no sense.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for (place, &byte) in self.0.iter().take(10).enumerate() {
            number |= u64::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                self.0 = &self.0[place + 1..];
                return Some(number);
            }
        }
        None
    }

    /// All the numbers that are left.
    pub(crate) fn numbers(mut self) -> Vec<u64> {
        std::iter::from_fn(|| self.number()).collect()
    }

    pub(crate) fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.try_into().ok()?;
        self.0.split_off(..length)
    }

    pub(crate) fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.bytes()?).ok()
    }

    pub(super) fn origin(&mut self) -> Option<Origin> {
        let (about, fingerprint) = (self.text()?.to_owned(), self.number()?);
        Some(Origin { about, fingerprint })
    }

    #[inline]
    pub(crate) fn fact<'f>(&mut self, realizations: &'f mut Vec<u64>) -> Option<Fact<'f>> {
        let (count, mover) = (self.number()?, self.number()?);
        let (budgets, values) = ([self.number()?, self.number()?], self.number()?);
        realizations.clear();
        for _ in 0..count {
            realizations.push(self.number()?);
        }
        Some(Fact {
            realizations,
            mover: Player::BOTH[mover as usize % 2],
            cost: mover >> 1,
            budgets,
            values,
        })
    }
}

/// A 64-bit hash of a list of numbers, which is part of the format. Each step is that of Steele, Lea
/// and Flood's SplitMix64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn of(numbers: impl IntoIterator<Item = u64>) -> Digest {
        let mut digest = Digest::default();
        numbers.into_iter().for_each(|number| digest.add(number));
        digest
    }

    #[inline]
    pub(crate) fn add(&mut self, number: u64) {
        let mixed = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    /// It is never 0, which in a file stands for no digest.
    pub(crate) fn number(self) -> u64 {
        self.0 | 1
    }
}
