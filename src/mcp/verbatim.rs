//! Hands a tool its arguments as the client wrote them.
//!
//! rmcp reads arguments into a tree, several times over, and rounds integers past 64 bits. A tool
//! that takes many rows of exact numbers can afford neither, so each transport lifts its arguments
//! out of the message before rmcp sees it.

use std::sync::Arc;

use axum::http::request::Parts;
use rei_checker_support::json::Scanner;
use rei_checker_toolset::mcp::{Handler, McpTool};
use rmcp::ErrorData;
use rmcp::model::{Extensions, JsonObject};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// The names of the tools that take their arguments verbatim.
#[derive(Clone)]
pub(super) struct VerbatimTools(Vec<&'static str>);

impl VerbatimTools {
    pub(super) fn among(tools: &[McpTool]) -> Self {
        let verbatim = |tool: &&McpTool| matches!(tool.handler, Handler::Verbatim(_));
        let names = tools.iter().filter(verbatim).map(|tool| tool.name);
        Self(names.collect())
    }

    /// The message with `{}` for its arguments, and those, if it calls such a tool.
    pub(super) fn lift(&self, message: &str) -> Option<(String, Verbatim)> {
        if self.0.is_empty() {
            return None;
        }
        let mut scanner = Scanner { rest: message };
        scanner.enter("params")?;
        scanner.enter("arguments")?;
        let before = scanner.read_since(message);
        let arguments = scanner.braced()?;
        let emptied = [before, "{}", scanner.rest].concat();
        let Message { method, params } = serde_json::from_str(&emptied).ok()?;
        let is_wanted = method == "tools/call" && self.0.contains(&&*params.name);
        is_wanted.then(|| (emptied, Verbatim(arguments.into())))
    }
}

#[derive(Deserialize)]
struct Message {
    method: String,
    params: Call,
}

#[derive(Deserialize)]
struct Call {
    name: String,
    /// Named so that a call with two is refused: rmcp could take the other one.
    #[serde(rename = "arguments")]
    _arguments: IgnoredAny,
}

/// What should be a JSON object's text: see [`Verbatim::check_syntax`].
#[derive(Clone)]
pub(super) struct Verbatim(pub(super) Arc<str>);

impl Verbatim {
    /// Lifting leaves this to the tool, which cannot tell a faulty message from faulty arguments.
    pub(super) fn check_syntax(&self) -> Result<(), ErrorData> {
        let cause = |error| format!("the message is not JSON: {error} of its arguments");
        let read = serde_json::from_str::<IgnoredAny>(&self.0).map(drop);
        read.map_err(|error| ErrorData::parse_error(cause(error), None))
    }

    /// What was lifted from this request, or else what rmcp read. Over HTTP, rmcp passes on the
    /// request's head and nothing else.
    pub(super) fn of(extensions: &Extensions, read: JsonObject) -> Self {
        let over_http = || extensions.get::<Parts>()?.extensions.get();
        let lifted = extensions.get::<Self>().or_else(over_http).cloned();
        lifted.unwrap_or_else(|| Self(serde_json::Value::Object(read).to_string().into()))
    }
}
