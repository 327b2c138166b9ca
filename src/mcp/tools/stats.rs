//! The `stats` tool.

use rei_checker_core::{Checker, Stats, StatsQuery, Tool};
use rei_checker_support::terminal::log;
use rei_checker_toolset::mcp::{Effect, Handler, McpTool, ToolResult, reply, schema};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// Count calls at or after this RFC 3339 time, or from the start of this UTC date (2026-08-22).
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    since: Option<String>,
    /// Count calls at or before this RFC 3339 time, or to the end of this UTC date.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    until: Option<String>,
    /// Also return `d_fumt8_breakdown`.
    #[serde(default)]
    #[schemars(with = "bool", skip_serializing_if = "Option::is_none")]
    d_fumt8: Option<bool>,
    /// Whose calls to count. The default is `verify`.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = Tool::ALL.map(Tool::name)))]
    tool: Option<Tool>,
    /// Also return `gaps`: undecided calls by cause and by the name or construct at fault.
    #[serde(default)]
    #[schemars(with = "bool", skip_serializing_if = "Option::is_none")]
    gaps: Option<bool>,
}

pub(super) fn tool() -> McpTool {
    McpTool {
        name: "stats",
        title: "Count recorded verdicts",
        description: include_str!("stats.txt").into(),
        effect: Effect::Reads,
        input_schema: schema::input::<Arguments>(),
        output_schema: schema::output::<Stats>(),
        handler: Handler::new(stats),
    }
}

async fn stats(checker: Checker, arguments: Arguments) -> ToolResult {
    let query = StatsQuery::from_options(
        arguments.since.as_deref(),
        arguments.until.as_deref(),
        arguments.d_fumt8.unwrap_or(false),
        arguments.gaps.unwrap_or(false),
    )?;
    let query = query.for_tool(arguments.tool.unwrap_or_default());
    // Reading a long ledger must not hold up other calls or their deadlines.
    let ledger = checker.ledger().clone();
    let stats = tokio::task::spawn_blocking(move || ledger.stats(&query)).await??;
    if let Some(skipped) = &stats.skipped {
        let path = checker.ledger().path().display();
        log(format_args!("{path}: {skipped}"));
    }
    reply(&stats)
}
