//! The MCP service, whatever carries its messages.

use rei_checker_core::Checker;
use rmcp::handler::server::router::tool::ToolRouter;
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, tool_handler};

use super::route::route;
use super::verbatim::{Verbatim, VerbatimTools};
use super::{Choice, SERVER_NAME, tools};

const INSTRUCTIONS: &str = "Checks mathematical claims with the Lean 4 kernel. Call verify on a \
    calculation or a step of reasoning before relying on it. VALID and INVALID are proved; \
    UNDECIDED is evidence neither way.";

/// The tools are fixed when the server is made: no call can add one.
pub(super) struct Server {
    checker: Checker,
    tools: ToolRouter<Checker>,
    pub(super) verbatim_tools: VerbatimTools,
}

impl Server {
    pub(super) fn new(checker: Checker, choice: &Choice) -> Self {
        let mut tools = tools::always_served(&checker);
        tools.extend(choice.tools(&checker));
        Self {
            verbatim_tools: VerbatimTools::among(&tools),
            tools: (tools.into_iter().map(route)).fold(ToolRouter::new(), ToolRouter::with_route),
            checker,
        }
    }

    /// rmcp only signals a cancellation. Dropping the call's future is what stops its worker.
    async fn dispatch(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if !self.tools.has_route(&request.name) {
            return Err(self.unknown_tool(&request.name));
        }
        let cancellation = context.ct.clone();
        let call = self
            .tools
            .call(ToolCallContext::new(&self.checker, request, context));
        // A client that cancelled gets no reply at all, so this text is seen only at shutdown.
        let stopped = || ErrorData::internal_error("the server is shutting down", None);
        let finished = cancellation.run_until_cancelled(call).await;
        finished.unwrap_or_else(|| Err(stopped()))
    }

    fn unknown_tool(&self, name: &str) -> ErrorData {
        let tools = self.tools.list_all();
        let names: Vec<&str> = tools.iter().map(|tool| &*tool.name).collect();
        let message = format!("unknown tool `{name:.64}`; there are: {}", names.join(", "));
        ErrorData::invalid_params(message, None)
    }
}

#[tool_handler(router = self.tools)]
impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(SERVER_NAME, env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if let Some(arguments) = context.extensions.get::<Verbatim>().cloned() {
            return match self.dispatch(request, context).await {
                Ok(CallToolResponse::Complete(result)) if result.is_error != Some(true) => {
                    Ok(result.into())
                }
                failure => arguments.check_syntax().and(failure),
            };
        }
        self.dispatch(request, context).await
    }
}
