//! Tangled.
