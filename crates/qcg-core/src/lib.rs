#![doc = include_str!("../README.md")]

mod decider;
pub mod hints;
mod lift;
mod limits;
mod memory;
mod misere;
mod outcome;
mod refusal;
mod ruleset;
#[cfg(feature = "serde")]
mod serial;
mod sum;
pub mod value;

pub use decider::{Decider, SolveError};
pub use lift::{
    Budget, Flavor, LiftError, LiftRules, LiftView, LiftVisitor, ParseFlavorError, Quantum,
    QuantumMove, Superposition,
};
pub use limits::{Limit, Limits, Meter, Stats};
pub use misere::Misere;
pub use outcome::{Nimber, Outcome, ParseOutcomeError, Player};
pub use refusal::{PlayError, Refusal};
pub use ruleset::{Impartial, Kind, Partizan, Ruleset, RulesetExt};
pub use sum::{MixedConventions, Sum, Summand};
