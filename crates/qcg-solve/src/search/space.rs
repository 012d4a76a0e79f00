//! Ways to write a superposition as a short key, and to list its children as keys.

use qcg_core::Meter;

use super::{permits::Context, run::OwnSearch, table::KeyLayout};
use crate::question::{Halt, mex::Mex};

/// About how many children a space lists at a time, at most.
pub(crate) const BATCH: usize = 2048;

/// A superposition of classical positions that a plan has written as words.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub(crate) words: &'a [u64],
    pub(crate) context: Context,
}

/// A bound on the length of a state's longest line, and so on its nimber. The largest stands for
/// no bound.
pub(crate) type Height = u8;

/// The children of a state that have been listed so far.
#[derive(Debug, Default)]
pub(crate) struct Children {
    /// Keys to look up or search, end to end.
    pub(crate) keys: Vec<u64>,
    /// One for each key.
    pub(crate) heights: Vec<Height>,
    /// The values that some child is known to have, whether or not it has a key here.
    pub(crate) known: Mex,
}

/// The children that a space has not listed yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unlisted {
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
pub(crate) trait Space {
    fn layout(&self) -> KeyLayout {
        KeyLayout::Counted
    }

    /// About the memory that a copy for another thread takes.
    fn copy_bytes(&self) -> usize {
        0
    }

    /// The key of `state`, whose words are in the space's own terms.
    fn encode(&mut self, state: State<'_>, meter: &Meter) -> Result<Vec<u64>, Halt>;

    /// The key that `state` has deep in a search, if the space does without its symmetries there.
    fn deep_key(&mut self, _state: State<'_>, _meter: &Meter) -> Result<Option<Vec<u64>>, Halt> {
        Ok(None)
    }

    /// Whether nearly every child has been met before. Finding a child's nimber then costs little more
    /// than a single trial, and saves opening it again for the next.
    fn is_dense(&self) -> bool {
        false
    }

    /// Appends the realizations of a state that has `key`, and returns its context. Over an automaton
    /// they are its nodes, and otherwise words that [`encode`](Self::encode) takes.
    fn decode(&self, key: &[u64], words: &mut Vec<u64>) -> Context;

    /// The search that it makes itself, if it does. It is then never asked to list children.
    fn own_search(&mut self) -> Option<&mut dyn OwnSearch> {
        None
    }

    /// Says how many moves from the start the state at depth 0 lies.
    fn begin_at(&mut self, _depth: usize) {}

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
pub(crate) fn node_at<N: Default>(line: &mut Vec<N>, depth: usize) -> &mut N {
    if line.len() <= depth {
        line.resize_with(depth + 1, N::default);
    }
    &mut line[depth]
}
