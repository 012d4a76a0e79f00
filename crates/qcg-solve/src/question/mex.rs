//! The minimum excluded value.

use super::Mode;

/// A set of nimbers that can tell the least one missing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mex {
    low: u64,
    /// Bits for the values from 64 up.
    high: Vec<u64>,
}

impl Mex {
    pub(crate) fn clear(&mut self) {
        self.low = 0;
        self.high.clear();
    }

    #[inline]
    pub(crate) fn insert(&mut self, value: u32) {
        if value < 64 {
            self.low |= 1 << value;
        } else {
            self.insert_high(value as usize - 64);
        }
    }

    /// Inserts each value below 64 whose bit is set.
    #[inline]
    pub(crate) fn insert_bits(&mut self, bits: u64) {
        self.low |= bits;
    }

    fn insert_high(&mut self, bit: usize) {
        if self.high.len() <= bit / 64 {
            self.high.resize(bit / 64 + 1, 0);
        }
        self.high[bit / 64] |= 1 << (bit % 64);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.low == 0 && self.high.is_empty()
    }

    /// A bit for each value below 64.
    #[inline]
    pub(crate) fn bits(&self) -> u64 {
        self.low
    }

    #[inline]
    pub(crate) fn contains(&self, value: u32) -> bool {
        let word = match (value as usize / 64).checked_sub(1) {
            None => self.low,
            Some(place) => self.high.get(place).copied().unwrap_or(0),
        };
        word >> (value % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn has_zero(&self) -> bool {
        self.low & 1 == 1
    }

    pub(crate) fn least_missing(&self) -> u32 {
        let mut value = 0;
        for &word in std::iter::once(&self.low).chain(&self.high) {
            value += word.trailing_ones();
            if word != u64::MAX {
                break;
            }
        }
        value
    }

    /// The value, in `mode`, of a position whose children have these values.
    pub(crate) fn value(&self, mode: Mode) -> u32 {
        match mode {
            Mode::Nimber => self.least_missing(),
            _ if self.is_empty() => mode.terminal(),
            _ => u32::from(self.has_zero()),
        }
    }
}
