//! `rei-checker reproduce`.

use std::path::PathBuf;
use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_support::terminal::log;
use rei_checker_toolset::cli::block_on;
use rei_checker_toolset::cli::output::{EXIT_DIFFERS, EXIT_INCOMPLETE, Outcome, print_json};

use super::pace::Pace;
use crate::runs::{self, FinishedRun, Reproduction};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Exit codes: 0 the verdicts match, whatever the toolchain, 3 they differ or do not fit the manifest, \
4 some rows were cut off here or none could be compared, 1 failure, 64 usage error")]
pub(crate) struct Args {
    /// The folder that `batch` or `merge` wrote
    #[arg(value_name = "DIR")]
    run: PathBuf,
    #[command(flatten)]
    pace: Pace,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let run = FinishedRun::open_unchecked(&args.run)?;
    let runner = args.pace.runner(options)?;
    let found = block_on(runs::reproduce(&runner, &run))??;
    print_json(&found)?;
    log(in_words(&found));
    Ok(ExitCode::from(match found {
        _ if !found.differences.is_empty() || !found.manifest_matches => EXIT_DIFFERS,
        _ if !found.verdicts_match || !found.incomplete_rows.is_empty() => EXIT_INCOMPLETE,
        _ => 0,
    }))
}

fn in_words(found: &Reproduction) -> String {
    let compared = found.compared;
    let mut parts = vec![match found.differences.len() {
        0 if compared == 0 => "no row could be compared".into(),
        0 => format!("the verdicts match in {compared} of {compared} rows compared"),
        differing => format!("the verdicts differ in {differing} of {compared} rows compared"),
    }];
    parts.push(match found.toolchain_matches {
        true => "the toolchain matches".into(),
        false => "the toolchain differs".into(),
    });
    if let cut @ 1.. = found.skipped_rows.len() + found.incomplete_rows.len() {
        parts.push(format!("rows cut off, then or now: {cut}"));
    }
    if !found.manifest_matches {
        parts.push("results.jsonl is not what manifest.json describes".into());
    }
    parts.join("; ")
}
