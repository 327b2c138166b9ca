//! The `oracle` set.

mod project;

use rei_checker_support::deadline::Deadline;
use rmcp::model::{Extensions, JsonObject};
use rmcp::{tool, tool_router};
use serde::Serialize;

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{ToolResult, reply};
use crate::mcp::verbatim::Verbatim;
use crate::toolsets::oracle::tasks::{TasksAnswer, TasksRequest};
use crate::toolsets::oracle::tools::{
    CatalogRequest, Challenge, ChallengeRequest, EvaluateRequest, Evaluation, JudgeRequest,
    Judgement, Listing, parse,
};
use crate::toolsets::oracle::{Error, Project, deadline};
pub(crate) use project::ProjectFlags;

impl Server {
    async fn ask_oracle<T: Serialize + Send + 'static>(
        &self,
        Verbatim(arguments): Verbatim,
        answer: fn(&str, &Project, &Deadline) -> Result<T, Error>,
    ) -> ToolResult {
        let project = self.oracle_project.clone()?;
        let work = move |deadline: &Deadline| answer(&arguments, &project, deadline);
        reply(&deadline().run(work).await??)
    }
}

#[tool_router(router = oracle_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "List an Oracle project's measures",
        description = include_str!("effective_catalog.txt"),
        input_schema = schema::input::<CatalogRequest>(),
        output_schema = schema::output::<Listing>(),
        annotations(read_only_hint = true, destructive_hint = false, idempotent_hint = true, open_world_hint = false)
    )]
    async fn oracle_effective_catalog(
        &self,
        extensions: Extensions,
        read: JsonObject,
    ) -> ToolResult {
        self.ask_oracle(
            Verbatim::of(&extensions, read),
            |json, project, deadline| parse::<CatalogRequest>(json)?.answer(project, deadline),
        )
        .await
    }

    #[tool(
        title = "Evaluate one Oracle measure",
        description = include_str!("evaluate.txt"),
        input_schema = schema::input::<EvaluateRequest>(),
        output_schema = schema::output::<Evaluation>(),
        annotations(read_only_hint = true, destructive_hint = false, idempotent_hint = true, open_world_hint = false)
    )]
    async fn oracle_evaluate(&self, extensions: Extensions, read: JsonObject) -> ToolResult {
        self.ask_oracle(
            Verbatim::of(&extensions, read),
            |json, project, deadline| EvaluateRequest::parse(json)?.answer(project, deadline),
        )
        .await
    }

    #[tool(
        title = "Challenge an Oracle measure with cases and mutants",
        description = include_str!("challenge.txt"),
        input_schema = schema::input::<ChallengeRequest>(),
        output_schema = schema::output::<Challenge>(),
        annotations(read_only_hint = true, destructive_hint = false, idempotent_hint = true, open_world_hint = false)
    )]
    async fn oracle_challenge(&self, extensions: Extensions, read: JsonObject) -> ToolResult {
        self.ask_oracle(
            Verbatim::of(&extensions, read),
            |json, project, deadline| parse::<ChallengeRequest>(json)?.answer(project, deadline),
        )
        .await
    }

    #[tool(
        title = "Judge evidence against an Oracle catalogue",
        description = include_str!("judge.txt"),
        input_schema = schema::input::<JudgeRequest>(),
        output_schema = schema::output::<Judgement>(),
        annotations(read_only_hint = true, destructive_hint = false, idempotent_hint = true, open_world_hint = false)
    )]
    async fn oracle_judge(&self, extensions: Extensions, read: JsonObject) -> ToolResult {
        self.ask_oracle(
            Verbatim::of(&extensions, read),
            |json, project, deadline| JudgeRequest::parse(json)?.answer(project, deadline),
        )
        .await
    }

    #[tool(
        title = "Read an Oracle project's tasks",
        description = include_str!("tasks.txt"),
        input_schema = schema::input::<TasksRequest>(),
        output_schema = schema::output::<TasksAnswer>(),
        annotations(read_only_hint = true, destructive_hint = false, idempotent_hint = true, open_world_hint = false)
    )]
    async fn oracle_tasks(&self, extensions: Extensions, read: JsonObject) -> ToolResult {
        self.ask_oracle(
            Verbatim::of(&extensions, read),
            |json, project, deadline| parse::<TasksRequest>(json)?.answer(project, deadline),
        )
        .await
    }
}
