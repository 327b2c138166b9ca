//! `rei-checker merge`.

use std::path::PathBuf;

use rei_checker_toolset::cli::output::Outcome;

use super::report::report;
use super::sheet::Sheet;
use crate::runs::{self, FinishedRun};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  rei-checker merge shards/* --out run

Exit codes: 0 complete, 4 some rows were cut off, 1 failure, 64 usage error")]
pub(crate) struct Args {
    /// The folder of each shard, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    sheet: Sheet,
}

pub(super) fn run(args: &Args) -> Outcome {
    args.sheet.check_is_writable(&args.out)?;
    let manifest = runs::merge(&args.shards, &args.out)?;
    let run = FinishedRun::open_unchecked(&args.out)?;
    args.sheet.write(&run, None)?;
    report(&manifest, &run, Some(&args.out), args.sheet.path())
}
