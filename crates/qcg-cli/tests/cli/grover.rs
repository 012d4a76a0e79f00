//! `qcg grover`.
