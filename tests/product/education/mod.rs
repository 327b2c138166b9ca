//! `locate_first_error`, `boundary_report` and `escalate`, on real Lean.

mod command;
mod escalation;
mod steps;

use crate::mcp::client::Server;
use crate::support::Scratch;

/// Step budgets decide the verdicts. The clock is kept out of it, however slow the machine is.
const PATIENT_MS: u64 = 45_000;

fn server(scratch: &Scratch) -> Server {
    let mut server = Server::spawn(scratch.command().args(["mcp", "--tools=education"]));
    server.initialize("2025-06-18");
    server
}
