//! The `search_formal_math` tool.

use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, count, parse_arguments, reply};
use crate::toolsets::search::formal::{self, Hits, Language, Query};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// A name, constants, a pattern such as `_ * (_ + _)`, or words.
    query: String,
    /// How many hits to return, from 1 to 100. The default is 10.
    #[serde(default, deserialize_with = "count")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    k: Option<usize>,
    /// `lean` or `prose` reads the query in that way only. The default is `auto`.
    #[serde(default)]
    #[schemars(with = "Language", skip_serializing_if = "Option::is_none")]
    language: Option<Language>,
}

#[tool_router(router = search_formal_math_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "Find a Lean lemma",
        description = include_str!("search_formal_math.txt"),
        input_schema = schema::input::<Arguments>(),
        output_schema = schema::output::<Hits>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn search_formal_math(&self, arguments: JsonObject) -> ToolResult {
        let Arguments { query, k, language } = parse_arguments(arguments)?;
        let query = Query::new(&query, k, language.unwrap_or_default())?;
        reply(&formal::search(&self.checker, &query).await?)
    }
}
