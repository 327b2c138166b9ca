//! The tools `applicability_checklist` and `mapping_scaffold`.

use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, parse_arguments, reply};
use crate::toolsets::search::checklist::{self, Checklist, Scaffold, Statement};
use crate::toolsets::search::formal::Language;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChecklistArguments {
    /// A theorem: its Lean name, its Lean statement, or English with or without LaTeX.
    candidate_statement: String,
    /// Lean 4 definitions that a Lean statement names.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// `lean` or `prose` reads the statement in that way only. The default is `auto`.
    #[serde(default)]
    #[schemars(with = "Language", skip_serializing_if = "Option::is_none")]
    language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ScaffoldArguments {
    /// What is given and what is wanted, in English or as a Lean statement.
    problem: String,
    /// The theorem to apply, as for `applicability_checklist`.
    candidate_statement: String,
    /// Lean 4 definitions that either names.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// `lean` or `prose` reads both in that way only. The default is `auto`.
    #[serde(default)]
    #[schemars(with = "Language", skip_serializing_if = "Option::is_none")]
    language: Option<Language>,
}

#[tool_router(router = applicability_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "List a theorem's preconditions",
        description = include_str!("applicability_checklist.txt"),
        input_schema = schema::input::<ChecklistArguments>(),
        output_schema = schema::output::<Checklist>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn applicability_checklist(&self, arguments: JsonObject) -> ToolResult {
        let given: ChecklistArguments = parse_arguments(arguments)?;
        let language = given.language.unwrap_or_default();
        let candidate = Statement::candidate(&given.candidate_statement, given.context, language)?;
        reply(&checklist::checklist(&self.checker, &candidate).await?)
    }

    #[tool(
        title = "Pair a theorem's preconditions with a problem",
        description = include_str!("mapping_scaffold.txt"),
        input_schema = schema::input::<ScaffoldArguments>(),
        output_schema = schema::output::<Scaffold>(),
        annotations(
            read_only_hint = true,
            destructive_hint = false,
            idempotent_hint = true,
            open_world_hint = false
        )
    )]
    async fn mapping_scaffold(&self, arguments: JsonObject) -> ToolResult {
        let given: ScaffoldArguments = parse_arguments(arguments)?;
        let language = given.language.unwrap_or_default();
        let candidate = Statement::candidate(&given.candidate_statement, given.context, language)?;
        reply(&checklist::scaffold(&self.checker, &given.problem, &candidate).await?)
    }
}
