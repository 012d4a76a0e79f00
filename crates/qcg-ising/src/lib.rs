#![doc = include_str!("../README.md")]

mod annealing;
mod error;
mod exact;
mod model;
mod moments;
pub mod ocean;
mod parallel;
mod sampler;
mod samples;
mod schedule;
mod schrodinger;
pub mod tangled;

pub use annealing::{SimulatedAnnealing, SimulatedQuantumAnnealing};
pub use error::Error;
pub use exact::Exact;
pub use model::{Model, ModelError};
pub use moments::Moments;
pub use qcg_core::{Limit, Limits, Meter};
pub use sampler::Sampler;
pub use samples::{Estimate, Sample, SampleSet};
pub use schedule::{Schedule, ScheduleError};
pub use schrodinger::Schrodinger;
