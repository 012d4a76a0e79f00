//! Ways to write a superposition as a short key, and to list its children as keys.

pub(super) mod dense;
pub(super) mod lists;
pub(super) mod sparse;
pub(super) mod staircase;

use qcg_core::Meter;

use super::{rules::Context, table::KeyLayout};
use crate::{mex::Mex, oracle::Halt};

/// About how many children a space lists at a time, at most.
const BATCH: usize = 2048;

/// A superposition of classical positions that a plan has written as words.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    pub(super) words: &'a [u64],
    pub(super) context: Context,
}

/// A bound on the length of a state's longest line, and so on its nimber. The largest stands for
/// no bound.
pub(super) type Height = u8;

/// The children of a state that have been listed so far.
#[derive(Debug, Default)]
pub(super) struct Children {
    /// Keys to look up or search, end to end.
    pub(super) keys: Vec<u64>,
    /// One for each key.
    pub(super) heights: Vec<Height>,
    /// The values that some child is known to have, whether or not it has a key here.
    pub(super) known: Mex,
}

/// The children that a space has not listed yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unlisted {
    Nothing,
    /// Only children that cannot have the value sought.
    Unwanted,
    /// Some that may have it, and that are worth looking up before any child is searched.
    Cheap,
    /// Some that may have it, and that can wait: about this many, or more.
    About(usize),
}

/// A game on keys. Two states with one key must have the same value in every mode.
///
/// Each thread has its own space, which holds the states that are open on that thread's line, one
/// at each depth. A call handles many children, so it costs nothing that the search reaches a space
/// through `dyn`, and the search is compiled only once.
pub(super) trait Space {
    fn layout(&self) -> KeyLayout {
        KeyLayout::Counted
    }

    /// About the memory that a copy for another thread takes.
    fn copy_bytes(&self) -> usize {
        0
    }

    /// The key of `state`, whose words are in the space's own terms.
    fn encode(&mut self, state: State<'_>, meter: &Meter) -> Result<Vec<u64>, Halt>;

    /// The key that `state` has deep in a search, where a space may do without its symmetries.
    fn encode_deep(&mut self, state: State<'_>, meter: &Meter) -> Result<Vec<u64>, Halt> {
        self.encode(state, meter)
    }

    /// Appends the realizations of a state that has `key`, and returns its context. Over an automaton
    /// they are its nodes, and otherwise words that [`encode`](Self::encode) takes.
    fn decode(&self, key: &[u64], words: &mut Vec<u64>) -> Context;

    /// Gets ready to list the children of `key`, in place of the state that was open at `depth`.
    fn open(&mut self, depth: usize, key: &[u64], meter: &Meter) -> Result<(), Halt>;

    /// Adds some more children of the state at `depth`, in a search for one with the value
    /// `sought`. Repeats are harmless. It is not called again after [`Unlisted::Nothing`].
    fn list(
        &mut self,
        depth: usize,
        sought: u32,
        children: &mut Children,
        meter: &Meter,
    ) -> Result<Unlisted, Halt>;

    /// How well the mover of `state` seems to stand.
    fn prospect(&mut self, _state: State<'_>) -> u32 {
        0
    }

    /// How large a state is, for choosing among the children listed. Ties keep their order.
    fn size(&self, _key: &[u64]) -> u16 {
        0
    }
}

/// The node at `depth` of a space's line.
fn node_at<N: Default>(line: &mut Vec<N>, depth: usize) -> &mut N {
    if line.len() <= depth {
        line.resize_with(depth + 1, N::default);
    }
    &mut line[depth]
}
