//! Superpositions as sorted lists of words, for classical games of any size, in every flavour.
//!
//! Where play depends only on languages, a list keeps only realizations that no other covers.
//! Children are made one at a time, likeliest winner first, since an outcome often needs only one.

use qcg_core::{Flavor, Limit, Meter, Player};

use super::{Children, Space};
use crate::{
    fast::{
        laws::{Context, Laws},
        table::{KeyedTable, mix},
        universe::Universe,
    },
    oracle::{Halt, Mode},
};

/// Pairs are ranked in advance only up to this many labels.
const RANKED_LABELS: usize = 128;
/// Comparing every two realizations of a longer list costs more than it saves.
const COMPARED: usize = 1024;
/// The most children listed at a time.
const GROUP: usize = 64;
/// Bits for one label's place in a ranked move.
const PLACE_BITS: u32 = 24;

#[derive(Clone, Debug)]
pub(in crate::fast) struct Sparse<U> {
    universe: U,
    laws: Laws,
    mode: Mode,
    /// For each label, its results while a node is being opened.
    results: Vec<Vec<u64>>,
    labels: Vec<u32>,
    joined: Vec<u64>,
    spare: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Live {
    /// The range of its results in the node's pool.
    start: usize,
    end: usize,
    legal_in: usize,
    /// The labels that the opponent has after it.
    replies: u64,
}

#[derive(Debug, Default)]
pub(in crate::fast) struct Node {
    context: u64,
    live: Vec<Live>,
    pool: Vec<u64>,
    /// Moves of one or two labels, as a rank and two places in `live`. The next one is last.
    ranked: Vec<u64>,
    listed: usize,
    /// The next of the remaining moves, as increasing places in `live`. Empty if none remains.
    subset: Vec<usize>,
    size_had_move: bool,
}

impl Node {
    fn results(&self, place: usize) -> &[u64] {
        &self.pool[self.live[place].start..self.live[place].end]
    }

    /// Moves `subset` on, in colexicographic order and then to the next size.
    fn step(&mut self, width: usize) {
        let (size, subset) = (self.subset.len(), &mut self.subset);
        let mut place = 0;
        while place + 1 < size && subset[place] + 1 == subset[place + 1] {
            subset[place] = place;
            place += 1;
        }
        subset[place] += 1;
        if subset[size - 1] == self.live.len() {
            subset.clear();
            // A larger set of labels can only leave more realizations.
            if std::mem::take(&mut self.size_had_move) && size < width.min(self.live.len()) {
                subset.extend(0..=size);
            }
        }
    }
}

impl<U: Universe> Sparse<U> {
    pub(in crate::fast) fn new(universe: U, laws: Laws, mode: Mode) -> Self {
        Sparse {
            universe,
            laws,
            mode,
            results: Vec::new(),
            labels: Vec::new(),
            joined: Vec::new(),
            spare: Vec::new(),
        }
    }

    fn compares(&self, realizations: usize) -> bool {
        self.laws.by_language() && realizations <= COMPARED && self.universe.is_ordered()
    }

    /// Appends to `pool` the sorted list that stands for `results`, with `mover` to move. Returns
    /// the mover's labels.
    #[inline]
    fn reduce(&mut self, results: &[u64], mover: Player, pool: &mut Vec<u64>) -> u64 {
        let start = pool.len();
        let compares = self.compares(results.len());
        let ignores_dead = self.laws.ignores_dead();
        let mut labels = 0;
        for &result in results {
            let signature = self.universe.signature(result, mover);
            labels |= signature;
            if signature == 0 && ignores_dead {
                continue;
            }
            if compares {
                if pool[start..]
                    .iter()
                    .any(|&kept| self.universe.covers(kept, result))
                {
                    continue;
                }
                let mut end = start;
                for place in start..pool.len() {
                    pool[end] = pool[place];
                    end += usize::from(!self.universe.covers(result, pool[place]));
                }
                pool.truncate(end);
            }
            pool.push(result);
        }
        pool[start..].sort_unstable();
        if !compares && pool.len() > start {
            let mut end = start + 1;
            for place in start + 1..pool.len() {
                pool[end] = pool[place];
                end += usize::from(pool[place] != pool[end - 1]);
            }
            pool.truncate(end);
        }
        labels
    }

    /// Puts the union of two reduced lists in `self.joined`.
    #[inline]
    fn join(&mut self, a: &[u64], b: &[u64]) {
        let compares = self.compares(a.len() + b.len());
        let Sparse {
            universe, joined, ..
        } = self;
        joined.clear();
        if compares {
            joined.extend(
                a.iter()
                    .filter(|&&mine| !b.iter().any(|&other| universe.covers(other, mine))),
            );
            let kept = joined.len();
            for &other in b {
                if !joined[..kept]
                    .iter()
                    .any(|&mine| universe.covers(mine, other))
                {
                    joined.push(other);
                }
            }
            joined.sort_unstable();
        } else {
            let (mut i, mut j) = (0, 0);
            while i < a.len() && j < b.len() {
                joined.push(a[i].min(b[j]));
                (i, j) = (i + usize::from(a[i] <= b[j]), j + usize::from(b[j] <= a[i]));
            }
            joined.extend_from_slice(&a[i..]);
            joined.extend_from_slice(&b[j..]);
        }
    }

    /// Appends the key of `self.joined`: its image with the least fingerprint.
    #[inline]
    fn push_key(
        &mut self,
        context: Context,
        keys: &mut Vec<u64>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let Sparse {
            universe, joined, ..
        } = self;
        let (mut best, mut best_context) = (None, context);
        if universe.symmetries() > 0 {
            let mut least = joined
                .iter()
                .fold(context.0, |sum, &each| sum.wrapping_add(mix(each)));
            for symmetry in 0..universe.symmetries() {
                let context = if universe.swaps_players(symmetry) {
                    context.with_players_swapped()
                } else {
                    context
                };
                let mut print = context.0;
                for &each in &*joined {
                    print = print.wrapping_add(mix(universe.image(symmetry, each, meter)?));
                }
                if print < least {
                    (least, best, best_context) = (print, Some(symmetry), context);
                }
            }
        }
        if let Some(symmetry) = best {
            for each in &mut *joined {
                *each = universe.image(symmetry, *each, meter)?;
            }
            joined.sort_unstable();
        }
        keys.extend_from_slice(&[joined.len() as u64 + 2, best_context.0]);
        keys.extend_from_slice(joined);
        Ok(())
    }

    /// Fills in what each live label alone makes of `realizations`, and returns how many of them
    /// have a move.
    fn advance(
        &mut self,
        realizations: &[u64],
        node: &mut Node,
        meter: &Meter,
    ) -> Result<usize, Limit> {
        let context = Context(node.context);
        let mut movable = 0;
        for &realization in realizations {
            let mut moves = 0;
            self.universe
                .moves(realization, context.player(), meter, |label, next| {
                    if self.results.len() <= label as usize {
                        self.results.resize_with(label as usize + 1, Vec::new);
                    }
                    let results = &mut self.results[label as usize];
                    if results.is_empty() {
                        self.labels.push(label);
                    }
                    results.push(next);
                    moves += 1;
                })?;
            movable += usize::from(moves > 0);
            meter.tick(moves / 8)?;
        }
        if self.labels.len() >> PLACE_BITS != 0 {
            return Err(Limit::Size);
        }
        let opponent = self.laws.after(context, false).player();
        for place in 0..self.labels.len() {
            let label = self.labels[place] as usize;
            let mut results = std::mem::take(&mut self.results[label]);
            let start = node.pool.len();
            let replies = self.reduce(&results, opponent, &mut node.pool);
            node.live.push(Live {
                start,
                end: node.pool.len(),
                legal_in: results.len(),
                replies,
            });
            meter.tick(results.len() / 4)?;
            results.clear();
            self.results[label] = results;
        }
        self.labels.clear();
        Ok(movable)
    }

    fn quantum_move_exists(&mut self, node: &Node, meter: &Meter) -> Result<bool, Limit> {
        for second in 1..node.live.len() {
            for first in 0..second {
                if !self.laws.counts_realizations() {
                    return Ok(true);
                }
                self.join(node.results(first), node.results(second));
                meter.tick(1 + self.joined.len() / 4)?;
                if self.joined.len() <= self.laws.cap {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Gives the child in `self.joined`, if the bound on realizations permits it.
    #[inline]
    fn emit(
        &mut self,
        node: &Node,
        quantum: bool,
        children: &mut Children<'_>,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        meter.tick(1 + self.joined.len() / 4)?;
        if quantum && self.joined.len() > self.laws.cap {
            return Ok(false);
        }
        if self.joined.is_empty() {
            children.known.insert(self.mode.terminal());
        } else {
            self.push_key(
                self.laws.after(Context(node.context), quantum),
                children.keys,
                meter,
            )?;
        }
        Ok(true)
    }
}

impl<U: Universe> Space for Sparse<U> {
    type Table = KeyedTable;
    type Node = Node;

    fn encode(
        &mut self,
        realizations: &[u64],
        context: Context,
        meter: &Meter,
    ) -> Result<Vec<u64>, Halt> {
        let realizations: Vec<u64> = realizations
            .iter()
            .map(|&each| self.universe.import(each))
            .collect();
        let (mut reduced, mut key) = (Vec::new(), Vec::new());
        self.reduce(&realizations, context.player(), &mut reduced);
        self.joined = reduced;
        self.push_key(context, &mut key, meter)?;
        Ok(key)
    }

    fn open(&mut self, key: &[u64], node: &mut Node, meter: &Meter) -> Result<(), Halt> {
        let realizations = &key[2..];
        (node.context, node.listed, node.size_had_move) = (key[1], 0, false);
        node.live.clear();
        node.pool.clear();
        node.ranked.clear();
        node.subset.clear();
        let movable = self.advance(realizations, node, meter)?;
        let labels = node.live.len();
        let width = self.laws.width(Context(node.context)).min(labels);

        let barred =
            self.laws.flavor == Flavor::B && width > 1 && self.quantum_move_exists(node, meter)?;
        let quorum = self
            .laws
            .quorum(barred, realizations.len(), movable)
            .unwrap_or(usize::MAX);
        let ranked = |first: usize, second: usize| {
            let (a, b) = (&node.live[first], &node.live[second]);
            let size =
                (a.end - a.start + if first == second { 0 } else { b.end - b.start }).min(255);
            let rank = u64::from((a.replies | b.replies).count_ones()) << 8 | size as u64;
            (rank << PLACE_BITS | second as u64) << PLACE_BITS | first as u64
        };
        node.ranked.extend(
            (0..labels)
                .filter(|&place| node.live[place].legal_in >= quorum)
                .map(|place| ranked(place, place)),
        );
        let mut first_unranked = 2;
        if width > 1 && labels <= RANKED_LABELS {
            (1..labels).for_each(|second| {
                node.ranked
                    .extend((0..second).map(|first| ranked(first, second)))
            });
            first_unranked = 3;
        }
        if first_unranked <= width {
            node.subset.extend(0..first_unranked);
        }
        Ok(())
    }

    fn list(
        &mut self,
        node: &mut Node,
        mut children: Children<'_>,
        meter: &Meter,
    ) -> Result<bool, Halt> {
        let group = if self.mode == Mode::Nimber {
            GROUP
        } else {
            node.listed.clamp(1, GROUP)
        };
        if self.mode != Mode::Nimber && node.listed == 0 {
            if let Some(best) = (0..node.ranked.len()).min_by_key(|&place| node.ranked[place]) {
                let last = node.ranked.len() - 1;
                node.ranked.swap(best, last);
            }
        } else if self.mode != Mode::Nimber && node.listed == 1 {
            node.ranked.sort_unstable_by(|a, b| b.cmp(a));
        }
        node.listed += group;
        for _ in 0..group {
            if let Some(ranked) = node.ranked.pop() {
                let [first, second] = [ranked, ranked >> PLACE_BITS]
                    .map(|bits| bits as usize & ((1 << PLACE_BITS) - 1));
                if first == second {
                    node.results(first).clone_into(&mut self.joined);
                } else {
                    self.join(node.results(first), node.results(second));
                }
                self.emit(node, first != second, &mut children, meter)?;
            } else if let [first, second, ref others @ ..] = *node.subset.as_slice() {
                self.join(node.results(first), node.results(second));
                for &other in others {
                    let so_far =
                        std::mem::replace(&mut self.joined, std::mem::take(&mut self.spare));
                    self.join(&so_far, node.results(other));
                    self.spare = so_far;
                }
                node.size_had_move |= self.emit(node, true, &mut children, meter)?;
                node.step(self.laws.width(Context(node.context)));
            } else {
                break;
            }
        }
        Ok(!node.ranked.is_empty() || !node.subset.is_empty())
    }

    fn rank(&self, _: &[u64]) -> u32 {
        0
    }
}
