//! The `verify` tool.

use std::time::Duration;

use rmcp::model::{ContentBlock, JsonObject};
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::cli::output::log;
use crate::error::with_causes;
use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, parse_arguments, reply};
use crate::{Claim, Error, Verification};

/// Clients give up on a call after about 60 s, and would then show no answer at all.
const MAX_TIMEOUT: Duration = Duration::from_secs(50);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// The claim: one Lean 4 proposition, such as `17 * 23 = 391`. No `theorem` and no proof.
    expression: String,
    /// Lean 4 definitions that the claim names, such as `def double (n : Nat) := 2 * n`.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// The deadline in milliseconds. The default is 5000; more than 50000 counts as 50000.
    #[serde(default, deserialize_with = "milliseconds")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<Duration>,
}

/// JSON Schema counts `5000.0` as an integer, and some clients send every number that way.
fn milliseconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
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

impl From<Arguments> for Claim {
    fn from(arguments: Arguments) -> Self {
        Self {
            context: arguments.context,
            timeout: arguments.timeout_ms,
            ..Self::new(arguments.expression)
        }
    }
}

#[tool_router(router = verify_router, vis = "pub(super)")]
impl Server {
    // Neither read-only nor idempotent, because each call adds a row to the ledger.
    #[tool(
        title = "Verify a mathematical claim",
        description = include_str!("verify.txt"),
        input_schema = schema::input::<Arguments>(),
        output_schema = schema::output::<Verification>(),
        annotations(
            read_only_hint = false,
            destructive_hint = false,
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn verify(&self, arguments: JsonObject) -> ToolResult {
        let arguments: Arguments = parse_arguments(arguments)?;
        match self.checker.verify(arguments.into()).await {
            Ok(verification) => reply(&verification),
            Err(Error::Unrecorded {
                verification,
                source,
            }) => {
                let warning = format!(
                    "warning: the answer stands, but it was not recorded: {}",
                    with_causes(&source)
                );
                log(&warning);
                let mut reply = reply(&verification)?;
                reply.content.push(ContentBlock::text(warning));
                Ok(reply)
            }
            Err(error) => Err(error.into()),
        }
    }
}
