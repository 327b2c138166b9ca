//! What commands print and how they end.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io;
use std::panic::PanicHookInfo;
use std::process::ExitCode;

use clap::builder::StyledStr;
use clap::error::ContextValue;
use rei_checker_support::terminal;
use rei_checker_support::text::with_causes;
use serde::Serialize;

pub(super) use rei_checker_support::terminal::log;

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
const EXIT_USAGE: u8 = 64;

/// How a command ends. An error goes to stderr with its causes, and the exit code is 1.
pub(super) type Outcome = Result<ExitCode, Failure>;
pub(super) type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Prints one line of JSON on stdout.
pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_text(&(serde_json::to_string(value)? + "\n"))
}

/// Prints text on stdout. A reader that has left is not an error.
pub(super) fn print_text(text: &str) -> io::Result<()> {
    match terminal::print(text) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::new(
            error.kind(),
            format!("cannot write to standard output: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Prints clap's help, or its complaint.
pub(super) fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    // Only what it quotes can tell the user's line breaks and escape codes from clap's own.
    let values = error.context().filter_map(|(_, value)| match value {
        ContextValue::String(text) => Some(text.clone()),
        _ => None,
    });
    let cause = std::error::Error::source(error).map(ToString::to_string);
    let mut text = error.render().ansi().to_string();
    for quoted in cause.into_iter().chain(values) {
        text = text.replace(&quoted, &terminal::inline(&quoted));
    }
    terminal::log_lines(StyledStr::from(text).to_string().lines());
    // clap's own code for a usage error is 2, which here means UNDECIDED.
    ExitCode::from(EXIT_USAGE)
}

/// A panic's message may quote the input.
pub(super) fn report_panic(panic: &PanicHookInfo) {
    log(panic);
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        terminal::log_lines(backtrace.to_string().lines());
    }
}

pub(super) fn exit_code(outcome: Outcome) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        log(format_args!("error: {}", with_causes(&*error)));
        ExitCode::from(EXIT_FAILURE)
    })
}
