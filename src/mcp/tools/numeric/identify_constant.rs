//! The `identify_constant` tool.

use std::time::Duration;

use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

use super::arguments::decimal;
use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, milliseconds, parse_arguments, reply};
use crate::toolsets::numeric::{Decimal, Identification, deadline_after, identify};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// A decimal of up to 1000 digits, such as `1.6449340668482264`. Give only correct digits.
    #[serde(deserialize_with = "decimal")]
    #[schemars(with = "String")]
    value: Decimal,
    /// Up to 24 closed forms, such as `["pi", "log(7)"]`, to search in place of the standard constants.
    #[serde(default)]
    #[schemars(with = "Vec<String>", skip_serializing_if = "Option::is_none")]
    basis: Option<Vec<String>>,
    /// The deadline in milliseconds. The default is 10000; more than 50000 counts as 50000.
    #[serde(default, deserialize_with = "milliseconds")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<Duration>,
}

#[tool_router(router = identify_constant_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "Find a closed form for a decimal",
        description = include_str!("identify_constant.txt"),
        input_schema = schema::input::<Arguments>(),
        output_schema = schema::output::<Identification>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn identify_constant(&self, arguments: JsonObject) -> ToolResult {
        let arguments: Arguments = parse_arguments(arguments)?;
        let deadline = deadline_after(arguments.timeout_ms);
        let basis = arguments.basis.unwrap_or_default();
        let search = deadline.run(move |deadline| identify(&arguments.value, &basis, deadline));
        reply(&search.await??)
    }
}
