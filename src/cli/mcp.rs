//! `rei-checker mcp`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use super::output::{Outcome, log};
use super::{Globals, block_on};
use crate::mcp::{Toolsets, serve_stdio};

pub(super) fn run(toolsets: Toolsets, globals: &Globals) -> Outcome {
    let checker = globals.checker()?;
    if io::stdin().is_terminal() {
        log("waiting for an MCP client on standard input; `rei-checker config` sets one up");
    }
    block_on(serve_stdio(checker, toolsets))??;
    Ok(ExitCode::SUCCESS)
}
