//! Why a command or a line gave no answer, and the exit status that follows.

use std::{fmt, io, process::ExitCode};

use qcg::{FailureKind, Limit, core::SolveError, games::instance::InstanceError};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) enum Error {
    /// The input is at fault. The text is for the user.
    Input(String),
    /// A limit was reached, so the answer is unknown.
    Unknown { limit: Limit, states: u64 },
    /// Standard output could not be written.
    Output(io::Error),
}

impl Error {
    pub(crate) fn input(cause: impl fmt::Display) -> Error {
        Error::Input(cause.to_string())
    }

    /// Says where in the input the fault is.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        match self {
            Error::Input(cause) => Error::Input(format!("{place}: {cause}")),
            other => other,
        }
    }

    /// The same, if there is a place to name.
    pub(crate) fn at_any(self, place: Option<impl fmt::Display>) -> Error {
        place.into_iter().fold(self, Error::at)
    }

    /// Whether the reader of our output has gone, as `head` does.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Error::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Error::Unknown { .. } => Status::Unknown,
            Error::Input(_) | Error::Output(_) => Status::BadInput,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(cause) => f.write_str(cause),
            Error::Unknown { limit, .. } => limit.fmt(f),
            Error::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl From<qcg::Error> for Error {
    fn from(error: qcg::Error) -> Self {
        match error.limit() {
            Some(limit) => Error::Unknown {
                limit,
                states: error.states(),
            },
            None => Error::input(error),
        }
    }
}

impl From<InstanceError> for Error {
    fn from(error: InstanceError) -> Self {
        qcg::Error::from(error).into()
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        qcg::Error::from(limit).into()
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        qcg::Error::from(error).into()
    }
}

/// How a run ended. A run of many lines ends with the greatest of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done,
    Unknown,
    Differs,
    BadInput,
}

impl Status {
    /// How work with this result ended.
    pub(crate) fn of<T>(result: &Result<T>) -> Status {
        result.as_ref().map_or_else(Error::status, |_| Status::Done)
    }
}

impl From<FailureKind> for Status {
    fn from(kind: FailureKind) -> Self {
        match kind {
            FailureKind::Undecided => Status::Unknown,
            FailureKind::Differs => Status::Differs,
            _ => Status::BadInput,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        ExitCode::from(match status {
            Status::Done => 0,
            Status::Differs => 1,
            Status::BadInput => 2,
            Status::Unknown => 3,
        })
    }
}

/// How many lines ended in each way.
#[derive(Debug, Default)]
pub(crate) struct Tally([u64; 4]);

impl Tally {
    pub(crate) fn add(&mut self, status: Status) {
        self.0[status as usize] += 1;
    }

    pub(crate) fn count(&self, status: Status) -> u64 {
        self.0[status as usize]
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn status(&self) -> Status {
        let faults = [Status::BadInput, Status::Differs, Status::Unknown];
        let worst = faults.into_iter().find(|&fault| self.count(fault) > 0);
        worst.unwrap_or(Status::Done)
    }

    /// The status of a run that ended with `result`. A closed pipe is no fault of its own, and does
    /// not hide the faults found before it.
    pub(crate) fn finish(&self, result: Result<()>) -> Result<Status> {
        match result {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(self.status()),
        }
    }
}

/// The error for a `name` that is none of `known`, with the nearest if one is near.
pub(crate) fn unknown_name<'a>(
    kind: &'static str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    InstanceError::unknown_name(kind, name, known).into()
}
