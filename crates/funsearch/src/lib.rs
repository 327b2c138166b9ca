//! Scores an agent's Python programs, and keeps the best of each behaviour.
//!
//! The program only answers questions, from inside the sandbox. Its answers are checked and
//! scored here, where it cannot reach.

mod actions;
mod archive;
mod commands;
mod error;
mod problems;
mod python;
mod report;
mod store;
mod tools;

use rei_checker_toolset::Toolset;
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::mcp::Tools;

use actions::{Attempt, MAX_PROGRAM_BYTES, evaluate, register, status};
use problems::{Problem, ProblemId};
use report::{Action, Report};

/// The `funsearch` set and command.
pub struct FunSearch;

impl Toolset for FunSearch {
    fn commands(&self) -> Commands {
        Commands::new(commands::run)
    }

    fn tools(&self) -> Option<Tools> {
        Some(tools::set())
    }
}
