//! How the program ends: after a command, a faulty command line or a panic.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::PanicHookInfo;
use std::process::ExitCode;

use clap::builder::StyledStr;
use clap::error::ContextValue;
use rei_checker_support::terminal::{self, log};
use rei_checker_support::text::with_causes;
use rei_checker_toolset::cli::output::{EXIT_FAILURE, Outcome};

/// The command line is wrong (`EX_USAGE`).
const EXIT_USAGE: u8 = 64;

/// Prints clap's help, or its complaint and any hint.
pub(super) fn usage(error: &clap::Error, hint: Option<String>) -> ExitCode {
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
    hint.into_iter().for_each(log);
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
