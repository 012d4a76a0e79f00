//! `qcg tangled`.
