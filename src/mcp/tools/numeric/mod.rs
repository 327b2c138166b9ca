//! The `numeric` set.

mod arguments;
mod identify_sequence;
mod verify_numeric;

use rmcp::handler::server::router::tool::ToolRouter;

use crate::mcp::server::Server;

pub(super) fn router() -> ToolRouter<Server> {
    Server::verify_numeric_router() + Server::identify_sequence_router()
}
