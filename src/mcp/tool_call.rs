//! What every tool does with its arguments, its result and its failures.

use rmcp::ErrorData;
use rmcp::handler::server::tool::IntoCallToolResult;
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, JsonObject};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::with_causes;

/// serde quotes an ill-typed value whole, and a model has to read the message.
const MAX_FAILURE_CHARS: usize = 1000;

pub(super) type ToolResult = Result<CallToolResult, Failure>;

/// A call that has no result. It is sent as a tool error, which clients show to the model so that
/// it can correct the call; a protocol error they may keep to themselves.
pub(super) struct Failure(String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(with_causes(&error))
    }
}

impl IntoCallToolResult for Failure {
    fn into_call_tool_result(self) -> Result<CallToolResponse, ErrorData> {
        let text = format!("{:.MAX_FAILURE_CHARS$}", self.0);
        Ok(CallToolResult::error(vec![ContentBlock::text(text)]).into())
    }
}

/// Unlike rmcp's own extractor, this names the argument at fault.
pub(super) fn parse_arguments<T: DeserializeOwned>(arguments: JsonObject) -> Result<T, Failure> {
    serde_path_to_error::deserialize(serde_json::Value::Object(arguments))
        .map_err(|error| Failure(format!("invalid arguments: {error}")))
}

/// The result as structured content, and as text with its fields in the command line's order.
pub(super) fn reply(result: &impl Serialize) -> ToolResult {
    let mut reply = CallToolResult::structured(serde_json::to_value(result)?);
    reply.content = vec![ContentBlock::text(serde_json::to_string(result)?)];
    Ok(reply)
}
