//! The tools that every server has.

mod stats;
mod verify;

use rei_checker_core::Checker;
use rei_checker_toolset::mcp::McpTool;

pub(super) fn always_served(checker: &Checker) -> Vec<McpTool> {
    vec![verify::tool(checker), stats::tool()]
}
