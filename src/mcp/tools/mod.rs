//! One file for each tool. A set of tools is the sum of their routers.

mod stats;
mod verify;

use rmcp::handler::server::router::tool::ToolRouter;

use super::server::Server;

/// The tools that every server has.
pub(super) fn core() -> ToolRouter<Server> {
    Server::verify_router() + Server::stats_router()
}
