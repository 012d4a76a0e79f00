//! The moves of a numbered game, kept as they are made, and shared by the threads of a search.

pub(crate) mod automaton;
pub(crate) mod chart;
pub(crate) mod compiled;
pub(crate) mod lineage;
mod pages;

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{
        AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use hashbrown::{HashMap, HashSet};
use qcg_core::{
    Limit, Meter, Player, Ruleset,
    resolved::{self, Edge, Erased, Graph, Held},
};

use self::pages::Pages;
use crate::question::{Position, game::movers, method::Namer};

/// The most symmetries used, apart from the identity.
pub(crate) const MAX_SYMMETRIES: usize = 23;
/// The most symmetries of a ruleset that are looked at to find those.
const SYMMETRIES_TRIED: usize = 5040;
/// A position with this many labels has every bit in its signature.
const SIGNATURE_LABELS: usize = 256;
/// A classical game is dense if each of its positions has been made this many times on average.
const DENSITY: u64 = 16;
/// The room for edges that a thread takes at a time.
const BLOCK: u64 = 128;

/// Each position has two words. The first has where its edges begin, above their number, above these
/// two flags. The second has its signature under the last flag.
const LISTED: u64 = 1;
const STORED: u64 = 2;
const SIGNED: u64 = 1 << 63;
const COUNT_BITS: u32 = 24;

/// An answer of a hint on which a search has relied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HintUse {
    /// `index` is the ruleset's own.
    Image {
        position: u32,
        index: u32,
    },
    Dominates {
        larger: u32,
        smaller: u32,
    },
}

/// Which lines of play are explored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    /// The players alternate. In a partizan game a number stands for a position with its mover.
    InTurn,
    /// The same in classical play, which may turn out to be dense after this many moves. The moves of
    /// a dense game are not kept: they would take far more room than its positions.
    Classical(u64),
    /// A player may move twice running. A number stands for a position alone, which has the edges of
    /// both players: Left's with even labels, and Right's with odd ones.
    OutOfTurn,
}

/// The bit of `label` in a signature, which is never [`SIGNED`].
#[inline(always)]
pub(crate) fn label_bit(label: u32) -> u64 {
    1 << (label % 63)
}

/// Whose move `edge` is, in a game that is explored [out of turn](Lines::OutOfTurn).
pub(crate) fn owner(edge: &Edge) -> Player {
    Player::BOTH[edge.label as usize % 2]
}

/// What is known of the classical game from one start.
pub(crate) struct Explored<'g> {
    numbering: resolved::Numbering<'g>,
    base: Erased<'g>,
    /// The start, until its symmetries have been looked for.
    unexamined: Option<Vec<Held<'g>>>,
    common: Box<Common>,
    /// One for each thread.
    notes: Vec<Notes>,
    /// The positions before this one have been listed.
    listed: u32,
    /// The moves that only the listing has needed.
    listed_moves: u64,
}

struct Common {
    lines: Lines,
    has_dominance: bool,
    /// The ruleset's indices of the symmetries in use.
    symmetries: Vec<u32>,
    threads: u64,
    positions: Pages,
    edges: Pages,
    /// The end of the room for edges that threads have taken.
    taken: AtomicU64,
    /// A way to each position, once other machines have to be told.
    parents: Option<Pages>,
}

/// What one thread keeps to itself. It has its own cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Notes {
    /// How many moves it has made, and how often it has been given one.
    made: u64,
    read: u64,
    is_dense: bool,
    edges: Vec<Edge>,
    options: Vec<u32>,
    room: Range<u64>,
    uses: Vec<HintUse>,
    /// Each of those, with the image if it is one.
    answers: HashMap<HintUse, u32>,
}

impl Notes {
    fn note(&mut self, used: HintUse, answer: u32) {
        if self.answers.insert(used, answer).is_none() {
            self.uses.push(used);
        }
    }
}

impl<'g> Explored<'g> {
    /// Numbers the realizations of `start`, with each player to move.
    pub(crate) fn new(
        base: &Erased<'g>,
        start: &[Held<'g>],
        lines: Lines,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let ignores_mover = lines == Lines::OutOfTurn || base.is_impartial();
        let numbering = base.numbering(!ignores_mover);
        for &player in movers(ignores_mover) {
            for each in start {
                numbering.number(each, player, meter)?;
            }
        }
        Ok(Explored {
            numbering,
            base: base.clone(),
            unexamined: base.hints().symmetry().map(|_| start.to_vec()),
            common: Box::new(Common {
                lines,
                has_dominance: base.hints().dominance().is_some(),
                symmetries: Vec::new(),
                threads: 1,
                positions: Pages::default(),
                edges: Pages::default(),
                taken: AtomicU64::new(0),
                parents: None,
            }),
            notes: vec![Notes::default()],
            listed: 0,
            listed_moves: 0,
        })
    }

    pub(crate) fn is_classical(&self) -> bool {
        matches!(self.common.lines, Lines::Classical(_))
    }

    /// The number of a position that has been met.
    pub(crate) fn find(&self, position: &Held<'g>, mover: Player) -> Option<u32> {
        self.numbering.find(position, mover)
    }

    /// The number of a position that [may be asked about](Self::admits).
    pub(crate) fn number(
        &self,
        position: &Held<'g>,
        mover: Player,
        meter: &Meter,
    ) -> Result<u32, Limit> {
        self.numbering.number(position, mover, meter)
    }

    /// Whether the play from `start` may be explored here. Symmetries hold only for the play from
    /// positions that have been met. Classical play with none in use takes any start, and then gives
    /// them up.
    pub(crate) fn admits(&mut self, start: &[Held<'g>]) -> bool {
        let is_met = |each| Player::BOTH.iter().any(|&it| self.find(each, it).is_some());
        start.iter().all(is_met) || {
            let takes_any = self.is_classical() && self.common.symmetries.is_empty();
            self.unexamined.take_if(|_| takes_any);
            takes_any
        }
    }

    /// The number, if it has one, of each of `start` with Left and then with Right to move.
    pub(crate) fn find_starts(&self, start: &Position<'g>) -> Vec<Option<u32>> {
        let turns = |each| Player::BOTH.map(|player| self.find(each, player));
        start.realizations().iter().flat_map(turns).collect()
    }

    /// How many moves have been made so far, and how often one has been read.
    pub(crate) fn traffic(&self) -> (u64, u64) {
        (self.notes.iter()).fold((0, 0), |sum, it| (sum.0 + it.made, sum.1 + it.read))
    }

    /// Lists the positions in the order of their numbers, until that has made `allowed` moves in all.
    /// Returns whether the whole game is listed.
    pub(crate) fn list(&mut self, allowed: u64, meter: &Meter) -> Result<bool, Limit> {
        while (self.listed as usize) < self.numbering.graph().positions() {
            if self.listed_moves >= allowed {
                return Ok(false);
            }
            let (before, position) = (self.notes[0].made, self.listed);
            self.explorer().edges(position, meter)?;
            self.listed_moves += self.notes[0].made - before;
            self.listed += 1;
        }
        Ok(true)
    }

    /// Starts using the symmetries that map the start onto itself, unless they have been looked for.
    /// Any other would lead the search into positions that cannot arise.
    pub(crate) fn find_symmetries(&mut self, meter: &Meter) -> Result<(), Limit> {
        let Some((starts, hint)) = self.unexamined.as_ref().zip(self.base.hints().symmetry())
        else {
            return Ok(());
        };
        let starts = HashSet::<_>::from_iter(starts);
        let offered = starts.iter().map(|start| hint.symmetries(start));
        // Starts of different sizes need not mean the same renaming by the same index.
        let count = (offered.clone().min()).filter(|&fewest| Some(fewest) == offered.max());
        let mut found = Vec::new();
        for index in 0..count.unwrap_or(0).min(SYMMETRIES_TRIED) {
            meter.tick(starts.len())?;
            if (starts.iter()).all(|start| starts.contains(&hint.map_position(index, start))) {
                found.push(index as u32);
            }
            if found.len() == MAX_SYMMETRIES {
                break;
            }
        }
        drop(starts);
        (self.common.symmetries, self.unexamined) = (found, None);
        Ok(())
    }

    pub(crate) fn explorer(&mut self) -> Explorer<'_> {
        Explorer::new(self.numbering.graph(), &self.common, &mut self.notes[0])
    }

    /// An explorer for a checkpoint, which can name labels and has the notes of all threads.
    pub(crate) fn named<'a>(&'a mut self, name: &'a Namer<'g>) -> Explorer<'a> {
        let (own, others) = self.notes.split_at_mut(1);
        for other in others {
            for used in other.uses.drain(..) {
                own[0].note(used, other.answers[&used]);
            }
        }
        let (numbering, lines) = (&self.numbering, self.common.lines);
        let mut explorer = Explorer::new(numbering.graph(), &self.common, &mut own[0]);
        explorer.name = Some(Box::new(move |label| match lines {
            Lines::OutOfTurn => format!("{}{}", label % 2, name(&numbering.label(label / 2))),
            _ => name(&numbering.label(label)),
        }));
        explorer
    }

    /// The calling thread's explorer, and guests for so many `helpers` if the game may be shared.
    pub(crate) fn explorers(&mut self, helpers: usize) -> (Explorer<'_>, Vec<Guest<'_>>) {
        let shared = self.numbering.shared();
        let helpers = shared.map_or(0, |_| helpers);
        self.notes
            .resize_with(self.notes.len().max(1 + helpers), Notes::default);
        self.common.threads = self.notes.len() as u64;
        let ((own, others), common) = (self.notes[..=helpers].split_at_mut(1), &*self.common);
        let guests = (others.iter_mut()).filter_map(|notes| Some(Guest(shared?, common, notes)));
        (
            Explorer::new(self.numbering.graph(), common, &mut own[0]),
            guests.collect(),
        )
    }
}

/// What another thread needs to make an explorer.
pub(crate) struct Guest<'a>(&'a (dyn Graph + Sync), &'a Common, &'a mut Notes);

impl Guest<'_> {
    pub(crate) fn explorer(&mut self) -> Explorer<'_> {
        Explorer::new(self.0, self.1, self.2)
    }
}

/// One thread's way to read an [`Explored`] and add to it.
pub(crate) struct Explorer<'a> {
    graph: &'a dyn Graph,
    common: &'a Common,
    notes: &'a mut Notes,
    name: Option<Box<dyn Fn(u32) -> String + 'a>>,
}

impl<'a> Explorer<'a> {
    fn new(graph: &'a dyn Graph, common: &'a Common, notes: &'a mut Notes) -> Self {
        Explorer {
            graph,
            common,
            notes,
            name: None,
        }
    }

    /// How many positions have numbers so far.
    pub(crate) fn len(&self) -> usize {
        self.graph.positions()
    }

    /// How many labels have numbers so far.
    pub(crate) fn labels(&self) -> usize {
        self.graph.labels() << u32::from(self.common.lines == Lines::OutOfTurn)
    }

    #[inline]
    fn words(&self, position: u32) -> &'a [AtomicU64] {
        &self.common.positions.from(2 * u64::from(position))[..2]
    }

    #[inline]
    fn stored(&self, position: u32) -> Option<impl Iterator<Item = Edge> + use<'a>> {
        let word = self.words(position)[0].load(Acquire);
        let (start, count) = (
            word >> (2 + COUNT_BITS),
            (word >> 2) as usize % (1 << COUNT_BITS),
        );
        let edge = |word: u64| Edge {
            label: (word >> 32) as u32,
            target: word as u32,
        };
        let words = (word & STORED != 0).then(|| &self.common.edges.from(start)[..count])?;
        Some(words.iter().map(move |it| edge(it.load(Relaxed))))
    }

    /// The moves from a position, by increasing label.
    pub(crate) fn edges(&mut self, position: u32, meter: &Meter) -> Result<&[Edge], Limit> {
        self.notes.edges.clear();
        match self.stored(position) {
            Some(edges) => self.notes.edges.extend(edges),
            None => self.expand(position, meter)?,
        }
        self.notes.read += self.notes.edges.len() as u64;
        Ok(&self.notes.edges)
    }

    /// Calls `each` with the label and the target of every move. In a dense game it makes labels up.
    #[inline]
    pub(crate) fn for_each_edge(
        &mut self,
        position: u32,
        meter: &Meter,
        mut each: impl FnMut(u32, u32),
    ) -> Result<(), Limit> {
        if let Some(edges) = self.stored(position) {
            self.notes.read += edges.size_hint().0 as u64;
            edges.for_each(|edge| each(edge.label, edge.target));
        } else if self.notes.is_dense {
            let (graph, options) = (self.graph, &mut self.notes.options);
            options.clear();
            graph.options(position, graph.mover(position), false, options, meter)?;
            (0..)
                .zip(options.iter().step_by(2))
                .for_each(|(label, &it)| each(label, it));
            self.count(position, self.notes.options.len() / 2);
        } else {
            (self.edges(position, meter)?.iter()).for_each(|edge| each(edge.label, edge.target));
        }
        Ok(())
    }

    /// Notes that so many `moves` have been made from `position`.
    fn count(&mut self, position: u32, moves: usize) {
        self.notes.made += moves as u64;
        if let Lines::Classical(least) = self.common.lines {
            let made = self.notes.made * self.common.threads;
            self.notes.is_dense =
                made >= least && (least == 0 || made >= DENSITY * self.len() as u64);
            self.words(position)[0].fetch_or(LISTED, Relaxed);
        }
    }

    /// Makes the edges of `position` in the notes, and stores them unless the game is dense.
    fn expand(&mut self, position: u32, meter: &Meter) -> Result<(), Limit> {
        let (graph, common, edges) = (self.graph, self.common, &mut self.notes.edges);
        graph.moves(position, graph.mover(position), edges, meter)?;
        if common.lines == Lines::OutOfTurn {
            let lefts = edges.len();
            graph.moves(position, Player::Right, edges, meter)?;
            for (place, edge) in edges.iter_mut().enumerate() {
                edge.label = 2 * edge.label + u32::from(place >= lefts);
            }
            edges.sort_unstable();
        }
        common.note_moves(position, edges);
        let count = edges.len() as u64;
        self.count(position, count as usize);
        let Notes {
            room,
            edges,
            is_dense: false,
            ..
        } = &mut *self.notes
        else {
            return Ok(());
        };
        while room.end - room.start < count || (common.edges.from(room.start).len() as u64) < count
        {
            let size = BLOCK.max(count.next_multiple_of(BLOCK));
            let start = common.taken.fetch_add(size, Relaxed);
            if count >> COUNT_BITS != 0 || start >> 37 != 0 {
                return Err(meter.stop(Limit::Size));
            }
            *room = start..start + size;
        }
        for (word, edge) in common.edges.from(room.start).iter().zip(&*edges) {
            word.store(
                u64::from(edge.label) << 32 | u64::from(edge.target),
                Relaxed,
            );
        }
        let word = (room.start << COUNT_BITS | count) << 2 | STORED | LISTED;
        room.start += count;
        self.words(position)[0].store(word, Release);
        Ok(())
    }

    /// At least the [bit](label_bit) of each label of the position. It is 0 only if there is no move.
    #[inline]
    pub(crate) fn signature(&mut self, position: u32) -> u64 {
        match self.words(position)[1].load(Relaxed) {
            0 => self.sign(position),
            word => word ^ SIGNED,
        }
    }

    fn sign(&mut self, position: u32) -> u64 {
        let (mut bits, mut seen) = (0, 0);
        match self.stored(position) {
            Some(edges) => edges.for_each(|edge| bits |= label_bit(edge.label)),
            None => self.graph.for_each_label(position, &mut |label| {
                (bits, seen) = (bits | label_bit(label), seen + 1);
                if seen < SIGNATURE_LABELS {
                    return ControlFlow::Continue(());
                }
                bits = !SIGNED;
                ControlFlow::Break(())
            }),
        }
        self.words(position)[1].store(bits | SIGNED, Relaxed);
        bits
    }

    pub(crate) fn is_dense(&self) -> bool {
        self.notes.is_dense
    }

    pub(crate) fn has_dominance(&self) -> bool {
        self.common.has_dominance
    }

    pub(crate) fn dominates(&mut self, larger: u32, smaller: u32) -> bool {
        let holds = self.common.has_dominance && self.graph.dominates(larger, smaller);
        if holds {
            self.notes.note(HintUse::Dominates { larger, smaller }, 0);
        }
        holds
    }

    pub(crate) fn symmetries(&self) -> usize {
        self.common.symmetries.len()
    }

    pub(crate) fn image(
        &mut self,
        symmetry: usize,
        position: u32,
        meter: &Meter,
    ) -> Result<u32, Limit> {
        self.renamed(self.common.symmetries[symmetry], position, meter)
    }

    /// The image under the ruleset's symmetry `index`.
    fn renamed(&mut self, index: u32, position: u32, meter: &Meter) -> Result<u32, Limit> {
        let used = HintUse::Image { position, index };
        if let Some(&image) = self.notes.answers.get(&used) {
            return Ok(image);
        }
        meter.tick(1)?;
        let image = self.graph.image(index as usize, position, meter)?;
        self.notes.note(used, image);
        self.common.note_image(position, index, image);
        Ok(image)
    }
}

/// What a [chart] reads.
impl Explorer<'_> {
    /// Whether the moves of a position have been needed.
    pub(crate) fn is_listed(&self, position: u32) -> bool {
        self.words(position)[0].load(Relaxed) & LISTED != 0
    }

    /// The same for its [`signature`](Self::signature).
    fn has_signature(&self, position: u32) -> bool {
        self.words(position)[1].load(Relaxed) != 0
    }

    /// The answers of hints so far, each once.
    fn hint_uses(&self) -> &[HintUse] {
        &self.notes.uses
    }

    /// The image of `position` under the ruleset's symmetry `index`, if the play from `start` has it.
    fn hinted_image(
        &mut self,
        start: u32,
        index: u64,
        position: u32,
        meter: &Meter,
    ) -> Result<Option<u32>, Limit> {
        let exists = index < self.graph.symmetries(start).min(SYMMETRIES_TRIED) as u64;
        exists
            .then(|| self.renamed(index as u32, position, meter))
            .transpose()
    }

    fn label_name(&self, label: u32) -> String {
        self.name.as_ref().expect("a checkpoint names its explorer")(label)
    }
}
