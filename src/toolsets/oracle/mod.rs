//! Reads an Oracle project, and evaluates its measures over JSON evidence. It writes nothing and
//! runs none of the project's code. Names on the wire are Oracle's, and so Spanish.

mod algebra;
mod data;
mod error;
mod language;
mod mutants;
mod project;
pub(crate) mod tasks;
pub(crate) mod tools;

use std::time::Duration;

use rei_checker_support::deadline::Deadline;

pub(crate) use data::Evidence;
pub(crate) use error::{Code, Error};
pub(crate) use project::{Folder, Project};

/// Clients give up on a call after about 60 s.
const TIMEOUT: Duration = Duration::from_secs(50);

pub(crate) fn deadline() -> Deadline {
    Deadline::after(TIMEOUT)
}
