//! The four questions about measures. Each is a request with an `answer`.

mod arguments;
mod catalog;
mod challenge;
mod evaluate;
mod fingerprint;
mod judge;
mod verdict;

use rei_checker_core::lean::identity::PROGRAM;
use schemars::JsonSchema;
use serde::Serialize;

use super::Project;
pub(crate) use arguments::{MeasureArgument, parse, parse_evidence};
pub(crate) use catalog::{CatalogRequest, Listing};
pub(crate) use challenge::{Challenge, ChallengeRequest};
pub(crate) use evaluate::{EvaluateRequest, Evaluation};
pub(crate) use judge::{JudgeRequest, Judgement};

/// What every result starts with.
#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Heading {
    /// The name and version of this result's format.
    #[serde(rename = "esquema")]
    schema: String,
    /// The program that answered.
    oracle_version: &'static str,
    #[serde(rename = "proyecto")]
    project: String,
}

impl Heading {
    pub(super) fn new(format: &str, project: &Project) -> Self {
        Self {
            schema: format!("oracle.mcp/{format}"),
            oracle_version: PROGRAM,
            project: project.root.to_string(),
        }
    }
}
