//! `rei-checker search`.

pub(super) mod data;
mod existing;
mod formal;

use rei_checker_core::{Checker, Options};
use rei_checker_toolset::cli::checker_with;
use rei_checker_toolset::cli::input::{InputError, read_stdin};
use rei_checker_toolset::cli::output::Outcome;

use crate::findings::Finding;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Find a known theorem, and see what it takes to apply it
    #[command(subcommand)]
    Search(Subcommand),
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Subcommand {
    /// Find statements in the corpora and the findings, or else in the Lean environment
    Existing(existing::SearchArgs),
    /// Find Lean declarations by name, constants, pattern or words
    Formal(formal::SearchArgs),
    /// List a theorem's preconditions and its conclusion
    Checklist(formal::Candidate),
    /// Pair those preconditions with what a problem states
    Scaffold(formal::ScaffoldArgs),
    /// Draw queries, fields and next steps from a problem
    Directive(existing::DirectiveArgs),
    /// Keep a statement for later searches
    #[command(
        after_help = "Exit codes: 0 stored, 3 refuted and refused, 1 failure, 64 usage error"
    )]
    AddFinding(Finding),
}

pub(super) fn run(Command::Search(command): Command, options: &Options) -> Outcome {
    match command {
        Subcommand::Existing(args) => existing::search(args, options),
        Subcommand::Formal(args) => formal::search(args, options),
        Subcommand::Checklist(candidate) => formal::checklist(candidate, options),
        Subcommand::Scaffold(args) => formal::scaffold(args, options),
        Subcommand::Directive(args) => existing::directive(args, options),
        Subcommand::AddFinding(finding) => existing::add_finding(finding, options),
    }
}

fn or_stdin(argument: String, limit: usize) -> Result<String, InputError> {
    match argument.as_str() {
        "-" => read_stdin(limit),
        _ => Ok(argument),
    }
}

fn checker(options: &Options) -> Result<Checker, rei_checker_core::Error> {
    checker_with(options.clone().short_lived())
}
