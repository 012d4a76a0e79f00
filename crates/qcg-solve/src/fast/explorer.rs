//! Numbers the positions and labels of any ruleset as they are met, so that the engines can work
//! on numbers and be compiled once for all rulesets.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};
use qcg_core::{Limit, Meter, Player, Ruleset, hints::Hints};

/// The most symmetries used, apart from the identity.
pub(super) const MAX_SYMMETRIES: usize = 23;
/// The most symmetries of a ruleset that are looked at to find those.
const SYMMETRIES_TRIED: usize = 5040;
/// The labels of a position that go into its signature.
const SIGNATURE_LABELS: usize = 256;

/// A move in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge {
    pub(super) label: u32,
    pub(super) target: u32,
}

/// A classical game in numbers. In a partizan game a number stands for a position together with
/// the player to move, so every edge changes the player.
pub(super) trait Source {
    /// How many positions have numbers so far.
    fn len(&self) -> usize;

    /// How many labels have numbers so far.
    fn labels(&self) -> usize;

    /// The moves from a position, by increasing label.
    fn edges(&mut self, position: u32, meter: &Meter) -> Result<&[Edge], Limit>;

    /// A bit for each label of the position, modulo 64. It is 0 only if there is no move.
    fn signature(&mut self, position: u32) -> u64;

    fn has_dominance(&self) -> bool;

    fn dominates(&self, larger: u32, smaller: u32) -> bool;

    fn symmetries(&self) -> usize;

    fn image(&mut self, symmetry: usize, position: u32, meter: &Meter) -> Result<u32, Limit>;
}

/// Gives each distinct value a number.
struct Interner<T> {
    values: Vec<T>,
    /// Half of the value's hash, and its number.
    index: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl<T: Hash + Eq> Interner<T> {
    fn new() -> Self {
        Interner {
            values: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    fn number(&mut self, value: T) -> u32 {
        let short = self.hasher.hash_one(&value) as u32;
        let widen = |short: u32| u64::from(short) << 32 | u64::from(short);
        let same =
            |&(hash, number): &(u32, u32)| hash == short && self.values[number as usize] == value;
        let entry = self.index.entry(widen(short), same, |entry| widen(entry.0));
        entry
            .or_insert_with(|| {
                self.values.push(value);
                (short, self.values.len() as u32 - 1)
            })
            .get()
            .1
    }

    /// Checks that one more value can have a number.
    fn reserve(&self, meter: &Meter) -> Result<(), Limit> {
        if self.index.len() < self.index.capacity() {
            Ok(())
        } else if self.values.len() >= 1 << 30 {
            Err(meter.stop(Limit::Size))
        } else {
            meter.reserve(2 * self.index.allocation_size())
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// The range of its edges, once they are known.
    edges: Option<(u32, u32)>,
    signature: Option<u64>,
}

pub(super) struct Explorer<'g, B: Ruleset> {
    game: &'g B,
    hints: Hints<'g, B::Position, B::Move>,
    positions: Interner<(B::Position, Player)>,
    labels: Interner<B::Move>,
    facts: Vec<Facts>,
    edges: Vec<Edge>,
    /// The ruleset's indices of the symmetries in use.
    symmetries: Vec<usize>,
    /// For each position, its image under each of them, or `u32::MAX` until it is needed.
    images: Vec<u32>,
}

impl<'g, B: Ruleset> Explorer<'g, B> {
    pub(super) fn new(game: &'g B) -> Self {
        Explorer {
            game,
            hints: game.hints(),
            positions: Interner::new(),
            labels: Interner::new(),
            facts: Vec::new(),
            edges: Vec::new(),
            symmetries: Vec::new(),
            images: Vec::new(),
        }
    }

    /// Starts using the symmetries that map the first `starts` positions onto themselves. Any
    /// other would lead the search into positions that cannot arise.
    pub(super) fn find_symmetries(&mut self, starts: usize, meter: &Meter) -> Result<(), Limit> {
        let Some(symmetry) = self.hints.symmetry() else {
            return Ok(());
        };
        let starts: HashSet<_> = self.positions.values[..starts]
            .iter()
            .map(|start| &start.0)
            .collect();
        let offered = starts.iter().map(|start| symmetry.symmetries(start));
        let (Some(fewest), Some(most)) = (offered.clone().min(), offered.max()) else {
            return Ok(());
        };
        // Starts of different sizes need not mean the same renaming by the same index.
        for index in (0..most.min(SYMMETRIES_TRIED)).take_while(|_| fewest == most) {
            meter.tick(starts.len())?;
            let keeps_starts = starts
                .iter()
                .all(|start| starts.contains(&symmetry.map_position(index, start)));
            if keeps_starts && self.symmetries.len() < MAX_SYMMETRIES {
                self.symmetries.push(index);
            }
        }
        Ok(())
    }

    pub(super) fn number(
        &mut self,
        position: B::Position,
        player: Player,
        meter: &Meter,
    ) -> Result<u32, Limit> {
        self.positions.reserve(meter)?;
        let player = if self.game.is_impartial() {
            Player::Left
        } else {
            player
        };
        let number = self.positions.number((position, player));
        self.facts
            .resize(self.positions.values.len(), Facts::default());
        Ok(number)
    }

    fn expand(&mut self, position: u32, meter: &Meter) -> Result<(u32, u32), Limit> {
        let (game, start) = (self.game, self.edges.len());
        let (from, player) = self.positions.values[position as usize].clone();
        for (label, next) in game.successors(&from, player, meter) {
            self.labels.reserve(meter)?;
            let edge = Edge {
                label: self.labels.number(label),
                target: self.number(next, player.opponent(), meter)?,
            };
            self.edges.push(edge);
        }
        meter.status()?;
        self.edges[start..].sort_unstable();
        let range = (
            start as u32,
            u32::try_from(self.edges.len()).map_err(|_| meter.stop(Limit::Size))?,
        );
        self.facts[position as usize].edges = Some(range);
        Ok(range)
    }
}

impl<B: Ruleset> Source for Explorer<'_, B> {
    fn len(&self) -> usize {
        self.facts.len()
    }

    fn labels(&self) -> usize {
        self.labels.values.len()
    }

    fn edges(&mut self, position: u32, meter: &Meter) -> Result<&[Edge], Limit> {
        let (start, end) = match self.facts[position as usize].edges {
            Some(range) => range,
            None => self.expand(position, meter)?,
        };
        Ok(&self.edges[start as usize..end as usize])
    }

    fn signature(&mut self, position: u32) -> u64 {
        *self.facts[position as usize]
            .signature
            .get_or_insert_with(|| {
                let (position, player) = &self.positions.values[position as usize];
                let labels = self.game.moves(position, *player).take(SIGNATURE_LABELS);
                labels.fold(0, |bits, label| {
                    bits | 1 << (self.labels.number(label) % 64)
                })
            })
    }

    fn has_dominance(&self) -> bool {
        self.hints.dominance().is_some()
    }

    fn dominates(&self, larger: u32, smaller: u32) -> bool {
        let position = |number: u32| &self.positions.values[number as usize].0;
        self.hints
            .dominance()
            .is_some_and(|order| order.dominates(position(larger), position(smaller)))
    }

    fn symmetries(&self) -> usize {
        self.symmetries.len()
    }

    fn image(&mut self, symmetry: usize, position: u32, meter: &Meter) -> Result<u32, Limit> {
        let place = position as usize * self.symmetries.len() + symmetry;
        if self.images.len() <= place {
            self.images.resize(place + 1, u32::MAX);
        }
        if let Some(renaming) = self
            .hints
            .symmetry()
            .filter(|_| self.images[place] == u32::MAX)
        {
            meter.tick(1)?;
            let (original, player) = &self.positions.values[position as usize];
            self.images[place] = self.number(
                renaming.map_position(self.symmetries[symmetry], original),
                *player,
                meter,
            )?;
        }
        Ok(self.images[place])
    }
}
