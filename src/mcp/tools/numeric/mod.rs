//! The `numeric` set.

mod arguments;
mod verify_numeric;

use rmcp::handler::server::router::tool::ToolRouter;

use crate::mcp::server::Server;

pub(super) fn router() -> ToolRouter<Server> {
    Server::verify_numeric_router()
}
