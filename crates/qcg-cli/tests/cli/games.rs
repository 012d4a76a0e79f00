//! The games of the paper.
