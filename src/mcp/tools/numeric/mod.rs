//! The `numeric` set.

mod arguments;
mod conjecture_relation;
mod identify_constant;
mod identify_sequence;
mod verify_numeric;

use rmcp::handler::server::router::tool::ToolRouter;

use crate::mcp::server::Server;

pub(super) fn router() -> ToolRouter<Server> {
    Server::verify_numeric_router()
        + Server::identify_constant_router()
        + Server::conjecture_relation_router()
        + Server::identify_sequence_router()
}
