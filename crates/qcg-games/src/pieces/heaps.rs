//! The position, label and hints that Nim and the subtraction games share.

use std::fmt;

use qcg_core::{
    Refusal,
    hints::{Components, Dominance, HeapGame, HeapLabels, Hints, Symmetry},
};
use smallvec::SmallVec;

/// The most heaps in Boolean Nim.
pub(crate) const MAX_HEAPS: usize = 1 << 22;

/// Why a game or position of Boolean or Trilean Nim could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeapError {
    /// There are more than 2²² heaps.
    #[error("{0} heaps are too many: the limit is {MAX_HEAPS}")]
    TooMany(usize),
    /// A heap is not in the game.
    #[error("heap {heap} is out of range: there are {heaps} heaps, counted from 0")]
    NoSuchHeap {
        /// The heap named.
        heap: usize,
        /// The number of heaps.
        heaps: usize,
    },
    /// A heap is larger than the game allows.
    #[error("heap {heap} has {size} objects, but the most in this game is {most}")]
    TooLarge {
        /// The heap.
        heap: usize,
        /// Its size.
        size: u64,
        /// The largest size allowed.
        most: u64,
    },
}

/// Checks that no heap has more than `most` objects.
pub(crate) fn check_sizes(sizes: &[u64], most: u64) -> Result<(), HeapError> {
    match sizes.iter().enumerate().find(|&(_, &size)| size > most) {
        Some((heap, &size)) => Err(HeapError::TooLarge { heap, size, most }),
        None => Ok(()),
    }
}

/// A list of heaps. Order matters and empty heaps stay, since labels name heaps by their place.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heaps(SmallVec<[u64; 4]>);

impl Heaps {
    /// The size of each heap.
    #[inline]
    pub fn sizes(&self) -> &[u64] {
        &self.0
    }

    /// The heaps after `label`, if it takes something and the heap has that much.
    #[inline]
    pub(crate) fn after(&self, label: &Take) -> Option<Heaps> {
        let left = self.0.get(label.heap)?.checked_sub(label.taken)?;
        (label.taken > 0).then(|| {
            let mut next = self.clone();
            next.0[label.heap] = left;
            next
        })
    }

    /// Why [`after`](Self::after) gave nothing.
    pub(crate) fn refusal(&self, &Take { heap, taken }: &Take) -> Refusal {
        Refusal::rule(match self.0.get(heap) {
            None => format!(
                "heap {heap} is out of range: there are {} heaps, counted from 0",
                self.0.len()
            ),
            Some(_) if taken == 0 => "a move must take at least one object".to_owned(),
            Some(size) => format!("heap {heap} has {size} left, so {taken} cannot be taken"),
        })
    }
}

// `SmallVec`'s own `clone` copies element by element.
impl Clone for Heaps {
    #[inline]
    fn clone(&self) -> Self {
        Heaps::from(self.sizes())
    }
}

impl<const N: usize> From<[u64; N]> for Heaps {
    fn from(sizes: [u64; N]) -> Self {
        Heaps::from(&sizes[..])
    }
}

impl From<&[u64]> for Heaps {
    #[inline]
    fn from(sizes: &[u64]) -> Self {
        Heaps(SmallVec::from_slice(sizes))
    }
}

impl From<Vec<u64>> for Heaps {
    fn from(sizes: Vec<u64>) -> Self {
        Heaps::from(&sizes[..])
    }
}

impl FromIterator<u64> for Heaps {
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        Heaps(sizes.into_iter().collect())
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        for (place, size) in self.0.iter().enumerate() {
            write!(f, "{}{size}", if place > 0 { ", " } else { "" })?;
        }
        f.write_str(")")
    }
}

impl fmt::Debug for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A heap and the number of objects **taken** from it. It prints as `(heap, taken)`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Take {
    heap: usize,
    taken: u64,
}

impl Take {
    /// Takes `taken` objects from heap number `heap`, counted from 0.
    pub const fn new(heap: usize, taken: u64) -> Take {
        Take { heap, taken }
    }

    /// The heap's place in the list.
    pub const fn heap(self) -> usize {
        self.heap
    }

    /// The number of objects taken.
    pub const fn taken(self) -> u64 {
        self.taken
    }
}

impl From<(usize, u64)> for Take {
    fn from((heap, taken): (usize, u64)) -> Self {
        Take::new(heap, taken)
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.heap, self.taken)
    }
}

impl fmt::Debug for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The hints of a game that allows the same amounts on every heap.
pub(crate) fn hints(game: &dyn HeapGame<Heaps>) -> Hints<'_, Heaps, Take> {
    Hints::new()
        .with_heap_game(game)
        .with_heap_labels(&HeapFacts)
        .with_dominance(&HeapFacts)
        .with_symmetry(&HeapFacts)
        .with_components(&HeapFacts)
}

struct HeapFacts;

impl HeapLabels<Take> for HeapFacts {
    fn label(&self, heap: usize, taken: u64) -> Take {
        Take::new(heap, taken)
    }
}

impl Dominance<Heaps> for HeapFacts {
    fn dominates(&self, larger: &Heaps, smaller: &Heaps) -> bool {
        larger.0.len() >= smaller.0.len() && larger.0.iter().zip(&smaller.0).all(|(a, b)| a >= b)
    }
}

/// Only this many leading heaps are permuted, which keeps the list of symmetries a small group.
const PERMUTED: usize = 5;

/// The exchanges that make up permutation `index`, the identity aside. The first k! − 1
/// permutations move only the first k heaps.
fn exchanges(index: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut code = index + 1;
    (1..PERMUTED).filter_map(move |high| {
        let digit = code % (high + 1);
        code /= high + 1;
        (digit > 0).then(|| (digit - 1, high))
    })
}

impl Symmetry<Heaps, Take> for HeapFacts {
    fn symmetries(&self, start: &Heaps) -> usize {
        (1..=start.0.len().min(PERMUTED)).product::<usize>() - 1
    }

    fn map_position(&self, index: usize, position: &Heaps) -> Heaps {
        let mut image = position.clone();
        for (low, high) in exchanges(index) {
            // A realization may be shorter than the one that the symmetries were counted on.
            image.0.resize(image.0.len().max(high + 1), 0);
            image.0.swap(low, high);
        }
        image
    }

    fn map_label(&self, index: usize, _: &Heaps, label: &Take) -> Take {
        let heap = exchanges(index).fold(label.heap, |heap, (low, high)| match heap {
            _ if heap == low => high,
            _ if heap == high => low,
            _ => heap,
        });
        Take::new(heap, label.taken)
    }
}

impl Components<Heaps> for HeapFacts {
    fn components(&self, position: &Heaps) -> Vec<Heaps> {
        let sizes = position.0.iter().filter(|&&size| size > 0);
        sizes.map(|&size| Heaps::from([size])).collect()
    }
}
