//! Superpositions as sorted lists of words, for classical games of any size, in every flavour.
//!
//! Children are made a few at a time, likeliest winner first, since an outcome often needs only one.

mod duel;
pub(crate) mod lists;
mod order;
pub(crate) mod outlook;
pub(crate) mod universe;

use qcg_core::{Flavor, Limit, Meter};

use self::{
    lists::{Lists, append},
    order::{Judge, Order, PLACE_BITS},
    outlook::Outlook,
    universe::{Universe, Word},
};
use super::{
    permits::{Context, Permits},
    run::OwnSearch,
    space::{BATCH, Children, Height, Space, State, Unlisted, node_at},
};
use crate::question::{Halt, Mode};

/// Pairs are ranked in advance only up to this many labels.
const RANKED_LABELS: usize = 128;
/// Children listed at first, and each time after. One of several is often in the table already.
const FIRST_GROUP: usize = 6;
const GROUP: usize = 32;
/// In a search for a nimber this large, it pays to look all the children up before searching any.
const ALL_AT_ONCE: u32 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Sparse<U, W = u64> {
    lists: Lists<U, W>,
    rules: Permits,
    mode: Mode,
    /// For each label, its results while a node is being opened.
    results: Vec<Vec<W>>,
    labels: Vec<u32>,
    spare: Vec<W>,
    /// The open state at each depth.
    line: Vec<Node<W>>,
    duel: duel::Line<W>,
    /// Symmetries are applied only to the children of states less deep than this on the line.
    symmetric_depth: usize,
}

#[derive(Clone, Copy, Debug)]
struct Live {
    /// The range of its results in the node's pool.
    start: usize,
    end: usize,
    legal_in: usize,
    /// What the opponent sees after it.
    outlook: Outlook,
    /// Bit `i` is set once the move with the label `i` places before this one has been listed.
    listed: u128,
}

#[derive(Clone, Debug, Default)]
struct Node<W> {
    depth: usize,
    context: u64,
    live: Vec<Live>,
    pool: Vec<W>,
    order: Order,
    listed: usize,
    /// In how many realizations a classical move must be legal.
    quorum: usize,
    /// Whether pairs are among the moves to rank.
    paired: bool,
    /// The value for which the moves have been ranked.
    sought: Option<u32>,
    /// The next of the remaining moves, as increasing places in `live`. Empty if none remains.
    subset: Vec<usize>,
    size_had_move: bool,
}

impl Live {
    fn len(&self) -> usize {
        self.end - self.start
    }
}

impl<W> Node<W> {
    fn results(&self, place: usize) -> &[W] {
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

impl<U, W: Word> Sparse<U, W> {
    /// The same space and scratch memory, reading the game through `universe`.
    pub(crate) fn with_universe<V>(self, universe: V) -> Sparse<V, W> {
        Sparse {
            lists: self.lists.with_universe(universe),
            rules: self.rules,
            mode: self.mode,
            results: self.results,
            labels: self.labels,
            spare: self.spare,
            line: self.line,
            duel: self.duel,
            symmetric_depth: self.symmetric_depth,
        }
    }

    pub(crate) fn new(universe: U, rules: Permits, mode: Mode) -> Self {
        Sparse {
            lists: Lists::new(universe, rules),
            rules,
            mode,
            results: Vec::new(),
            labels: Vec::new(),
            spare: Vec::new(),
            line: Vec::new(),
            duel: duel::Line::default(),
            symmetric_depth: 0,
        }
    }
}

impl<U: Universe> Sparse<U, U::Word> {
    /// Fills in what each live label alone makes of `realizations`, and returns how many of them
    /// have a move.
    #[inline(always)]
    fn advance(
        &mut self,
        realizations: &[u64],
        node: &mut Node<U::Word>,
        meter: &Meter,
    ) -> Result<usize, Limit> {
        let context = Context(node.context);
        // A limit may have stopped the last call halfway.
        for label in self.labels.drain(..) {
            self.results[label as usize].clear();
        }
        let mut movable = 0;
        for realization in realizations.chunks_exact(U::Word::LEN) {
            let mut moves = 0;
            self.lists.universe.moves(
                Word::read(realization),
                context.player(),
                meter,
                |label, next| {
                    if self.results.len() <= label as usize {
                        self.results.resize_with(label as usize + 1, Vec::new);
                    }
                    let results = &mut self.results[label as usize];
                    if results.is_empty() {
                        self.labels.push(label);
                    }
                    results.push(next);
                    moves += 1;
                },
            )?;
            movable += usize::from(moves > 0);
            meter.tick(moves / 8)?;
        }
        if self.labels.len() >> PLACE_BITS != 0 {
            return Err(Limit::Size);
        }
        let opponent = self.rules.after(context, false).player();
        for place in 0..self.labels.len() {
            let label = self.labels[place] as usize;
            let mut results = std::mem::take(&mut self.results[label]);
            let start = node.pool.len();
            let outlook = self.lists.reduce(&results, opponent, &mut node.pool);
            node.live.push(Live {
                start,
                end: node.pool.len(),
                legal_in: results.len(),
                outlook,
                listed: 0,
            });
            meter.tick(results.len() / 4)?;
            results.clear();
            self.results[label] = results;
        }
        self.labels.clear();
        Ok(movable)
    }

    fn quantum_move_exists(&mut self, node: &Node<U::Word>, meter: &Meter) -> Result<bool, Limit> {
        for second in 1..node.live.len() {
            for first in 0..second {
                if !self.rules.counts_realizations() {
                    return Ok(true);
                }
                self.lists.join(node.results(first), node.results(second));
                meter.tick(1 + self.lists.joined.len() / 4)?;
                if self.lists.joined.len() <= self.rules.cap {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The outcome of the child in `self.lists.joined`, if the universe can tell it at once. Only the
    /// first few children are likely to be lost, and the others to be won.
    #[inline(always)]
    fn plain_outcome(&mut self, node: &Node<U::Word>) -> Option<u32> {
        let mover = Context(node.context).player().opponent();
        let Lists {
            universe, joined, ..
        } = &mut self.lists;
        if self.mode != Mode::Normal || self.rules.flavor != Flavor::D {
            None
        } else if node.listed <= FIRST_GROUP {
            universe.is_lost(joined, mover).then_some(0)
        } else {
            universe
                .winning_label(joined, mover, node.depth)
                .and(Some(1))
        }
    }

    /// Gives the child in `self.lists.joined`, if the bound on realizations permits it.
    #[inline(always)]
    fn emit(
        &mut self,
        node: &Node<U::Word>,
        quantum: bool,
        children: &mut Children,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        meter.tick(1 + self.lists.joined.len() / 4)?;
        if quantum && self.lists.joined.len() > self.rules.cap {
            return Ok(false);
        }
        if self.lists.joined.is_empty() {
            children.known.insert(self.mode.terminal());
        } else if let Some(outcome) = self.plain_outcome(node) {
            children.known.insert(outcome);
        } else {
            let mut height = 0;
            for &each in &self.lists.joined {
                height = height.max(self.lists.universe.height(each));
            }
            children
                .heights
                .push(height.min(Height::MAX.into()) as Height);
            self.lists.push_key(
                self.rules.after(Context(node.context), quantum),
                node.depth < self.symmetric_depth,
                &mut children.keys,
                meter,
            )?;
        }
        Ok(true)
    }
}

/// This and [`sparse_list`] mostly count and scan bits, which the baseline processor does slowly.
#[inline(always)]
fn sparse_open<U: Universe>(
    space: &mut Sparse<U, U::Word>,
    key: &[u64],
    node: &mut Node<U::Word>,
    meter: &Meter,
) -> Result<(), Halt> {
    let realizations = &key[2..];
    (node.context, node.sought, node.size_had_move) = (key[1], None, false);
    node.live.clear();
    node.pool.clear();
    node.subset.clear();
    let movable = space.advance(realizations, node, meter)?;
    let labels = node.live.len();
    let width = space.rules.width(Context(node.context)).min(labels);

    let barred =
        space.rules.flavor == Flavor::B && width > 1 && space.quantum_move_exists(node, meter)?;
    node.quorum = space
        .rules
        .quorum(barred, realizations.len() / U::Word::LEN, movable)
        .unwrap_or(usize::MAX);
    node.paired = width > 1 && labels <= RANKED_LABELS;
    let first_unranked = if node.paired { 3 } else { 2 };
    if first_unranked <= width {
        node.subset.extend(0..first_unranked);
    }
    Ok(())
}

#[inline(always)]
fn sparse_list<U: Universe>(
    space: &mut Sparse<U, U::Word>,
    node: &mut Node<U::Word>,
    sought: u32,
    children: &mut Children,
    meter: &Meter,
) -> Result<Unlisted, Halt> {
    let is_new = node.sought != Some(sought);
    if is_new {
        (node.sought, node.order.has_judged, node.listed) = (Some(sought), false, 0);
    }
    if is_new || node.order.is_partial {
        let judge = Judge::new(&space.lists.universe, space.rules, space.mode, sought);
        let judge = Judge {
            quorum: node.quorum,
            paired: node.paired,
            ..judge
        };
        if node
            .order
            .rank(&node.live, &judge, is_new && sought < ALL_AT_ONCE)
        {
            children.known.insert(sought);
            return Ok(Unlisted::Unwanted);
        }
    }
    let group = match node.listed {
        _ if sought >= ALL_AT_ONCE => BATCH,
        0 => FIRST_GROUP,
        _ => GROUP,
    };
    node.listed += group;
    for _ in 0..group {
        if let Some((first, second)) = node.order.next(&mut node.live) {
            if first == second {
                space.lists.joined.clear();
                append(&mut space.lists.joined, node.results(first));
            } else {
                space.lists.join(node.results(first), node.results(second));
            }
            space.emit(node, first != second, children, meter)?;
            if space.mode != Mode::Nimber && children.known.has_zero() {
                break;
            }
        } else if node.order.is_partial {
            break;
        } else if let [first, second, ref others @ ..] = *node.subset.as_slice() {
            space.lists.join(node.results(first), node.results(second));
            for &other in others {
                let so_far =
                    std::mem::replace(&mut space.lists.joined, std::mem::take(&mut space.spare));
                space.lists.join(&so_far, node.results(other));
                space.spare = so_far;
            }
            node.size_had_move |= space.emit(node, true, children, meter)?;
            node.step(space.rules.width(Context(node.context)));
        } else {
            break;
        }
    }
    Ok(if node.order.is_partial {
        Unlisted::About(node.live.len() * (node.live.len() + 1) / 2 - node.listed)
    } else if node.order.len() > 0 || !node.subset.is_empty() {
        Unlisted::About(node.order.len())
    } else if node.order.has_judged {
        Unlisted::Unwanted
    } else {
        Unlisted::Nothing
    })
}

impl<U: Universe> Sparse<U, U::Word> {
    fn key(
        &mut self,
        State { words, context }: State<'_>,
        symmetric: bool,
        meter: &Meter,
    ) -> Result<Vec<u64>, Halt> {
        let realizations: Vec<_> = (words.chunks_exact(U::Word::LEN))
            .map(|each| self.lists.universe.import(Word::read(each)))
            .collect();
        let (mut reduced, mut key) = (Vec::new(), Vec::new());
        self.lists
            .reduce(&realizations, context.player(), &mut reduced);
        self.lists.joined = reduced;
        self.lists.push_key(context, symmetric, &mut key, meter)?;
        Ok(key)
    }
}

impl<U: Universe> Space for Sparse<U, U::Word> {
    fn copy_bytes(&self) -> usize {
        self.lists.universe.copy_bytes()
    }

    fn encode(&mut self, state: State<'_>, meter: &Meter) -> Result<Vec<u64>, Halt> {
        self.key(state, true, meter)
    }

    fn deep_key(&mut self, state: State<'_>, meter: &Meter) -> Result<Option<Vec<u64>>, Halt> {
        let differs = self.lists.universe.symmetric_depth() != usize::MAX;
        differs.then(|| self.key(state, false, meter)).transpose()
    }

    fn own_search(&mut self) -> Option<&mut dyn OwnSearch> {
        self.rules.is_duel(self.mode).then_some(self)
    }

    fn begin_at(&mut self, depth: usize) {
        self.symmetric_depth = self.lists.universe.symmetric_depth().saturating_sub(depth);
    }

    fn is_dense(&self) -> bool {
        self.lists.universe.is_dense()
    }

    fn prospect(&mut self, state: State<'_>) -> u32 {
        let universe = &mut self.lists.universe;
        let outlook =
            |word| universe.outlook(universe.import(Word::read(word)), state.context.player());
        (state.words.chunks_exact(U::Word::LEN).map(outlook))
            .fold(0, |best, outlook| best.max(outlook.prospect))
    }

    fn decode(&self, key: &[u64], words: &mut Vec<u64>) -> Context {
        words.extend_from_slice(&key[2..]);
        Context(key[1])
    }

    fn open(&mut self, depth: usize, key: &[u64], meter: &Meter) -> Result<(), Halt> {
        let mut line = std::mem::take(&mut self.line);
        let node = node_at(&mut line, depth);
        node.depth = depth;
        let opened = qcg_core::vectorised!(narrow sparse_open(self, key, node, meter));
        self.line = line;
        opened
    }

    fn list(
        &mut self,
        depth: usize,
        sought: u32,
        children: &mut Children,
        meter: &Meter,
    ) -> Result<Unlisted, Halt> {
        let mut line = std::mem::take(&mut self.line);
        let node = &mut line[depth];
        let unlisted =
            qcg_core::vectorised!(narrow sparse_list(self, node, sought, children, meter));
        self.line = line;
        unlisted
    }
}
