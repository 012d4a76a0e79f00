//! Reading graphs, formulas and boards from files.
//!
//! | To read | Use |
//! |---|---|
//! | a graph in any [`GraphFormat`], or a name such as `grid:3x4` | [`GraphReader`] |
//! | DIMACS CNF and QDIMACS | [`FormulaFile`] |
//! | a board in ASCII | [`BoardFile`] |
//! | any other text | [`decode`] |
//! | a file in another encoding | [`decode_as`], and then its reader |
//!
//! Each reader takes the bytes of a file, with any line ends. They are UTF-8, or UTF-16 with a byte
//! order mark. A reader never guesses: a text that could mean two things is an error.
//! Its time and memory are linear in the size of the text and of what the text describes. The
//! `_within` forms also stop at the limits of a [`Meter`](qcg_core::Meter).

mod adjacency;
mod board;
mod choice;
mod columns;
mod decode;
mod dimacs;
mod dot;
mod dot_tokens;
mod edge_list;
mod error;
mod foreign;
mod formula;
mod graph;
mod graph6;
mod graphml;
mod konect;
mod matrix;
mod matrix_market;
mod metis;
mod named;
mod reader;
mod rows;
mod text;

#[cfg(feature = "instance")]
pub(crate) use board::Dialect;
pub use board::{BoardFile, Square};
pub use decode::{decode, decode_as, undecodable};
pub use encoding_rs::Encoding;
pub use error::{ReadError, Warning};
pub use formula::{Alternating, FormulaFile, Quantifier};
pub use graph::GraphFile;
pub use reader::{GraphFormat, GraphReader, ParseFormatError};
#[cfg(feature = "instance")]
pub(crate) use text::normal;
