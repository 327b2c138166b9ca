//! `rei-checker numeric sequence`.

use std::ffi::OsString;
use std::process::ExitCode;

use rei_checker_toolset::cli::input::read_stdin;
use rei_checker_toolset::cli::output::{EXIT_FAILURE, Outcome, print_json};

use crate::sequences::{Query, Term, identify};

/// Enough for the longest query that is allowed.
const MAX_INPUT_BYTES: usize = 4 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rei-checker numeric sequence 1 2 5 14 42 132
  rei-checker numeric sequence -1, 2, -3, 4, -5

Exit codes: 0 searched, 1 failure or no copy of the OEIS, 64 usage error")]
pub(crate) struct Args {
    /// Consecutive integers, separated by spaces or commas; `-` reads them from stdin
    #[arg(required = true, allow_negative_numbers = true)]
    terms: Vec<String>,
    /// How many matches to print, from 1 to 50 [default: 5]
    #[arg(long, value_name = "N")]
    max_results: Option<usize>,
}

/// clap takes `-1` for a number, but `-1,` for a flag. With a space before it, it is a value.
pub(crate) fn shield_negative_terms(arguments: &mut [OsString]) {
    let command = arguments
        .windows(2)
        .position(|words| words == ["numeric", "sequence"]);
    for argument in arguments.iter_mut().skip(command.unwrap_or(usize::MAX)) {
        if let [b'-', b'0'..=b'9', ..] = argument.as_encoded_bytes() {
            *argument = format!(" {}", argument.display()).into();
        }
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let text = match args.terms.join(" ") {
        dash if dash == "-" => read_stdin(MAX_INPUT_BYTES)?,
        text => text,
    };
    if text.len() > MAX_INPUT_BYTES {
        return Err(format!("the terms are longer than {MAX_INPUT_BYTES} bytes").into());
    }
    let found = identify(&Query::new(Term::all_from_text(&text)?, args.max_results)?)?;
    print_json(&found)?;
    Ok(ExitCode::from(if found.available {
        0
    } else {
        EXIT_FAILURE
    }))
}
