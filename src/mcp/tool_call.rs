//! What every tool does with its arguments, its result and its failures.

use std::time::Duration;

use rei_checker_core::LedgerError;
use rei_checker_support::terminal::log;
use rei_checker_support::text::with_causes;
use rmcp::ErrorData;
use rmcp::handler::server::tool::IntoCallToolResult;
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, JsonObject};
use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// Clients give up on a call after about 60 s, and would then show no answer at all.
const MAX_TIMEOUT: Duration = Duration::from_secs(50);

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
    serde_path_to_error::deserialize(Value::Object(arguments))
        .map_err(|error| Failure(format!("invalid arguments: {error}")))
}

/// JSON Schema counts `5000.0` as an integer, and some clients send every number that way.
pub(super) fn milliseconds<'de, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<Duration>, D::Error> {
    let value = Value::deserialize(value)?;
    match value.as_f64() {
        None if value.is_null() => Ok(None),
        Some(count) if count >= 0.0 && count.fract() == 0.0 => {
            let count = count.min(MAX_TIMEOUT.as_secs_f64() * 1000.0);
            Ok(Some(Duration::from_secs_f64(count) / 1000))
        }
        _ => Err(D::Error::custom(format_args!(
            "expected a whole number of milliseconds, 0 or more, but got {value}"
        ))),
    }
}

/// JSON Schema counts `20.0` as an integer.
#[cfg(any(feature = "funsearch", feature = "numeric", feature = "search"))]
pub(super) fn count<'de, D: Deserializer<'de>>(value: D) -> Result<Option<usize>, D::Error> {
    let whole = |count: f64| {
        let complaint = || format!("expected a whole number, 0 or more, but got {count}");
        count
            .to_string()
            .parse()
            .map_err(|_| D::Error::custom(complaint()))
    };
    Option::deserialize(value)?.map(whole).transpose()
}

/// The result as structured content, and as text with its fields in the command line's order.
pub(super) fn reply(result: &impl Serialize) -> ToolResult {
    let mut reply = CallToolResult::structured(serde_json::to_value(result)?);
    reply.content = vec![ContentBlock::text(serde_json::to_string(result)?)];
    Ok(reply)
}

/// The result of a tool that adds rows to the ledger.
#[derive(Serialize, JsonSchema)]
pub(super) struct Recorded<T> {
    #[serde(flatten)]
    result: T,
    /// Why the ledger has no row for this answer. The answer stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    unrecorded: Option<String>,
}

/// The same, saying why the ledger has no row for it. That is in the result, since some clients
/// drop every text block after the first.
pub(super) fn reply_unrecorded(result: &impl Serialize, cause: &LedgerError) -> ToolResult {
    let cause = with_causes(cause);
    let warning = format!("warning: the answer stands, but it was not recorded: {cause}");
    log(&warning);
    let unrecorded = Some(cause);
    let mut reply = reply(&Recorded { result, unrecorded })?;
    reply.content.push(ContentBlock::text(warning));
    Ok(reply)
}
