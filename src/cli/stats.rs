//! `rei-checker stats`.

use std::process::ExitCode;

use super::Globals;
use super::output::{Outcome, log, print_json};
use crate::{Ledger, StatsQuery};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Also count rows by their d_fumt8 value
    #[arg(long)]
    d_fumt8: bool,
    /// Count rows at or after this RFC 3339 time, or from the start of this date (UTC)
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<String>,
    /// Count rows at or before this RFC 3339 time, or to the end of this date (UTC)
    #[arg(long, value_name = "TIME", value_parser = time)]
    until: Option<String>,
}

/// Checked while parsing, so that a bad time is a usage error.
fn time(text: &str) -> Result<String, &'static str> {
    match StatsQuery::new().since(text) {
        Ok(_) => Ok(text.to_owned()),
        Err(_) => Err(
            "expected a date (2026-08-22) or an RFC 3339 time with its offset (2026-08-22T10:15:30Z)",
        ),
    }
}

pub(super) fn run(args: Args, globals: &Globals) -> Outcome {
    let query =
        StatsQuery::from_options(args.since.as_deref(), args.until.as_deref(), args.d_fumt8)?;
    let ledger = Ledger::locate(globals.ledger.clone())?;
    let stats = ledger.stats(&query)?;
    let path = ledger.path().display();
    if let Some(skipped) = &stats.skipped {
        log(format_args!("{path}: {skipped}"));
    } else if !ledger.path().exists() {
        log(format_args!("there is no ledger at {path} yet"));
    }
    print_json(&stats)?;
    Ok(ExitCode::SUCCESS)
}
