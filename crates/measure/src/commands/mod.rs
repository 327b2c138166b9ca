//! The commands that make many calls.

mod batch;
mod instruments;
mod merge;
mod pace;
mod remarks;
mod report;
mod reproduce;
mod sheet;

use rei_checker_core::Options;
use rei_checker_toolset::cli::output::Outcome;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Run a file of claims, proofs or answers into a folder that others can reproduce
    Batch(Box<batch::Args>),
    /// Run such a folder again, and compare the verdicts
    Reproduce(reproduce::Args),
    /// Join the shards of a batch into one run
    Merge(merge::Args),
    /// Measure a system's answers, or this checker's, against the kernel
    #[command(subcommand, name = "harness")]
    Instrument(instruments::Command),
}

pub(super) fn run(command: Command, options: &Options) -> Outcome {
    match command {
        Command::Batch(args) => batch::run(*args, options),
        Command::Reproduce(args) => reproduce::run(&args, options),
        Command::Merge(args) => merge::run(&args),
        Command::Instrument(command) => instruments::run(&command, options),
    }
}
