//! Hardness reductions between quantum combinatorial games, as checked code.
