//! Why a call has no result, and why a program has no score.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use super::actions::MAX_PROGRAM_BYTES;
use super::problems::MAX_DIMENSION;
use super::python::{MAX_ANSWER_BYTES, MAX_PRINTED_BYTES, MEMORY_BYTES, PYTHON_VARIABLE};
use super::store::StoreError;

/// A failure that is not the program's.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the dimension must be from 1 to {MAX_DIMENSION}, but is {0}")]
    Dimension(usize),
    #[error("only cap_set has a dimension")]
    NoDimension,
    #[error("`program_src` is needed to evaluate or register a program")]
    NoProgram,
    #[error("the program is longer than {MAX_PROGRAM_BYTES} bytes")]
    ProgramTooLong,
    #[error("the timeout must be more than 0 seconds, but is {0}")]
    Timeout(f64),
    #[error("programs run only in the full sandbox, but {0}")]
    NoSandbox(String),
    #[error(
        "there is no usable Python ({0}); install Python 3, or set {PYTHON_VARIABLE} to its path"
    )]
    NoPython(String),
    #[error(
        "{} did not start in the sandbox ({cause}); set {PYTHON_VARIABLE} to another Python",
        .python.display()
    )]
    NotStarted { python: PathBuf, cause: String },
    #[error(
        "the data folder is inside {}, which programs may read; set XDG_DATA_HOME to move it",
        .0.display()
    )]
    StoreExposed(PathBuf),
    #[error("other programs are running, and no turn came within {} s; try again", .0.as_secs())]
    Busy(Duration),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot run Python")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
}

/// What the program did wrong.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Raised(String),
    #[error("{0}")]
    Invalid(String),
    #[error("the program did not finish within {} s", .0.as_secs_f64())]
    Timeout(Duration),
    #[error("the program ran out of memory (it may use {} MiB)", MEMORY_BYTES >> 20)]
    OutOfMemory,
    #[error("the program printed more than {} MiB", MAX_PRINTED_BYTES >> 20)]
    PrintedTooMuch,
    #[error("the program's answer is longer than {} MiB", MAX_ANSWER_BYTES >> 20)]
    AnswerTooLong,
    #[error("the program wrote to the pipe that carries its answers")]
    Garbled,
    #[error(
        "the program ended before it had answered{}",
        .0.map(|status| format!(" ({status})")).unwrap_or_default()
    )]
    Ended(Option<ExitStatus>),
    #[error(
        "the program passed the practice streams, but {0} on a scored one; the details are \
         withheld, as they could reveal its items"
    )]
    Withheld(&'static str),
}

impl Fault {
    /// The same without any text or number that the program chose.
    pub(super) fn withheld(self) -> Self {
        match self {
            Self::Raised(_) => Self::Withheld("raised an exception"),
            Self::Invalid(_) => Self::Withheld("gave an invalid answer"),
            Self::Ended(_) => Self::Withheld("ended without an answer"),
            Self::Timeout(_)
            | Self::OutOfMemory
            | Self::PrintedTooMuch
            | Self::AnswerTooLong
            | Self::Garbled
            | Self::Withheld(_) => self,
        }
    }
}
