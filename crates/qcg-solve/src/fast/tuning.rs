//! When the fast engine changes method. No answer depends on these numbers, and the tests lower
//! them to reach every method on small games.

use std::time::Duration;

use super::{
    kernel::{Kernel, Vectors},
    table::WhenFull,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The most threads to use.
    pub(crate) threads: usize,
    pub(crate) vectors: Vectors,
    pub(crate) when_full: WhenFull,
    /// The time on the meter's clock from which a search pauses for a checkpoint.
    pub(crate) pause_at: Option<Duration>,
    /// A question gets other threads only once it has needed this many states.
    pub(crate) solo_states: u64,
    /// States searched before any symmetry is looked for or any automaton built.
    pub(crate) first_round: u64,
    /// A classical game with more moves than this is never listed whole.
    pub(crate) listed_moves: u64,
    /// The most nodes for which bitmaps beat lists.
    pub(crate) bitmap_nodes: usize,
    /// A game of flavour D with no longer line than this uses lists, however small it is.
    pub(crate) short_game: usize,
    /// A state that has been compared with this many values gets its own canonical form.
    pub(crate) most_facts: u16,
    /// Whether to use the spaces made for one family of games.
    pub(crate) special_spaces: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            threads: 1,
            vectors: Vectors::up_to(Kernel::Avx512),
            when_full: WhenFull::GiveUp,
            pause_at: None,
            solo_states: 512,
            first_round: 32,
            listed_moves: 1 << 25,
            bitmap_nodes: 1024,
            short_game: 8,
            most_facts: 16,
            special_spaces: true,
        }
    }
}
