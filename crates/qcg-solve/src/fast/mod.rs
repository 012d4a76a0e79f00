//! The fast engine. `docs/architecture.md` draws it, and says why it is sound.
//!
//! ```text
//! Plans ── plan ────── writes each classical position as one word, or declines it
//!           │
//!         Search ───── owns a Searcher, which runs one Worker on each thread
//!           │
//!         Worker ───── a stack of Frames, each narrowing the Candidates of one state
//!          │   │
//!          │  Table ── the Candidates of every key so far, shared by the threads
//!          │
//!      dyn Space ───── makes a superposition of words into a key, and lists its children
//!          ├─ Staircase
//!          ├─ Dense
//!          └─ Sparse<U: Universe> ── reads the moves of one word
//!                        └─ Masks, Claims, Compiled, or Lazy over a dyn NumberedGame
//! ```
//!
//! Only the plans and the explorer behind `NumberedGame` know the ruleset's types, so all the rest
//! is compiled once. To represent a new family of games, write a `Universe`, or a `Space` if lists
//! of words do not suit it, and a plan that recognises the family.
//!
//! Nothing here borrows the game or the meter, so all of it can be kept between questions.

mod automaton;
mod candidates;
mod chart;
mod explorer;
mod forms;
mod frame;
mod intake;
mod kernel;
mod outlook;
mod plan;
mod rules;
mod search;
mod space;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod universe;
mod worker;

pub use self::kernel::Kernel;
pub(crate) use self::{
    forms::{FormFinder, Forms},
    kernel::Vectors,
    plan::{Ask, Plans, Request, Section},
    table::WhenFull,
    tuning::Tuning,
};
