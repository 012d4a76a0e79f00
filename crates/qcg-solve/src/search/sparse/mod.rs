//! Superpositions as sorted lists of words, for classical games of any size, in every flavour.
//!
//! Children are made a few at a time, likeliest winner first, since an outcome often needs only one.

mod duel;
pub(crate) mod lists;
mod order;
pub(crate) mod outlook;
mod results;
pub(crate) mod universe;

use qcg_core::{Flavor, Limit, Meter, Player};

use self::{
    lists::Lists,
    order::{Judge, Order},
    results::Results,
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
    /// The open state at each depth.
    line: Vec<Node<W>>,
    duel: duel::Line<W>,
    /// Symmetries are applied only to the children of states less deep than this on the line.
    symmetric_depth: usize,
}

#[derive(Clone, Debug, Default)]
struct Node<W> {
    depth: usize,
    context: u64,
    results: Results<W, u128>,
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

impl<W> Node<W> {
    /// The mover in its children, as a universe is told.
    #[inline(always)]
    fn opponent(&self, rules: Permits) -> Player {
        rules.after(Context(self.context), false).player()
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
        if subset[size - 1] == self.results.live.len() {
            subset.clear();
            // A larger set of labels can only leave more realizations.
            if std::mem::take(&mut self.size_had_move) && size < width.min(self.results.live.len())
            {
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
            line: Vec::new(),
            duel: duel::Line::default(),
            symmetric_depth: 0,
        }
    }
}

impl<U: Universe> Sparse<U, U::Word> {
    fn quantum_move_exists(
        &mut self,
        node: &mut Node<U::Word>,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        for second in 1..node.results.live.len() {
            for first in 0..second {
                if !self.rules.counts_realizations() {
                    return Ok(true);
                }
                let opponent = node.opponent(self.rules);
                (node.results).play([first, second], &mut self.lists, opponent);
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
        let flavor = self
            .rules
            .sure_moves()
            .filter(|_| self.mode == Mode::Normal)?;
        if node.listed <= FIRST_GROUP {
            universe.is_lost(joined, mover, flavor).then_some(0)
        } else {
            (universe.winning_move(joined, (mover, flavor), node.depth)).and(Some(1))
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
    node.subset.clear();
    Word::read_all(realizations, &mut space.lists.joined);
    let movable = (node.results).list(&mut space.lists, Context(node.context).player(), meter)?;
    let (labels, opponent) = (node.results.live.len(), node.opponent(space.rules));
    for place in 0..labels {
        (node.results).judge(place, (&mut space.lists.universe, opponent), meter)?;
    }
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
    let (is_new, opponent) = (node.sought != Some(sought), node.opponent(space.rules));
    if is_new {
        (node.sought, node.order.has_judged, node.listed) = (Some(sought), false, 0);
    }
    if is_new || node.order.is_partial {
        let judge = Judge::new(&space.lists.universe, space.rules, space.mode, sought);
        let judge = judge.among(node.quorum, node.paired);
        if node
            .order
            .rank(&node.results.live, &judge, is_new && sought < ALL_AT_ONCE)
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
        if let Some((first, second)) = node.order.next(&mut node.results.live) {
            (node.results).play([first, second], &mut space.lists, opponent);
            space.emit(node, first != second, children, meter)?;
            if space.mode != Mode::Nimber && children.known.has_zero() {
                break;
            }
        } else if node.order.is_partial {
            break;
        } else if let [first, second, ref others @ ..] = *node.subset.as_slice() {
            (node.results).play([first, second], &mut space.lists, opponent);
            for &other in others {
                node.results.widen(other, &mut space.lists, opponent);
            }
            node.size_had_move |= space.emit(node, true, children, meter)?;
            node.step(space.rules.width(Context(node.context)));
        } else {
            break;
        }
    }
    Ok(if node.order.is_partial {
        Unlisted::About(node.results.live.len() * (node.results.live.len() + 1) / 2 - node.listed)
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
