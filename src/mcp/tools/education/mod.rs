//! The tools `locate_first_error`, `boundary_report` and `escalate`.

use std::time::Duration;

use rei_checker_core::Claim;
use rmcp::model::JsonObject;
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::mcp::schema;
use crate::mcp::server::Server;
use crate::mcp::tool_call::{
    Failure, ToolResult, milliseconds, parse_arguments, reply, reply_unrecorded,
};
use crate::toolsets::education::{
    self, Answered, BoundaryReport, Derivation, Escalation, FirstError,
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StepsArguments {
    /// 1 to 100 steps: claims as for `verify`, or the lines of a chain (`a = b`, `= c`, `≤ d`).
    steps: Vec<String>,
    /// Variables and hypotheses for every step, as Lean binders: `(x : ℝ) (h : 0 < x)`.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    assumptions: Option<String>,
    /// Lean 4 definitions that the steps name, such as `def double (n : Nat) := 2 * n`.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// The deadline for all steps together, in milliseconds. The default is 20000; more than 45000
    /// counts as 45000.
    #[serde(default, deserialize_with = "milliseconds")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<Duration>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EscalateArguments {
    /// The claim, as for `verify`.
    expression: String,
    /// Lean 4 definitions that the claim names.
    #[serde(default)]
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// The deadline in milliseconds. The default, and the most that counts, is 45000.
    #[serde(default, deserialize_with = "milliseconds")]
    #[schemars(with = "u64", skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<Duration>,
}

fn derivation(arguments: JsonObject) -> Result<Derivation, Failure> {
    let StepsArguments {
        steps,
        assumptions,
        context,
        timeout_ms,
    } = parse_arguments(arguments)?;
    Ok(Derivation::new(steps, assumptions, context, timeout_ms)?)
}

fn send(answer: &Answered<impl Serialize>) -> ToolResult {
    match &answer.unrecorded {
        None => reply(&answer.result),
        Some(cause) => reply_unrecorded(&answer.result, cause),
    }
}

// Neither read-only nor idempotent, because each call adds rows to the ledger.
#[tool_router(router = education_router, vis = "pub(super)")]
impl Server {
    #[tool(
        title = "Locate the first false step",
        description = include_str!("locate_first_error.txt"),
        input_schema = schema::input::<StepsArguments>(),
        output_schema = schema::recorded::<FirstError>(),
        annotations(
            read_only_hint = false,
            destructive_hint = false,
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn locate_first_error(&self, arguments: JsonObject) -> ToolResult {
        send(&education::locate_first_error(&self.checker, &derivation(arguments)?).await)
    }

    #[tool(
        title = "Report how far a derivation is verified",
        description = include_str!("boundary_report.txt"),
        input_schema = schema::input::<StepsArguments>(),
        output_schema = schema::recorded::<BoundaryReport>(),
        annotations(
            read_only_hint = false,
            destructive_hint = false,
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn boundary_report(&self, arguments: JsonObject) -> ToolResult {
        send(&education::boundary_report(&self.checker, &derivation(arguments)?).await)
    }

    #[tool(
        title = "Try an undecided claim harder, or hand it over",
        description = include_str!("escalate.txt"),
        input_schema = schema::input::<EscalateArguments>(),
        output_schema = schema::recorded::<Escalation>(),
        annotations(
            read_only_hint = false,
            destructive_hint = false,
            idempotent_hint = false,
            open_world_hint = false
        )
    )]
    async fn escalate(&self, arguments: JsonObject) -> ToolResult {
        let arguments: EscalateArguments = parse_arguments(arguments)?;
        let claim = Claim {
            context: arguments.context,
            timeout: arguments.timeout_ms,
            ..Claim::new(arguments.expression)
        };
        send(&education::escalate(&self.checker, claim).await)
    }
}
