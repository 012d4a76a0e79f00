//! Subtraction games given by a matrix.
