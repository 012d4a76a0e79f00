//! Ising models, samplers and the adjudicators of Tangled.
