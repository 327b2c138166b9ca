//! The claims in `tests/claims/`, through MCP and real Lean. Their labels are model-labelled.

use std::path::Path;

use serde_json::{Value, json};

use crate::mcp::client::Server;
use crate::support::Scratch;

/// Step budgets decide the verdicts. The clock is kept out of it, however slow the machine is.
const TIMEOUT_MS: u64 = 50_000;

/// `detail` in a case is a part of the answer's; a missing `reason_code` matches any.
fn agrees(case: &Value, answer: &Value) -> bool {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    answer["verdict"] == case["verdict"]
        && (case["reason_code"].is_null() || answer["reason_code"] == case["reason_code"])
        && text(&answer["detail"]).contains(&text(&case["detail"]))
}

#[test]
fn every_case_gets_its_verdict_and_its_reason() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/claims");
    let (mut cases, mut failures) = (0, Vec::new());
    for file in folder.read_dir().unwrap() {
        let path = file.unwrap().path();
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            let context = case["context"].as_str().unwrap_or_default();
            let arguments = json!({
                "expression": case["expression"], "context": context, "timeout_ms": TIMEOUT_MS
            });
            let answer = server.result("verify", arguments);
            cases += 1;
            if !agrees(&case, &answer) {
                failures.push(format!("{}: {line}\n  got {answer}", path.display()));
            }
        }
    }
    assert!(cases > 0, "no cases in {}", folder.display());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
