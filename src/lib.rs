//! Decides mathematical claims, and checks proofs, with a real Lean 4 kernel.

#![warn(missing_docs)]

mod backend;
mod certificate;
mod checker;
mod cli;
mod diagnosis;
mod error;
mod instruments;
mod lean;
mod ledger;
mod limits;
mod mcp;
mod options;
mod proof;
mod runs;
mod toolsets;
mod verdict;

pub use checker::Checker;
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::Error;
pub use ledger::{Gap, Ledger, LedgerError, Skipped, Stats, StatsQuery, Tool};
pub use options::Options;
pub use proof::{Proof, ProofStatus, Ruling, Solution};
pub use verdict::{Claim, ReasonCode, Verdict, Verification};
