//! What a reader says about a file.

use std::fmt;

use qcg_core::Limit;

use super::GraphFormat;

/// Why a file could not be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text breaks the rules of its format, or could mean two things.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// The line at fault.
        line: usize,
        /// What is wrong, with the text at fault.
        cause: String,
    },
    /// The file is past one of the fixed limits of size or nesting.
    #[error("line {line}: too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The line that passed the limit.
        line: usize,
        /// What was counted, in the plural.
        what: &'static str,
        /// The most that a file may have.
        limit: usize,
    },
    /// The caller's limit on time or memory was reached.
    #[error(transparent)]
    Stopped(#[from] Limit),
    /// The text is good in two formats. Choose one of them.
    #[error("line {line}: this can be read in the format `{}` or `{}`; choose one, or save the graph as DOT or GraphML", formats[0], formats[1])]
    #[non_exhaustive]
    Ambiguous {
        /// The first line of the graph.
        line: usize,
        /// The two readings.
        formats: [GraphFormat; 2],
    },
}

impl ReadError {
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> ReadError {
        let cause = cause.to_string();
        ReadError::Malformed { line, cause }
    }

    pub(super) fn no_graph() -> ReadError {
        ReadError::at(1, "there is no graph in the file")
    }

    pub(super) fn expected(line: usize, wanted: &str, found: &str) -> ReadError {
        let found = Excerpt(found);
        ReadError::at(line, format_args!("expected {wanted}, found {found}"))
    }

    /// `count`, unless it is more than `limit`.
    pub(super) fn bound(
        line: usize,
        count: impl TryInto<usize>,
        what: &'static str,
        limit: usize,
    ) -> Result<usize, ReadError> {
        let within = count.try_into().ok().filter(|&count| count <= limit);
        within.ok_or(ReadError::TooLarge { line, what, limit })
    }

    /// The line at fault, if the fault is in the file.
    pub fn line(&self) -> Option<usize> {
        match *self {
            ReadError::Malformed { line, .. }
            | ReadError::TooLarge { line, .. }
            | ReadError::Ambiguous { line, .. } => Some(line),
            ReadError::Stopped(_) => None,
        }
    }
}

/// Something odd in a file that has one reading all the same, such as a header that counts too few
/// clauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: usize,
    cause: String,
}

impl Warning {
    pub(super) fn new(line: usize, cause: impl fmt::Display) -> Warning {
        let cause = cause.to_string();
        Warning { line, cause }
    }

    /// What a header's count of `what` deserves. Fewer than it `said` are an error, since the rest may
    /// be lost.
    pub(super) fn of_count(
        line: usize,
        what: &str,
        said: i128,
        found: i128,
    ) -> Result<Option<Warning>, ReadError> {
        let cause = format_args!("the header says {said} {what}, but there are {found}");
        if found < said {
            let advice = "if the file is not cut short, correct the header";
            return Err(ReadError::at(line, format_args!("{cause}; {advice}")));
        }
        Ok((found > said).then(|| Warning::new(line, cause)))
    }

    /// The line that it concerns, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is odd, and how it was read.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// A user's text in a message: quoted, escaped, and cut short if it is long.
pub(super) struct Excerpt<'t>(pub(super) &'t str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(40) {
            _ if self.0.is_empty() => f.write_str("nothing"),
            Some((end, _)) => write!(f, "{:?}…", &self.0[..end]),
            None => write!(f, "{:?}", self.0),
        }
    }
}
