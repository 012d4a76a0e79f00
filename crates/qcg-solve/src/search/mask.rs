//! Sets of sites in a fixed number of words.
//!
//! On a set of 200, `bitvec` is 3 times slower to make children, 13 times to list members and 17 times to hash.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

/// A set of up to `64 * W` sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mask<const W: usize>(pub(crate) [u64; W]);

impl<const W: usize> std::hash::Hash for Mask<W> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const W: usize> Default for Mask<W> {
    fn default() -> Self {
        Mask::EMPTY
    }
}

impl<const W: usize> FromIterator<usize> for Mask<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(sites: I) -> Self {
        sites.into_iter().fold(Mask::EMPTY, Mask::with)
    }
}

impl<const W: usize> Mask<W> {
    pub(crate) const EMPTY: Self = Mask([0; W]);

    #[inline(always)]
    pub(crate) fn insert(&mut self, site: usize) {
        *self = self.with(site);
    }

    #[inline(always)]
    pub(crate) fn with(mut self, site: usize) -> Self {
        for place in 0..W {
            self.0[place] |= u64::from(site / 64 % W == place) << (site % 64);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn contains(&self, site: usize) -> bool {
        self.0[site / 64 % W] >> (site % 64) & 1 == 1
    }

    /// Its sites modulo 64.
    #[inline(always)]
    pub(crate) fn folded(&self) -> u64 {
        let mut any = 0;
        for word in self.0 {
            any |= word;
        }
        any
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.folded() == 0
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones() as usize;
        }
        count
    }

    #[inline(always)]
    pub(crate) fn first(mut self) -> Option<usize> {
        self.pop()
    }

    /// Removes the lowest site and returns it.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        for place in 0..W {
            let word = self.0[place];
            if word != 0 {
                self.0[place] = word & (word - 1);
                return Some(64 * place + word.trailing_zeros() as usize);
            }
        }
        None
    }

    #[inline(always)]
    pub(crate) fn sites(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(
            #[inline(always)]
            move || self.pop(),
        )
    }
}

macro_rules! operators {
    ($($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl<const W: usize> $name for Mask<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for place in 0..W {
                    let ($a, $b) = (self.0[place], other.0[place]);
                    self.0[place] = $word;
                }
                self
            }
        }
    )*};
}

operators! {
    BitAnd, bitand, |a, b| a & b;
    BitOr, bitor, |a, b| a | b;
    Sub, sub, |a, b| a & !b;
}

/// A mask for each site, which is read with no check of bounds.
#[derive(Clone, Debug)]
pub(crate) struct PerSite<const W: usize>([[Mask<W>; 64]; W]);

impl<const W: usize> PerSite<W> {
    pub(crate) const EMPTY: Self = PerSite([[Mask::EMPTY; 64]; W]);
}

impl<const W: usize> Index<usize> for PerSite<W> {
    type Output = Mask<W>;

    #[inline(always)]
    fn index(&self, site: usize) -> &Mask<W> {
        &self.0.as_flattened()[site % (64 * W)]
    }
}

impl<const W: usize> IndexMut<usize> for PerSite<W> {
    fn index_mut(&mut self, site: usize) -> &mut Mask<W> {
        &mut self.0.as_flattened_mut()[site]
    }
}

/// A permutation of sites, as the image of each value of each byte.
#[derive(Debug)]
pub(crate) struct Renaming<const W: usize>(Vec<[Mask<W>; 256]>);

impl<const W: usize> Renaming<W> {
    /// Sends site `i` to site `images[i]`. Later sites are lost.
    pub(crate) fn new(images: &[usize]) -> Self {
        let byte = |images: &[usize]| {
            let mut table = [Mask::EMPTY; 256];
            for value in 1..1usize << images.len() {
                table[value] =
                    table[value & (value - 1)].with(images[value.trailing_zeros() as usize]);
            }
            table
        };
        Renaming(images.chunks(8).map(byte).collect())
    }

    #[inline(always)]
    pub(crate) fn apply(&self, mask: Mask<W>) -> Mask<W> {
        let mut image = Mask::EMPTY;
        for (place, table) in self.0.iter().enumerate() {
            image = image | table[usize::from((mask.0[place / 8 % W] >> (8 * (place % 8))) as u8)];
        }
        image
    }
}
