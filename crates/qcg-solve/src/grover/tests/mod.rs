//! Every test is seeded. Statistical ones allow about five standard deviations.

mod algorithms;
mod circuit;
mod rulesets;
mod search;
