//! `rei-checker search`.

mod formal;

use clap::Subcommand;

use super::Globals;
use super::output::Outcome;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Find Lean declarations by name, constants, pattern or words
    Formal(formal::SearchArgs),
    /// List a theorem's preconditions and its conclusion
    Checklist(formal::Candidate),
    /// Pair those preconditions with what a problem states
    Scaffold(formal::ScaffoldArgs),
}

pub(super) fn run(command: Command, globals: &Globals) -> Outcome {
    match command {
        Command::Formal(args) => formal::search(args, globals),
        Command::Checklist(candidate) => formal::checklist(candidate, globals),
        Command::Scaffold(args) => formal::scaffold(args, globals),
    }
}
