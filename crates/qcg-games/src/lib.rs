#![doc = include_str!("../README.md")]
// The helpers of the built-in families are unused without them.
#![cfg_attr(not(feature = "json"), allow(dead_code))]

// First, because the games use its macros.
#[cfg(feature = "serde")]
#[macro_use]
mod stored;

mod pieces;
mod set;

#[cfg(feature = "instance")]
pub mod instance;
pub mod io;
pub mod layout;
pub mod picture;
pub mod placement;
#[cfg(feature = "proptest")]
pub mod strategies;
pub mod tangled;

pub use petgraph;

pub use pieces::{
    board::Board,
    cnf::{Cnf, FormulaError, MAX_CLAUSES, MAX_VARIABLES},
    graph::{GraphError, GraphInput, MAX_VERTICES},
    grid::{BoardError, Cell, MAX_CELLS},
    heaps::{HeapError, Heaps, Take},
};
pub use placement::PlacementGame;
pub use set::SmallSet;
#[cfg(feature = "serde")]
pub use stored::{CheckPosition, ForeignPosition};
pub use tangled::Tangled;

/// Declares each game's folder, re-exports the names given, and registers the game.
///
/// `cargo fmt` does not follow a macro to a module, so `scripts/format.sh` names these folders.
macro_rules! games {
    ($($folder:ident: $($name:ident),+;)*) => {
        $(
            pub mod $folder;
            pub use $folder::{$($name),+};
        )*

        #[cfg(feature = "json")]
        impl instance::Registry {
            /// The registry of this crate's games. Tangled ends in a score, and is not among them.
            pub fn built_in() -> Self {
                Self::new()$(.with($folder::instance::family()))*
            }
        }
    };
}

// The built-in games, in the order in which they are listed to users.
games! {
    nim: Nim;
    boolean_nim: BooleanNim;
    trilean_nim: TrileanNim;
    subtraction: Subtraction;
    subtraction_matrix: SubtractionMatrix;
    octal: Octal;
    wythoff: Wythoff;
    chomp: Chomp;
    domineering: Domineering, Domino;
    cram: Cram;
    clobber: Clobber;
    nogo: NoGo;
    amazons: Amazons;
    konane: Konane;
    hex: Hex;
    node_kayles: NodeKayles;
    bigraph_node_kayles: BigraphNodeKayles;
    snort: Snort;
    col: Col;
    geography: Geography;
    maxcut: MaxCut;
    hackenbush: Hackenbush;
    atropos: Atropos;
    brussels_sprouts: BrusselsSprouts;
    avoid_true: AvoidTrue;
    qbf: Qbf;
    quantum_level: QuantumLevel;
    explicit: Explicit;
}
