//! Canonical forms of short partizan games.
