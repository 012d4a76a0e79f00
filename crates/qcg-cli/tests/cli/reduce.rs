//! `qcg reduce`.
