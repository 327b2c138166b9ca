//! The `search` set.

use rmcp::handler::server::router::tool::ToolRouter;

use crate::mcp::server::Server;

pub(super) fn router() -> ToolRouter<Server> {
    ToolRouter::new()
}
