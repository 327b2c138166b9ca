//! Reads an Oracle project, and evaluates its measures over JSON evidence. It writes nothing and
//! runs none of the project's code. Names on the wire are Oracle's, and so Spanish.

mod algebra;
mod commands;
mod data;
mod error;
mod flags;
mod language;
mod mutants;
mod project;
mod requests;
mod tasks;
mod tools;

use std::time::Duration;

use rei_checker_support::deadline::Deadline;
use rei_checker_toolset::Toolset;
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::mcp::Tools;

use data::Evidence;
use error::{Code, Error};
use project::{Folder, Project};

/// Clients give up on a call after about 60 s.
const TIMEOUT: Duration = Duration::from_secs(50);

pub(crate) fn deadline() -> Deadline {
    Deadline::after(TIMEOUT)
}

/// The `oracle` set and command.
pub struct Oracle;

impl Toolset for Oracle {
    fn commands(&self) -> Commands {
        Commands::new(commands::run)
    }

    fn tools(&self) -> Option<Tools> {
        Some(tools::set())
    }
}
