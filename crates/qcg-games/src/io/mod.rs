//! Reading graphs, formulas and boards from files.
//!
//! Each reader takes the bytes of a file, in UTF-8, UTF-16 or Windows-1252 and with any line ends.
//! Its time and memory are linear in the size of the text and of what the text describes. The
//! `_within` forms also stop at the limits of a [`Meter`](qcg_core::Meter).

mod error;
mod formula;
mod text;

pub use error::{ReadError, Warning};
pub use formula::{Alternating, FormulaFile, MAX_LITERALS, MAX_VARIABLES, Quantifier};
