//! The `verify` tool.

use std::time::Duration;

use rei_checker_core::{Claim, Error, Verification};
use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, milliseconds, parse_arguments, reply, reply_unrecorded};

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
        output_schema = schema::recorded::<Verification>(),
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
                ..
            }) => reply_unrecorded(&verification, &source),
            Err(error) => Err(error.into()),
        }
    }
}
