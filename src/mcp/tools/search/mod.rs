//! The `search` set.

mod applicability;
mod existing;
mod search_formal_math;

use rmcp::handler::server::router::tool::ToolRouter;

use crate::mcp::server::Server;

pub(super) fn router() -> ToolRouter<Server> {
    Server::existing_router() + Server::search_formal_math_router() + Server::applicability_router()
}
