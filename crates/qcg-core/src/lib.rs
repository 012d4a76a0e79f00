#![doc = include_str!("../README.md")]

mod compose;
mod decider;
mod erased;
mod error;
mod forward;
pub mod hints;
mod lift;
mod limits;
mod memory;
mod outcome;
pub mod proof;
mod refusal;
mod ruleset;
#[cfg(feature = "serde")]
mod serial;
mod sum_view;
mod threads;
mod tracker;
pub mod value;

pub use compose::{
    Filtered, FnRuleset, LabelledBy, Misere, MixedConventions, Relabelled, Sum, SumOf, Summand,
    Swapped,
};
pub use decider::Decider;
pub use erased::{AnyMove, AnyPosition, AnyRuleset};
pub use error::SolveError;
pub use lift::{
    Budget, Flavor, LiftError, LiftRules, LiftView, LiftVisitor, ParseFlavorError, Quantum,
    QuantumMove, Superposition,
};
pub use limits::{Limit, Limits, Meter, Stats};
pub use outcome::{Nimber, Outcome, ParseOutcomeError, Player};
pub use refusal::{PlayError, Refusal};
pub use ruleset::{Impartial, Kind, Partizan, Ruleset, RulesetExt};
pub use sum_view::{SumPart, SumVisitor};
pub use tracker::Tracker;
