//! Facts about numbers that can be checked again, or nothing. No kernel is in this path.

mod agreement;
mod ball;
mod commands;
mod conjecture;
mod deadline;
mod decimal;
mod error;
mod expression;
mod identify;
mod polynomial;
mod real;
mod search;
mod sequences;
mod spelling;
mod tools;
mod typography;
mod verify;

use std::ffi::OsString;

use rei_checker_toolset::Toolset;
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::data::DataSets;
use rei_checker_toolset::mcp::Tools;

use conjecture::{Conjectures, Inquiry};
use deadline::deadline_after;
use decimal::Decimal;
use identify::{Identification, identify};
use verify::{Agreement, NumericCheck, NumericClaim};

/// The `numeric` set and command, and their copy of the OEIS.
pub struct Numeric;

impl Toolset for Numeric {
    fn commands(&self) -> Commands {
        Commands::new(commands::run)
    }

    fn tools(&self) -> Option<Tools> {
        Some(tools::set())
    }

    fn data_sets(&self) -> Option<DataSets> {
        Some(commands::data::sets())
    }

    fn shield(&self, arguments: &mut [OsString]) {
        commands::sequence::shield_negative_terms(arguments);
    }
}
