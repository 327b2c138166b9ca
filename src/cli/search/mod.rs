//! `rei-checker search`.

mod existing;
mod formal;

use clap::Subcommand;
use rei_checker_core::Checker;

use super::input::{InputError, read_stdin};
use super::output::Outcome;
use super::{Globals, checker_with};
use crate::toolsets::search::findings::Finding;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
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

pub(super) fn run(command: Command, globals: &Globals) -> Outcome {
    match command {
        Command::Existing(args) => existing::search(args, globals),
        Command::Formal(args) => formal::search(args, globals),
        Command::Checklist(candidate) => formal::checklist(candidate, globals),
        Command::Scaffold(args) => formal::scaffold(args, globals),
        Command::Directive(args) => existing::directive(args, globals),
        Command::AddFinding(finding) => existing::add_finding(finding, globals),
    }
}

fn or_stdin(argument: String, limit: usize) -> Result<String, InputError> {
    match argument.as_str() {
        "-" => read_stdin(limit),
        _ => Ok(argument),
    }
}

fn checker(globals: &Globals) -> Result<Checker, rei_checker_core::Error> {
    checker_with(globals.options().short_lived())
}
