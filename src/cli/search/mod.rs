//! `rei-checker search`.

use clap::Subcommand;

use super::Globals;
use super::output::Outcome;

#[derive(Debug, Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command, globals: &Globals) -> Outcome {
    match command {}
}
