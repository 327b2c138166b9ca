//! `rei-checker verify`.

use std::process::ExitCode;

use super::output::{EXIT_UNDECIDED, Outcome, print_json};
use super::{Globals, block_on};
use crate::{Claim, Verdict};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The claim
    claim: String,
}

pub(super) fn run(args: Args, globals: &Globals) -> Outcome {
    let checker = globals.checker()?;
    let verification = block_on(checker.verify(Claim::new(args.claim)))??;
    print_json(&verification)?;
    Ok(match verification.verdict {
        Verdict::Undecided => ExitCode::from(EXIT_UNDECIDED),
        Verdict::Valid | Verdict::Invalid => ExitCode::SUCCESS,
    })
}
