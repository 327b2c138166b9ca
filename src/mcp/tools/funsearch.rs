//! The `funsearch` tool.

use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, count, parse_arguments, reply};
use crate::toolsets::funsearch::{self, Action, Attempt, Problem, ProblemId, Report};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    action: Action,
    problem_id: ProblemId,
    /// For evaluate and register: the whole Python program, of up to 64 KiB.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    program_src: Option<String>,
    /// For cap_set: the n in `solve(n)`, from 1 to 8. The default is 4. Each has its own archive.
    #[serde(default, deserialize_with = "count")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    dimension: Option<usize>,
    /// The program's deadline in seconds. The default is 10; more than 50 counts as 50.
    #[serde(default)]
    #[schemars(with = "f64", skip_serializing_if = "Option::is_none")]
    timeout_s: Option<f64>,
    /// For status: how many programs to show. The default is 3; more than 20 counts as 20.
    #[serde(default, deserialize_with = "count")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    top_k: Option<usize>,
}

#[tool_router(router = funsearch_router, vis = "pub(super)")]
impl Server {
    // Destructive, because a better program replaces the one in its cell.
    #[tool(
        title = "Score Python programs and keep the best",
        description = include_str!("funsearch.txt"),
        input_schema = schema::input::<Arguments>(),
        output_schema = schema::output::<Report>(),
        annotations(
            read_only_hint = false,
            destructive_hint = true,
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn funsearch(&self, arguments: JsonObject) -> ToolResult {
        let arguments: Arguments = parse_arguments(arguments)?;
        let problem = Problem::new(arguments.problem_id, arguments.dimension)?;
        let attempt = || Attempt::new(problem, arguments.program_src, arguments.timeout_s);
        reply(&match arguments.action {
            Action::Evaluate => funsearch::evaluate(attempt()?).await?,
            Action::Register => funsearch::register(attempt()?).await?,
            Action::Status => funsearch::status(problem, arguments.top_k).await?,
        })
    }
}
