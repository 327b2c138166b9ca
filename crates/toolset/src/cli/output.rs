//! What commands print and how they end.

use std::io;
use std::process::ExitCode;

use rei_checker_support::terminal;
use serde::Serialize;

/// The command could not do its job.
pub const EXIT_FAILURE: u8 = 1;
/// The answer is UNDECIDED or UNDETERMINED. Nothing else exits with this.
pub const EXIT_UNDECIDED: u8 = 2;
/// `check` answered REFUTED or REJECTED.
pub const EXIT_NOT_VERIFIED: u8 = 3;
/// The same "no", from a command that compares verdicts with recorded ones.
pub const EXIT_DIFFERS: u8 = 3;
/// A run is over, but the backstop or a worker's failure cut some of its rows off.
pub const EXIT_INCOMPLETE: u8 = 4;

/// How a command ends. An error goes to stderr with its causes, and the exit code is 1.
pub type Outcome = Result<ExitCode, Failure>;
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Prints one line of JSON on stdout.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_text(&(serde_json::to_string(value)? + "\n"))
}

/// Prints text on stdout. A reader that has left is not an error.
pub fn print_text(text: &str) -> io::Result<()> {
    match terminal::print(text) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::new(
            error.kind(),
            format!("cannot write to standard output: {error}"),
        )),
        _ => Ok(()),
    }
}
