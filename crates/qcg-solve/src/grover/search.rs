//! One search problem, and what the mathematics says about it.

use std::{f64::consts::FRAC_PI_4, fmt, iter};

use rand::{Rng, RngExt};

use super::{GroverError, circuit::Circuit};

/// The most items in a [`Search`].
pub const MAX_ITEMS: usize = 1 << 30;

/// Items 0 to N − 1, of which t are marked: the truth table of a Grover oracle. N need not be a
/// power of two.
///
/// ```
/// let search = qcg_solve::grover::Search::new(4, [2])?;
/// assert_eq!(search.best_iterations(), 1);
/// assert!(search.success_probability(1) > 1.0 - 1e-12);
/// assert!(search.qasm(1).to_string().starts_with("OPENQASM 2.0;"));
/// # Ok::<(), qcg_solve::grover::GroverError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    items: usize,
    marked: usize,
    words: Vec<u64>,
}

/// The places of the set bits, lowest first.
pub(super) fn ones(word: u64) -> impl Iterator<Item = usize> {
    iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

impl Search {
    /// The search among `items` items for those in `marked`. Order and repeats do not matter.
    pub fn new(items: usize, marked: impl IntoIterator<Item = usize>) -> Result<Self, GroverError> {
        if !(1..=MAX_ITEMS).contains(&items) {
            return Err(GroverError::Items(items));
        }
        let mut search = Search::unmarked(items);
        for item in marked {
            if item >= items {
                return Err(GroverError::Mark { item, items });
            }
            search.set(item, true);
        }
        Ok(search)
    }

    pub(super) fn unmarked(items: usize) -> Self {
        let words = vec![0; items.div_ceil(64)];
        Search {
            items,
            marked: 0,
            words,
        }
    }

    #[inline]
    pub(super) fn set(&mut self, item: usize, marked: bool) {
        if self.is_marked(item) != marked {
            self.words[item / 64] ^= 1 << (item % 64);
            self.marked = if marked {
                self.marked + 1
            } else {
                self.marked - 1
            };
        }
    }

    /// Marks 64 items, none of which was marked.
    #[inline]
    pub(super) fn fill_word(&mut self, index: usize, word: u64) {
        self.words[index] = word;
        self.marked += word.count_ones() as usize;
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    /// N.
    pub fn items(&self) -> usize {
        self.items
    }

    /// The marked items, in increasing order.
    pub fn marked(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    /// Whether `item` is marked.
    #[inline]
    pub fn is_marked(&self, item: usize) -> bool {
        self.words
            .get(item / 64)
            .is_some_and(|word| word >> (item % 64) & 1 == 1)
    }

    /// θ, where sin²θ = t/N. The uniform state makes this angle with the unmarked items, and each
    /// iteration turns it by 2θ.
    pub(super) fn angle(&self) -> f64 {
        (self.marked as f64 / self.items as f64).sqrt().asin()
    }

    /// sin²((2k + 1)θ): the chance of measuring a marked item after k iterations.
    pub fn success_probability(&self, iterations: u32) -> f64 {
        success(self.angle(), iterations)
    }

    /// The chance of measuring `item` after so many iterations.
    pub fn probability(&self, item: usize, iterations: u32) -> f64 {
        if item >= self.items {
            0.0
        } else if self.is_marked(item) {
            self.success_probability(iterations) / self.marked as f64
        } else {
            (1.0 - self.success_probability(iterations)) / (self.items - self.marked) as f64
        }
    }

    /// ⌊π/4θ⌋, the iterations at the first peak of success, or 0 if nothing is marked. Choosing it
    /// takes knowledge of t, which the game algorithms do not have.
    pub fn best_iterations(&self) -> u32 {
        if self.marked == 0 {
            0
        } else {
            (FRAC_PI_4 / self.angle()) as u32
        }
    }

    /// An OpenQASM 2 program that prepares the uniform state over the items, runs the iterations
    /// and measures. It has ⌈log₂ N⌉ qubits, and at least one; qubit 0 is an item's lowest bit.
    /// Its length grows with t and with the iterations.
    pub fn qasm(&self, iterations: u32) -> impl fmt::Display {
        Circuit::new(self, iterations)
    }

    /// Measures the state that `iterations` rotations by twice the `angle` give.
    pub(super) fn measure_rotated(&self, angle: f64, iterations: u32, rng: &mut impl Rng) -> usize {
        let hit = self.marked == self.items
            || self.marked > 0 && rng.random::<f64>() < success(angle, iterations);
        let count = if hit {
            self.marked
        } else {
            self.items - self.marked
        };
        // Items on one side have equal amplitudes, so any of them is as likely as another.
        if count >= self.items / 16 {
            loop {
                let item = rng.random_range(0..self.items);
                if self.is_marked(item) == hit {
                    return item;
                }
            }
        }
        let mut skip = rng.random_range(0..count);
        for (index, &word) in self.words.iter().enumerate() {
            let word = if hit { word } else { !word };
            if word == 0 {
                continue;
            }
            if let Some(bit) = ones(word).nth(skip) {
                return 64 * index + bit;
            }
            skip -= word.count_ones() as usize;
        }
        unreachable!("the count of marked items is kept exact")
    }
}

fn success(angle: f64, iterations: u32) -> f64 {
    ((2.0 * f64::from(iterations) + 1.0) * angle).sin().powi(2)
}
