//! Where a derivation goes wrong, and what to hand on when a claim stays undecided.
//!
//! The harness turns steps into claims and the checker decides them. Nothing here judges, and no
//! result holds a counterexample or a right value for a step.

mod derivation;
mod escalate;
mod reports;
mod survey;

use std::time::Duration;

use rei_checker_core::LedgerError;

pub(crate) use derivation::{Derivation, MAX_STEPS_BYTES};
pub(crate) use escalate::{Escalation, escalate};
pub(crate) use reports::{BoundaryReport, FirstError, boundary_report, locate_first_error};

/// With a worker's start-up, still under the 50 s that an MCP call may take.
const MAX_TIMEOUT: Duration = Duration::from_secs(45);

/// A result, and why the ledger lacks one of its rows, if it does.
pub(crate) struct Answered<T> {
    pub(crate) result: T,
    pub(crate) unrecorded: Option<LedgerError>,
}
