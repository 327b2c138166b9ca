//! What a tool answers with: its result, or its failure.

use rei_checker_core::LedgerError;
use rei_checker_support::terminal::log;
use rei_checker_support::text::with_causes;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// serde quotes an ill-typed value whole, and a model has to read the message.
const MAX_FAILURE_CHARS: usize = 1000;

pub type ToolResult = Result<Reply, Failure>;

pub struct Reply {
    /// Fits the tool's output schema.
    pub structured: Value,
    /// The same as text, and then any warning.
    pub texts: Vec<String>,
}

/// A call that has no result. It is sent as a tool error, which clients show to the model so that
/// it can correct the call; a protocol error they may keep to themselves.
pub struct Failure(pub(super) String);

impl Failure {
    pub fn text(&self) -> String {
        format!("{:.MAX_FAILURE_CHARS$}", self.0)
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(with_causes(&error))
    }
}

/// The result as structured content, and as text with its fields in the command line's order.
pub fn reply(result: &impl Serialize) -> ToolResult {
    Ok(Reply {
        structured: serde_json::to_value(result)?,
        texts: vec![serde_json::to_string(result)?],
    })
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
pub fn reply_unrecorded(result: &impl Serialize, cause: &LedgerError) -> ToolResult {
    let cause = with_causes(cause);
    let warning = format!("warning: the answer stands, but it was not recorded: {cause}");
    log(&warning);
    let unrecorded = Some(cause);
    let mut reply = reply(&Recorded { result, unrecorded })?;
    reply.texts.push(warning);
    Ok(reply)
}
