//! Superpositions of a small classical game as bitmaps, in every flavour.
//!
//! Each node of the automaton is one bit. Where play depends only on languages, a realization sets
//! the bits of all the nodes that it dominates, which makes the bitmap canonical. Either way a
//! quantum move is a bitwise OR.
//!
//! A *row* holds a bitmap together with its images under the symmetries, one image to a vector
//! lane, so one OR joins all of them and the least can be chosen without permuting any bits.

use std::sync::Arc;

use qcg_core::{Flavor, Meter, Vectors};
use smallvec::SmallVec;

use crate::{
    question::Halt,
    search::{
        explore::automaton::Automaton,
        permits::{Context, Permits},
        space::{BATCH, Children, Height, Space, State, Unlisted, node_at},
    },
};

/// Children are listed about this many at a time, since an early one often settles the question.
const STAGE: usize = 16;

#[derive(Debug)]
struct Tables<const LANES: usize> {
    automaton: Automaton,
    words: usize,
    /// The node of each bit. A node comes after all that it dominates, and all of less height.
    node_of: Vec<u32>,
    /// The height of each bit's node.
    heights: Vec<Height>,
    /// The row of each node.
    rows: Vec<[u64; LANES]>,
}

impl<const LANES: usize> Tables<LANES> {
    #[inline(always)]
    fn row(&self, node: u32) -> &[[u64; LANES]] {
        &self.rows[node as usize * self.words..][..self.words]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Dense<const LANES: usize> {
    tables: Arc<Tables<LANES>>,
    rules: Permits,
    /// For each label, its place among the live ones while a node is being opened, or `u32::MAX`.
    places: Vec<u32>,
    unvisited: Vec<u64>,
    vectors: Vectors,
    /// The open state at each depth.
    line: Vec<Node<LANES>>,
}

#[derive(Clone, Copy, Debug)]
struct Live {
    label: u32,
    /// Where its row begins.
    row: u32,
    size: u32,
    legal_in: u32,
    height: Height,
    /// Whether the moves in which it is the first label have been begun.
    is_listed: bool,
}

#[derive(Clone, Debug, Default)]
struct Node<const LANES: usize> {
    context: u64,
    realizations: usize,
    movable: usize,
    /// Highest first, and of those the largest.
    live: Vec<Live>,
    rows: Vec<[u64; LANES]>,
    /// The labels chosen so far, as places in `live`, and the next place to try.
    chosen: Vec<usize>,
    next: usize,
    /// The row of each prefix of `chosen`.
    prefixes: Vec<[u64; LANES]>,
    /// Whether the first label chosen has been listed alone, as the result of a quantum move.
    has_single: bool,
    /// In how many realizations a classical move must be legal.
    quorum: usize,
    /// The value sought, and how many labels have not been considered as the first for it.
    sought: u32,
    unconsidered: usize,
    /// The sets of labels tried since the search was last let into a child.
    tried: usize,
}

impl<const LANES: usize> Dense<LANES> {
    /// Uses as many of the automaton's symmetries as there are lanes to spare.
    pub(crate) fn new(
        automaton: Automaton,
        rules: Permits,
        vectors: Vectors,
        meter: &Meter,
    ) -> Result<Self, Halt> {
        let nodes = automaton.len();
        let under = if rules.by_language() {
            automaton.dominated(meter)?
        } else {
            (0..nodes as u32).map(|node| vec![node]).collect()
        };
        let mut node_of: Vec<u32> = (0..nodes as u32).collect();
        let heights = automaton.heights();
        node_of.sort_by_key(|&node| (heights[node as usize], under[node as usize].len()));
        let height = |&node: &u32| heights[node as usize].min(Height::MAX.into()) as Height;
        let heights = node_of.iter().map(height).collect();
        let mut bit_of = vec![0; nodes];
        node_of
            .iter()
            .enumerate()
            .for_each(|(bit, &node)| bit_of[node as usize] = bit);

        // The loops are unrolled for two words, and with one lane for four.
        let words = match nodes.div_ceil(64) {
            1 if LANES <= 4 => 2,
            3 if LANES == 1 => 4,
            words => words,
        };
        let mut rows = vec![[0; LANES]; nodes * words];
        for (row, under) in rows.chunks_mut(words).zip(&under) {
            let symmetries = (0..automaton.symmetries()).map(Some);
            let lanes = [None]
                .into_iter()
                .chain(symmetries)
                .chain(std::iter::repeat(None));
            for (lane, symmetry) in lanes.take(LANES).enumerate() {
                for &node in under {
                    let bit = bit_of[symmetry
                        .map_or(node, |symmetry| automaton.image(symmetry, node))
                        as usize];
                    row[bit / 64][lane] |= 1 << (bit % 64);
                }
            }
        }
        let places = vec![u32::MAX; automaton.labels()];
        Ok(Dense {
            tables: Arc::new(Tables {
                automaton,
                words,
                node_of,
                heights,
                rows,
            }),
            rules,
            places,
            unvisited: vec![0; words],
            vectors,
            line: Vec::new(),
        })
    }
}

/// Adds the row `b` to the row `a`.
#[inline(always)]
fn or_into<const LANES: usize>(a: &mut [[u64; LANES]], b: &[[u64; LANES]]) {
    let (b, a) = (b[..a.len()].as_flattened(), a.as_flattened_mut());
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks_mut::<4>(), b.as_chunks::<4>());
    for (a, b) in a.iter_mut().zip(b) {
        *a = [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]];
    }
    for (a, b) in a_rest.iter_mut().zip(b_rest) {
        *a |= b;
    }
}

/// Writes the key of the union of two rows: the image with the least fingerprint.
#[inline(always)]
fn write_key<const LANES: usize>(
    a: &[[u64; LANES]],
    b: &[[u64; LANES]],
    context: Context,
    key: &mut [u64],
) {
    let (words, mut lane) = (a.len(), 0);
    let (b, key) = (&b[..words], &mut key[..words + 2]);
    if LANES > 1 {
        let mut prints = [0u64; LANES];
        for word in 0..words {
            for lane in 0..LANES {
                let union = a[word][lane] | b[word][lane];
                prints[lane] = prints[lane].rotate_left(24).wrapping_add(union);
            }
        }
        // The low bits make way for the lane's number, after they have been folded in. The numbers
        // are signed because AVX2 compares only signed words.
        let mut least = i64::MAX;
        for (lane, print) in prints.iter().enumerate() {
            least = least.min(((print ^ print << 37) & !31 | lane as u64) as i64);
        }
        lane = (least as usize & 31).min(LANES - 1);
    }
    (key[0], key[1]) = (words as u64 + 2, context.0);
    // Four words are read before any is written, which lets the compiler use a vector.
    let union = |word: usize| a[word][lane] | b[word][lane];
    let (fours, rest) = key[2..].as_chunks_mut::<4>();
    for (place, four) in fours.iter_mut().enumerate() {
        let word = 4 * place;
        *four = [
            union(word),
            union(word + 1),
            union(word + 2),
            union(word + 3),
        ];
    }
    for (place, last) in rest.iter_mut().enumerate() {
        *last = union(words / 4 * 4 + place);
    }
}

/// Adds the child that is one label's `row`.
#[inline(always)]
fn push_single<const LANES: usize>(row: &[[u64; LANES]], context: Context, keys: &mut Vec<u64>) {
    let start = keys.len();
    keys.resize(start + row.len() + 2, 0);
    write_key(row, row, context, &mut keys[start..]);
}

/// Works out what each live label alone makes of the state `bitmap`.
#[inline(always)]
fn advance<const LANES: usize>(
    space: &mut Dense<LANES>,
    words: usize,
    bitmap: &[u64],
    depth: usize,
) {
    let Dense {
        tables,
        places,
        unvisited,
        line,
        ..
    } = space;
    let node = &mut line[depth];
    let row_of = |node: u32| &tables.rows[node as usize * words..][..words];
    let unvisited = &mut unvisited[..words];
    unvisited.copy_from_slice(bitmap);
    for word in (0..words).rev() {
        while unvisited[word] != 0 {
            // The highest bit is dominated by no other, and speaks for all that it dominates.
            let realization = tables.node_of[word * 64 + unvisited[word].ilog2() as usize];
            let under = row_of(realization);
            for word in 0..words {
                unvisited[word] &= !under[word][0];
            }
            let edges = tables.automaton.edges(realization);
            node.realizations += 1;
            node.movable += usize::from(!edges.is_empty());
            for edge in edges {
                let row = row_of(edge.target);
                let place = &mut places[edge.label as usize];
                if let Some(live) = node.live.get_mut(*place as usize) {
                    live.legal_in += 1;
                    or_into(&mut node.rows[live.row as usize..][..words], row);
                } else {
                    *place = node.live.len() as u32;
                    node.live.push(Live {
                        label: edge.label,
                        row: node.rows.len() as u32,
                        size: 0,
                        legal_in: 1,
                        height: 0,
                        is_listed: false,
                    });
                    node.rows.extend_from_slice(row);
                }
            }
        }
    }
    for live in &mut node.live {
        places[live.label as usize] = u32::MAX;
        let mut highest = 0;
        for (place, word) in node.rows[live.row as usize..][..words].iter().enumerate() {
            live.size += word[0].count_ones();
            highest = word[0]
                .checked_ilog2()
                .map_or(highest, |bit| place * 64 + bit as usize);
        }
        live.height = tables.heights[highest];
    }
    node.live.sort_unstable_by_key(|live| {
        std::cmp::Reverse(u64::from(live.height) << 32 | u64::from(live.size))
    });
}

impl<const LANES: usize> Node<LANES> {
    /// Whether two labels together leave at most `cap` realizations.
    fn has_pair_within(&self, cap: usize, words: usize) -> bool {
        let row = |live: &Live| &self.rows[live.row as usize..][..words];
        let size = |a, b| -> u32 {
            (row(a)
                .iter()
                .zip(row(b))
                .map(|(a, b)| (a[0] | b[0]).count_ones()))
            .sum()
        };
        (self.live.iter().enumerate()).any(|(place, a)| {
            self.live[..place]
                .iter()
                .any(|b| size(a, b) as usize <= cap)
        })
    }

    /// Chooses the lowest label not yet listed whose children may have the value sought.
    #[inline(always)]
    fn next_first_label(&mut self) -> Option<usize> {
        let is_due = |live: &Live| {
            !live.is_listed && u32::from(live.height) >= self.sought.min(Height::MAX.into())
        };
        let first = self.live[..self.unconsidered].iter().rposition(is_due);
        self.unconsidered = first.unwrap_or(0);
        first
    }
}

/// Lists about a [`STAGE`] of children, the lowest that may have the value sought.
///
/// A child has the height of its first label. Sets of labels are walked depth first. A label that
/// adds nothing to those before it is passed over, since a smaller set gives the same child; labels
/// come largest first, so this catches every set in which one label's result contains another's.
#[inline(always)]
fn joins<const LANES: usize>(
    rules: &Permits,
    words: usize,
    node: &mut Node<LANES>,
    Children { keys, heights, .. }: &mut Children,
) -> Unlisted {
    let width = rules.width(Context(node.context));
    let context = rules.after(Context(node.context), true);
    let classical_context = rules.after(Context(node.context), false);
    let (key_len, stage_end) = (words + 2, heights.len() + STAGE);
    loop {
        if node.tried >= BATCH {
            node.tried = 0;
            return Unlisted::About(node.unconsidered);
        }
        let Some(&first) = node.chosen.first() else {
            if heights.len() >= stage_end {
                return Unlisted::Cheap;
            }
            let Some(first) = node.next_first_label() else {
                let is_all = node.live.iter().all(|live| live.is_listed);
                return if is_all {
                    Unlisted::Nothing
                } else {
                    Unlisted::Unwanted
                };
            };
            let live = &mut node.live[first];
            let row = &node.rows[live.row as usize..][..words];
            let is_classical = live.legal_in as usize >= node.quorum;
            if is_classical {
                push_single(row, classical_context, keys);
                heights.push(live.height);
            }
            if width > 1 && live.size as usize <= rules.cap {
                node.chosen.push(first);
                node.prefixes.extend_from_slice(row);
            }
            (live.is_listed, node.next, node.tried) = (true, first + 1, node.tried + 1);
            node.has_single = is_classical && classical_context == context;
            continue;
        };

        let depth = node.chosen.len() - 1;
        let (prefix, rows) = (&node.prefixes[depth * words..][..words], &node.rows[..]);
        let (start, others) = (keys.len(), &node.live[node.next..]);
        let goes_deeper = depth + 2 < width;
        let room = if goes_deeper { 1 } else { others.len() };
        keys.resize(start + room * key_len, 0);
        let (room, cap) = (&mut keys[start..], rules.cap);
        let (mut tried, mut count, mut absorbs) = (0, 0, false);
        for live in others {
            let row = &rows[live.row as usize..][..words];
            let (mut added, mut size) = (0, 0);
            for word in 0..words {
                added |= row[word][0] & !prefix[word][0];
            }
            if cap != usize::MAX {
                for word in 0..words {
                    size += (row[word][0] | prefix[word][0]).count_ones() as usize;
                }
            }
            let is_new = added != 0 && size <= cap;
            // With one lane it is cheaper to write a key that is not kept than to branch.
            if LANES == 1 || is_new {
                write_key(prefix, row, context, &mut room[count * key_len..]);
            }
            (tried, count, absorbs) = (
                tried + 1,
                count + usize::from(is_new),
                absorbs | (added == 0),
            );
            if goes_deeper && is_new {
                break;
            }
        }
        keys.truncate(start + count * key_len);
        let is_single = absorbs && depth == 0 && !node.has_single;
        if is_single {
            push_single(prefix, context, keys);
            node.has_single = true;
        }
        heights.resize(
            heights.len() + count + usize::from(is_single),
            node.live[first].height,
        );
        (node.next, node.tried) = (node.next + tried, node.tried + tried);
        if goes_deeper && count > 0 {
            node.chosen.push(node.next - 1);
            node.prefixes.extend_from_within(depth * words..);
            let row = &node.rows[node.live[node.next - 1].row as usize..];
            or_into(&mut node.prefixes[(depth + 1) * words..], row);
        } else {
            node.next = node.chosen[depth] + 1;
            node.chosen.pop();
            node.prefixes.truncate(depth * words);
        }
    }
}

impl<const LANES: usize> Space for Dense<LANES> {
    fn encode(&mut self, state: State<'_>, _: &Meter) -> Result<Vec<u64>, Halt> {
        let mut sum = vec![[0; LANES]; self.tables.words];
        for &position in state.words {
            let row = self
                .tables
                .row(self.tables.automaton.node_of(position as u32));
            or_into(&mut sum, row);
        }
        let mut key = vec![0; sum.len() + 2];
        write_key(&sum, &sum, state.context, &mut key);
        Ok(key)
    }

    fn decode(&self, key: &[u64], words: &mut Vec<u64>) -> Context {
        let mut left = SmallVec::<[u64; 16]>::from_slice(&key[2..]);
        while let Some(place) = left.iter().rposition(|&bits| bits != 0) {
            let node = self.tables.node_of[64 * place + left[place].ilog2() as usize];
            words.push(node.into());
            (left.iter_mut().zip(self.tables.row(node))).for_each(|(bits, row)| *bits &= !row[0]);
        }
        Context(key[1])
    }

    fn open(&mut self, depth: usize, key: &[u64], meter: &Meter) -> Result<(), Halt> {
        let node = node_at(&mut self.line, depth);
        (node.context, node.realizations, node.movable, node.next) = (key[1], 0, 0, 0);
        node.live.clear();
        node.rows.clear();
        node.chosen.clear();
        node.prefixes.clear();
        self.vectors.run(
            #[inline(always)]
            |_| match key.len() - 2 {
                2 if LANES <= 4 => advance(self, 2, &key[2..], depth),
                4 if LANES == 1 => advance(self, 4, &key[2..], depth),
                words => advance(self, words, &key[2..], depth),
            },
        );
        let (rules, node) = (&self.rules, &mut self.line[depth]);
        let bars_classical = rules.flavor == Flavor::B
            && rules.width(Context(node.context)) > 1
            && node.has_pair_within(rules.cap, self.tables.words);
        let quorum = rules.quorum(bars_classical, node.realizations, node.movable);
        (node.quorum, node.unconsidered) = (quorum.unwrap_or(usize::MAX), node.live.len());
        (node.sought, node.tried) = (0, 0);
        Ok(meter.tick(node.live.len() / 4)?)
    }

    /// Searching the first children before the rest are looked up opens a fifth more states, in no less time.
    fn list(
        &mut self,
        depth: usize,
        sought: u32,
        children: &mut Children,
        meter: &Meter,
    ) -> Result<Unlisted, Halt> {
        let (rules, words, node) = (&self.rules, self.tables.words, &mut self.line[depth]);
        if node.sought != sought {
            (node.sought, node.unconsidered) = (sought, node.live.len());
        }
        let unlisted = self.vectors.run(
            #[inline(always)]
            |_| match words {
                2 if LANES <= 4 => joins(rules, 2, node, children),
                4 if LANES == 1 => joins(rules, 4, node, children),
                _ => joins(rules, words, node, children),
            },
        );
        meter.tick(if let Unlisted::About(_) = unlisted {
            BATCH
        } else {
            1
        })?;
        Ok(unlisted)
    }

    fn size(&self, key: &[u64]) -> u16 {
        self.vectors.run(
            #[inline(always)]
            |_| {
                let mut size = 0;
                for word in &key[2..] {
                    size += word.count_ones();
                }
                size as u16
            },
        )
    }
}
