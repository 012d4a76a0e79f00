#![doc = include_str!("../README.md")]

mod compose;
mod decider;
mod error;
mod lift;
mod lift_rules;
mod limits;
mod memory;
mod outcome;
pub mod proof;
mod refusal;
mod ruleset;
#[cfg(feature = "serde")]
mod serial;
mod superposition;
mod threads;
mod tracker;
pub mod value;
mod vectors;

pub use compose::{
    Filtered, FnRuleset, LabelledBy, Misere, MixedConventions, Relabelled, Sum, SumOf, Summand,
    Swapped,
};
pub use decider::Decider;
pub use error::SolveError;
pub use lift::Quantum;
pub use lift_rules::{Budget, Flavor, LiftError, LiftRules, ParseFlavorError};
pub use limits::{Limit, Limits, Meter, Stats};
pub use outcome::{Nimber, Outcome, ParseOutcomeError, Player};
pub use refusal::{PlayError, Refusal};
pub use ruleset::{
    AnyMove, AnyPosition, AnyRuleset, Impartial, Kind, Partizan, Ruleset, RulesetExt, hints,
    resolved,
};
pub use superposition::{QuantumMove, Superposition};
pub use vectors::Kernel;
#[doc(hidden)]
pub use {
    tracker::Tracker,
    vectors::{Vectors, prefetch},
};
