//! Decides mathematical claims with a real Lean 4 kernel.

mod checker;
mod cli;
mod diagnosis;
mod error;
mod lean;
mod ledger;
mod limits;
mod mcp;
mod sandbox;
mod verdict;

pub use checker::{Checker, Options};
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::Error;
pub use ledger::{Ledger, LedgerError, Skipped, Stats, StatsQuery};
pub use verdict::{Claim, ReasonCode, Verdict, Verification};
