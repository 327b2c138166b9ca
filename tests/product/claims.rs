//! The claims in `tests/claims/`, through MCP and real Lean. Their labels are model-labelled.

use std::path::Path;

use serde_json::{Value, json};

use crate::mcp::client::Server;
use crate::support::{Run, Scratch};

/// The clock is kept out of it, however slow the machine is. `MOST_STEPS` holds the claims instead.
const TIMEOUT_MS: u64 = 50_000;

/// What a current core searches in about half of the default deadline.
const MOST_STEPS: u64 = 25_000;

/// `detail` in a case is a part of the answer's.
fn agrees(case: &Value, answer: &Value) -> bool {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    answer["verdict"] == case["verdict"]
        && answer["reason_code"] == case["reason_code"]
        && text(&answer["detail"]).contains(&text(&case["detail"]))
}

/// The steps on the line that ends a claim's trace.
fn total_steps(line: &str) -> Option<u64> {
    let (steps, _) = line.split_once(" steps in all for ")?;
    steps.strip_prefix("rei-checker: ")?.parse().ok()
}

#[test]
fn every_case_gets_its_verdict_and_its_reason_in_few_steps_and_nothing_throws() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().arg("mcp").env("REI_CHECKER_TRACE", "1"));
    server.initialize("2025-06-18");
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
    let trace = server.finish().stderr;
    let traced = trace.lines().filter_map(total_steps).count();
    assert!(traced > cases / 2, "{traced} of {cases} cases were traced");
    let is_fault = |line: &&str| line.contains(" threw: ") || total_steps(line) > Some(MOST_STEPS);
    failures.extend(trace.lines().filter(is_fault).map(str::to_owned));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_trace_has_each_statement_and_says_why_each_strategy_stopped() {
    let scratch = Scratch::new();
    let mut command = scratch.command();
    command.args(["verify", "∀ n : ℕ, 6 ∣ n^3 - n", "--timeout-ms=50000"]);
    assert_eq!(Run::of(&mut command).stderr, "");
    let run = Run::of(command.env("REI_CHECKER_TRACE", "1"));
    run.assert_decided("VALID");
    for part in [
        "searching for ∀ (n : ℕ), 6 ∣ n ^ 3 - n\n",
        "  arithmetic: not_its_shape, 0 steps\n",
        "  omega: gave_up, ",
        "  residues: proved, ",
        "searching for ∀ (n : ℕ), n ≤ n ^ 3\n",
    ] {
        assert!(run.stderr.contains(part), "{part} in {}", run.stderr);
    }
}

#[test]
fn an_equation_to_solve_says_where_it_fails_and_the_words_that_make_it_false() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().arg("mcp"));
    server.initialize("2025-06-18");
    let mut verify = |claim: &str| {
        let arguments = json!({"expression": claim, "timeout_ms": TIMEOUT_MS});
        server.result("verify", arguments)
    };
    for (claim, prefix) in [
        ("(a+b)^2 = a^2 + b^2", "for all real a, b,"),
        (r"$\alpha + x_1 = 2$", "for all real x_1, α,"),
        ("x > 0 and y > x", "for all real x, y,"),
        ("n! = x", "for all integers n ≥ 0, for all real x,"),
    ] {
        let answer = verify(claim);
        let detail = answer["detail"].as_str().unwrap();
        assert!(detail.starts_with("it fails at "), "{answer}");
        assert!(detail.contains(&format!("with `{prefix}`")), "{answer}");
        let answer = verify(&format!("{prefix} {claim}"));
        assert_eq!(answer["verdict"], "INVALID", "{answer}");
    }
}
