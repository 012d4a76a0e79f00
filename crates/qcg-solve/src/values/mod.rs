//! Canonical forms of partizan positions.
