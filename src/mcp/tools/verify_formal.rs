//! The `verify_formal` tool.

use std::time::Duration;

use rei_checker_core::{Error, Proof, Ruling};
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
    /// One Lean 4 proposition, such as `∀ a b : Nat, a + b = b + a`.
    statement: String,
    /// Its proof: a term, or tactics with or without `by`. Leave it out to test the statement only.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    /// Lean 4 definitions and lemmas that the statement and the proof name.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// The deadline in milliseconds. The default is 20000; more than 50000 counts as 50000.
    #[serde(default, deserialize_with = "milliseconds")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<Duration>,
}

#[tool_router(router = verify_formal_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "Check a Lean proof",
        description = include_str!("verify_formal.txt"),
        input_schema = schema::input::<Arguments>(),
        output_schema = schema::recorded::<Ruling>(),
        annotations(
            read_only_hint = false,
            destructive_hint = false,
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn verify_formal(&self, arguments: JsonObject) -> ToolResult {
        let arguments: Arguments = parse_arguments(arguments)?;
        let proof = Proof {
            statement: arguments.statement,
            proof: arguments.proof,
            context: arguments.context,
            timeout: arguments.timeout_ms,
        };
        match self.checker.check_proof(proof).await {
            Ok(ruling) => reply(&ruling),
            Err(Error::UnrecordedRuling { ruling, source, .. }) => {
                reply_unrecorded(&ruling, &source)
            }
            Err(error) => Err(error.into()),
        }
    }
}
