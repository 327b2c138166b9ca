//! The format of a row: what is written, and the part of it that counting reads back.

use std::borrow::Cow;
use std::io;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CLAIM_BYTES, MAX_CONTEXT_BYTES};
use crate::{Claim, ReasonCode, Verdict, Verification};

/// The tool of a row that names none.
pub(super) const VERIFY_TOOL: &str = "verify";

const MAX_DETAIL_BYTES: usize = 64 * 1024;
/// How much is kept of a text past its limit: enough to recognise it.
const EXCERPT_BYTES: usize = 1024;

/// Field order is part of the format.
#[derive(Serialize)]
struct Row<'a> {
    ts_utc: String,
    expression_normalized: &'a str,
    verdict: Verdict,
    checker_version: &'a str,
    elapsed_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason_code: Option<ReasonCode>,
    d_fumt8: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    expression: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    truncated: Vec<&'static str>,
}

/// The line for one call, with its newline.
pub(super) fn encode(claim: &Claim, answer: &Verification, at: Timestamp) -> io::Result<Vec<u8>> {
    let mut truncated = Vec::new();
    let mut bounded = |field, text, limit| {
        if str::len(text) <= limit {
            return text;
        }
        truncated.push(field);
        &text[..text.floor_char_boundary(EXCERPT_BYTES)]
    };
    let expression = bounded("expression", &claim.expression, MAX_CLAIM_BYTES);
    let context = claim.context.as_deref();
    let context = context.map(|text| bounded("context", text, MAX_CONTEXT_BYTES));
    let detail = answer.detail.as_deref();
    let detail = detail.map(|text| bounded("detail", text, MAX_DETAIL_BYTES));
    let normalized = expression.split_whitespace().collect::<Vec<_>>().join(" ");

    let mut line = serde_json::to_vec(&Row {
        ts_utc: format!("{at:.0}"),
        expression_normalized: &normalized,
        verdict: answer.verdict,
        checker_version: &answer.checker_version,
        elapsed_ms: answer.elapsed_ms,
        reason_code: answer.reason_code,
        d_fumt8: d_fumt8(answer),
        expression: (expression != normalized).then_some(expression),
        context,
        timeout_ms: claim
            .timeout
            .map(|timeout| timeout.as_millis().try_into().unwrap_or(u64::MAX)),
        detail,
        truncated,
    })?;
    line.push(b'\n');
    Ok(line)
}

fn d_fumt8(answer: &Verification) -> &'static str {
    match (answer.verdict, answer.reason_code) {
        (Verdict::Valid, _) => "TRUE",
        (Verdict::Invalid, _) => "FALSE",
        (Verdict::Undecided, Some(ReasonCode::ParseFailure)) => "ZERO",
        (Verdict::Undecided, Some(ReasonCode::DepthLimit)) => "INFINITY",
        (Verdict::Undecided, _) => "NEITHER",
    }
}

/// A stored row. Every field is optional text, so rows of other releases and tools still parse.
#[derive(Deserialize)]
pub(super) struct StoredRow<'a> {
    #[serde(borrow)]
    pub(super) ts_utc: Option<Text<'a>>,
    pub(super) verdict: Option<Text<'a>>,
    pub(super) reason_code: Option<Text<'a>>,
    pub(super) d_fumt8: Option<Text<'a>>,
    pub(super) tool: Option<Text<'a>>,
}

/// serde borrows a bare `Cow` from the line but copies one inside an `Option`.
#[derive(Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
