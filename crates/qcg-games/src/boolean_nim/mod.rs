//! Boolean Nim: [Nim](crate::nim) in which every heap holds one object or none.
//!
//! The labels are Nim's, so the quantum games are Nim's too. A position takes one bit for each
//! heap. From a superposed start the game is hard: see Burke, Ferland and Teng, "Quantum
//! Combinatorial Games", Theorem 4.2.
//!
//! ```
//! use qcg_core::{Player, RulesetExt};
//! use qcg_games::{BooleanNim, Take};
//!
//! let game = BooleanNim::new(3)?;
//! let next = game.play(&game.position([0, 2])?, Player::Left, &Take::new(0, 1))?;
//! assert_eq!(game.sizes(&next).to_string(), "(0, 0, 1)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;

use qcg_core::{
    Impartial, Player, Refusal, Ruleset,
    hints::{Components, Hints, Placement},
};

use crate::{
    HeapError, Heaps, SmallSet, Take,
    pieces::heaps::{MAX_HEAPS, check_sizes},
};

/// The ruleset of [Boolean Nim](self).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BooleanNim {
    heaps: usize,
}

/// The heaps that hold an object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) SmallSet);

impl Position {
    /// The heaps that hold an object.
    pub fn full(&self) -> &SmallSet {
        &self.0
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl BooleanNim {
    /// The game on this many heaps.
    pub fn new(heaps: usize) -> Result<Self, HeapError> {
        if heaps > MAX_HEAPS {
            return Err(HeapError::TooMany(heaps));
        }
        Ok(BooleanNim { heaps })
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// The position with an object in every heap.
    pub fn start(&self) -> Position {
        Position(SmallSet::full(self.heaps))
    }

    /// The position with an object in each of the heaps `full`.
    pub fn position(&self, full: impl IntoIterator<Item = usize>) -> Result<Position, HeapError> {
        let heaps = self.heaps;
        let check = |heap| {
            let found = (heap < heaps).then_some(heap);
            found.ok_or(HeapError::NoSuchHeap { heap, heaps })
        };
        let set: Result<SmallSet, _> = full.into_iter().map(check).collect();
        set.map(Position)
    }

    /// The position whose heaps have these sizes, each 0 or 1. Heaps not listed are empty.
    pub fn position_from_sizes(&self, sizes: &[u64]) -> Result<Position, HeapError> {
        check_sizes(sizes, 1)?;
        self.position((0..sizes.len()).filter(|&heap| sizes[heap] == 1))
    }

    /// The same position in [`Nim`](crate::Nim).
    pub fn sizes(&self, position: &Position) -> Heaps {
        let size = |heap| u64::from(position.0.contains(heap));
        (0..self.heaps).map(size).collect()
    }
}

impl Ruleset for BooleanNim {
    type Kind = Impartial;
    type Position = Position;
    type Move = Take;

    #[inline]
    fn moves(&self, position: &Position, _: Player) -> impl Iterator<Item = Take> {
        position.0.iter().map(|heap| Take::new(heap, 1))
    }

    #[inline]
    fn apply(&self, position: &Position, _: Player, label: &Take) -> Option<Position> {
        let legal = label.taken() == 1 && position.0.contains(label.heap());
        legal.then(|| Position(position.0.without([label.heap()])))
    }

    fn refusal(&self, position: &Position, _: Player, label: &Take) -> Refusal {
        self.sizes(position).refusal(label)
    }

    fn hints(&self) -> Hints<'_, Position, Take> {
        Hints::new().with_placement(self).with_components(self)
    }
}

/// Each heap is the site of the same number.
impl Placement<Position> for BooleanNim {
    fn sites(&self) -> usize {
        self.heaps
    }

    fn owner(&self, _: usize) -> Option<Player> {
        None
    }

    fn closes(&self, _: usize) -> Vec<usize> {
        Vec::new()
    }

    fn open_sites(&self, position: &Position) -> Vec<Vec<usize>> {
        vec![position.0.iter().collect()]
    }
}

impl Components<Position> for BooleanNim {
    fn components(&self, position: &Position) -> Vec<Position> {
        let parts = position.0.split(|_| std::iter::empty());
        parts.into_iter().map(Position).collect()
    }
}
