//! `rei-checker config`.

use std::process::ExitCode;

use super::Globals;
use super::output::{Outcome, log, print_text};
use crate::mcp::{Client, Launch, Toolsets};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The client whose format to print
    client: Client,
    #[command(flatten)]
    toolsets: Toolsets,
}

pub(super) fn run(args: Args, globals: &Globals) -> Outcome {
    let launch = Launch::of_this_program(&globals.options(), &args.toolsets)?;
    print_text(&args.client.entry(&launch)?)?;
    log(args.client.where_it_goes());
    Ok(ExitCode::SUCCESS)
}
