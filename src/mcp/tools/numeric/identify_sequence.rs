//! The `identify_sequence` tool.

use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::{JsonSchema, json_schema};
use serde::Deserialize;
use serde_json::Value;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, count, parse_arguments, reply};
use crate::toolsets::numeric::sequences::{Identification, Query, Term, identify};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// 4 to 1000 consecutive integers. Send any with more than 15 digits as a string.
    #[schemars(extend("items" = json_schema!({"anyOf": [{"type": "integer"}, {"type": "string"}]})))]
    #[schemars(with = "Vec<Value>")]
    terms: Value,
    /// How many matches to return, from 1 to 50. The default is 5.
    #[serde(default, deserialize_with = "count")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    max_results: Option<usize>,
}

#[tool_router(router = identify_sequence_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "Look up an integer sequence in the OEIS",
        description = include_str!("identify_sequence.txt"),
        input_schema = schema::input::<Arguments>(),
        output_schema = schema::output::<Identification>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn identify_sequence(&self, arguments: JsonObject) -> ToolResult {
        let arguments: Arguments = parse_arguments(arguments)?;
        let query = Query::new(
            Term::all_from_json(&arguments.terms)?,
            arguments.max_results,
        )?;
        reply(&tokio::task::spawn_blocking(move || identify(&query)).await??)
    }
}
