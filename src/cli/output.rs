//! What commands print and how they end.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::error::with_causes;

/// The command could not do its job.
pub(super) const EXIT_FAILURE: u8 = 1;
/// The answer is UNDECIDED or UNDETERMINED. Nothing else exits with this.
pub(super) const EXIT_UNDECIDED: u8 = 2;
/// `check` answered REFUTED or REJECTED.
pub(super) const EXIT_NOT_VERIFIED: u8 = 3;
/// The same "no", from a command that compares verdicts with recorded ones.
pub(super) const EXIT_DIFFERS: u8 = 3;
/// A run is over, but the backstop or a worker's failure cut some of its rows off.
pub(super) const EXIT_INCOMPLETE: u8 = 4;
/// The command line is wrong (`EX_USAGE`).
pub(super) const EXIT_USAGE: u8 = 64;

/// How a command ends. An error goes to stderr with its causes, and the exit code is 1.
pub(super) type Outcome = Result<ExitCode, Failure>;
pub(super) type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Prints one line of JSON on stdout.
pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_text(&(serde_json::to_string(value)? + "\n"))
}

/// Prints text on stdout. A reader that has left is not an error.
pub(super) fn print_text(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::new(
            error.kind(),
            format!("cannot write to standard output: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Prints a line on stderr. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn log(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "rei-checker: {message}");
}

pub(super) fn exit_code(outcome: Outcome) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        log(format_args!("error: {}", with_causes(&*error)));
        ExitCode::from(EXIT_FAILURE)
    })
}
