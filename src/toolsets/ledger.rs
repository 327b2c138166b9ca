//! The `ledger` set: the tool `ledger_query`.

use rei_checker_core::ledger::{DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS, Page, PageRequest, Selection};
use rei_checker_core::{Checker, ReasonCode, Tool, Verdict};
use rei_checker_toolset::Toolset;
use rei_checker_toolset::mcp::{Effect, Handler, McpTool, ToolResult, Tools, reply, schema};
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

pub(super) struct LedgerQueries;

impl Toolset for LedgerQueries {
    fn tools(&self) -> Option<Tools> {
        Some(Tools::new("ledger", "ledger_query", |_, _| vec![tool()]))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// Only calls with this verdict.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = [Verdict::Valid, Verdict::Invalid, Verdict::Undecided]))]
    verdict: Option<Verdict>,
    /// Only UNDECIDED calls with this reason code.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = ReasonCode::ALL))]
    reason_code: Option<ReasonCode>,
    /// Only calls at or after this RFC 3339 time, or from the start of this UTC date (2026-08-22).
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    since: Option<String>,
    /// Only calls at or before this RFC 3339 time, or to the end of this UTC date.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    until: Option<String>,
    /// Only calls with this plain text, in either case, in their claim, context, proof or messages.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// Only calls of this tool.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = Tool::ALL.map(Tool::name)))]
    tool: Option<Tool>,
    /// Start from the latest call.
    #[serde(default)]
    #[schemars(with = "bool", skip_serializing_if = "Option::is_none")]
    newest_first: Option<bool>,
    /// The most rows to return. The default is 20. A page of long rows holds fewer.
    #[serde(default, deserialize_with = "row_count")]
    #[schemars(with = "u16", skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MAX_PAGE_ROWS))]
    limit: Option<u16>,
    /// The `next_cursor` of the page before.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    cursor: Option<String>,
}

/// JSON Schema counts `20.0` as an integer.
fn row_count<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u16>, D::Error> {
    let Some(given) = Option::<f64>::deserialize(value)? else {
        return Ok(None);
    };
    match (1..=MAX_PAGE_ROWS).find(|count| f64::from(*count) == given) {
        None => Err(D::Error::custom(format_args!(
            "expected a whole number from 1 to {MAX_PAGE_ROWS}, but got {given}"
        ))),
        count => Ok(count),
    }
}

fn tool() -> McpTool {
    McpTool {
        name: "ledger_query",
        title: "List recorded calls",
        description: include_str!("ledger_query.txt").into(),
        effect: Effect::Reads,
        input_schema: schema::input::<Arguments>(),
        output_schema: schema::output::<Page>(),
        handler: Handler::new(ledger_query),
    }
}

async fn ledger_query(checker: Checker, arguments: Arguments) -> ToolResult {
    let request = PageRequest {
        selection: Selection {
            verdict: arguments.verdict,
            reason_code: arguments.reason_code,
            since: arguments.since,
            until: arguments.until,
            text: arguments.text,
            tool: arguments.tool,
        },
        newest_first: arguments.newest_first.unwrap_or(false),
        limit: arguments.limit.unwrap_or(DEFAULT_PAGE_ROWS),
        cursor: arguments.cursor,
        whole_texts: false,
    };
    // Reading a long ledger must not hold up other calls or their deadlines.
    let ledger = checker.ledger().clone();
    reply(&tokio::task::spawn_blocking(move || ledger.page(&request)).await??)
}
