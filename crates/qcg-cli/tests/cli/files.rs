//! Graphs, formulas and boards from files.
