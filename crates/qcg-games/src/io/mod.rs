//! Reading graphs, formulas and boards from files.
