//! Whether quantum moves matter in a position.
