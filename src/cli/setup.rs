//! `rei-checker setup`

use std::path::PathBuf;
use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_core::lean::harness;
use rei_checker_core::lean::setup::{self, Request};
use rei_checker_installer::Progress;
use rei_checker_support::terminal::log;
use rei_checker_toolset::cli::output::{Outcome, print_json};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Use the Lean in this folder (what `lean --print-prefix` prints), now and in later runs
    #[arg(long, value_name = "DIR")]
    lean: Option<PathBuf>,
    /// Look for Lean afresh, and rebuild from nothing
    #[arg(long)]
    force: bool,
    /// Also fetch the Mathlib that goes with this Lean, compiled, for --library
    #[arg(long, conflicts_with = "prebuilt")]
    mathlib: bool,
    /// For packagers: install this built harness beside the program
    #[arg(long, value_name = "DIR", requires = "lean", conflicts_with = "force")]
    prebuilt: Option<PathBuf>,
}

pub(super) fn run(args: Args, options: &Options) -> Outcome {
    let request = Request {
        lean: args.lean,
        force: args.force,
        library: match args.mathlib || args.prebuilt.is_some() {
            true => None,
            false => options.named_library()?,
        },
    };
    let installed = Progress::of(|report| match (&args.prebuilt, &request.lean) {
        (Some(built), Some(lean)) => setup::install_prebuilt(built, lean, report),
        _ if args.mathlib => setup::with_mathlib(&request, report),
        _ => setup::run(&request, report),
    })?;
    if harness::is_overridden() {
        log("warning: this harness is not used while REI_CHECKER_LEAN_BINARY is set");
    }
    if let Some(folder) = &installed.library {
        log(format!(
            "to use Mathlib, give each command --library {}",
            folder.display()
        ));
    }
    print_json(&installed)?;
    Ok(ExitCode::SUCCESS)
}
