//! The `search_existing_math`, `search_directive` and `add_finding` tools.

use std::collections::BTreeMap;

use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, count, parse_arguments, reply, reply_unrecorded};
use crate::toolsets::search::Sources;
use crate::toolsets::search::directive::{self, Directive};
use crate::toolsets::search::existing::{Found, Query};
use crate::toolsets::search::findings::{Finding, Receipt};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SearchArguments {
    /// The result that you want, in the field's own words. LaTeX and symbols are understood.
    query: String,
    /// How many candidates to return, from 1 to 100. The default is 10.
    #[serde(default, deserialize_with = "count")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    k: Option<usize>,
    /// Where to look. Each name is a corpus, `findings`, `lean`, or words of a candidate's `source`.
    #[serde(default)]
    #[schemars(with = "SourceFilter", skip_serializing_if = "Option::is_none")]
    source_filter: Option<SourceFilter>,
    /// For such names, a factor from 0 to 1000 on their candidates' scores. 0 leaves them out.
    #[serde(default)]
    #[schemars(
        with = "BTreeMap<String, f64>",
        skip_serializing_if = "Option::is_none"
    )]
    source_weights: Option<BTreeMap<String, f64>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = r#"expected a name, a list of names, or {"include": [names], "exclude": [names]}"#
)]
enum SourceFilter {
    One(String),
    Any(Vec<String>),
    Both {
        #[serde(default)]
        #[schemars(with = "Vec<String>", skip_serializing_if = "Option::is_none")]
        include: Option<Vec<String>>,
        #[serde(default)]
        #[schemars(with = "Vec<String>", skip_serializing_if = "Option::is_none")]
        exclude: Option<Vec<String>>,
    },
}

impl From<SourceFilter> for Sources {
    fn from(filter: SourceFilter) -> Self {
        let (include, exclude) = match filter {
            SourceFilter::One(name) if name.trim().is_empty() => Default::default(),
            SourceFilter::One(name) => (vec![name], Vec::new()),
            SourceFilter::Any(names) => (names, Vec::new()),
            SourceFilter::Both { include, exclude } => {
                (include.unwrap_or_default(), exclude.unwrap_or_default())
            }
        };
        Self { include, exclude }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DirectiveArguments {
    /// The problem as you have it, in prose, with any LaTeX and numbers.
    problem: String,
}

#[tool_router(router = existing_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "Search for a known theorem",
        description = include_str!("search_existing_math.txt"),
        input_schema = schema::input::<SearchArguments>(),
        output_schema = schema::output::<Found>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn search_existing_math(&self, arguments: JsonObject) -> ToolResult {
        let SearchArguments {
            query,
            k,
            source_filter,
            source_weights,
        } = parse_arguments(arguments)?;
        let query = Query::new(query, k, source_filter.map(Into::into).unwrap_or_default())?;
        let query = query.weighted(source_weights.unwrap_or_default())?;
        reply(&query.search(&self.checker).await?)
    }

    #[tool(
        title = "Plan a search for a problem",
        description = include_str!("search_directive.txt"),
        input_schema = schema::input::<DirectiveArguments>(),
        output_schema = schema::output::<Directive>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn search_directive(&self, arguments: JsonObject) -> ToolResult {
        let DirectiveArguments { problem } = parse_arguments(arguments)?;
        reply(&directive::plan(&self.checker, &problem).await?)
    }

    #[tool(
        title = "Keep a statement for later searches",
        description = include_str!("add_finding.txt"),
        input_schema = schema::input::<Finding>(),
        output_schema = schema::recorded::<Receipt>(),
        annotations(
            read_only_hint = false,
            destructive_hint = false,
            // The finding is kept once, but each check adds a row to the ledger.
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn add_finding(&self, arguments: JsonObject) -> ToolResult {
        let finding: Finding = parse_arguments(arguments)?;
        let receipt = finding.add(&self.checker).await?;
        match receipt.unrecorded() {
            Some(cause) => reply_unrecorded(&receipt, cause),
            None => reply(&receipt),
        }
    }
}
