//! Writing results and messages. Files are written through a [`Destination`].
//!
//! Each result goes out in one unbuffered write. A run that is interrupted or killed therefore
//! keeps every line that it has answered, with no signal handler.

mod destination;
mod picture;
mod uses;

use std::{
    fmt,
    io::{self, IsTerminal, Write as _},
};

pub(crate) use destination::{Destination, format_named_by, open_locked, replace};
pub(crate) use picture::{PictureFile, PictureFormat};
pub(crate) use qcg::games::instance::text::brief;
use qcg::games::picture::escape;
pub(crate) use uses::{note_input, note_output};

use crate::error::{Error, Result};

/// `text` as one harmless line. Use it on whatever a user wrote before joining it to other lines.
pub(crate) fn escaped(text: impl fmt::Display) -> String {
    escape(&text, &[])
}

/// Writes `text`, which may have several lines, and a line end to standard output.
pub(crate) fn line(text: impl fmt::Display) -> Result<()> {
    put(escape(&text, &['\n']))
}

/// The same for boards in colour, whose names the renderer has already made printable.
pub(crate) fn coloured(text: impl fmt::Display) -> Result<()> {
    put(escape(&text, &['\n', '\u{1b}']))
}

/// The same for text in a format with its own quoting, such as CSV or SVG. It is escaped only on a
/// terminal.
pub(crate) fn document(text: impl fmt::Display) -> Result<()> {
    match io::stdout().is_terminal() {
        true => put(escape(&text, &['\n', '\t'])),
        // It may be too large to copy.
        false => {
            let mut out = io::BufWriter::new(io::stdout().lock());
            (writeln!(out, "{text}").and_then(|()| out.flush())).map_err(Error::Output)
        }
    }
}

fn put(mut text: String) -> Result<()> {
    text.push('\n');
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(Error::Output)
}

/// Writes `text` as one line to standard error, if anything is there to read it.
pub(crate) fn message(text: impl fmt::Display) {
    let _ = io::stderr().write_all((escaped(text) + "\n").as_bytes());
}

/// `1 edge`, or `2 edges`.
pub(crate) fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
