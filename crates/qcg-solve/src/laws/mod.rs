//! Checks the laws that the engines rely on.
