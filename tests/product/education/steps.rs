//! Derivations through MCP. The cases in `tests/steps/` and `tests/solutions/` are model-labelled.

use std::path::Path;

use serde_json::{Value, json};

use super::{PATIENT_MS, server};
use crate::mcp::client::{Server, text};
use crate::support::Scratch;

#[track_caller]
fn ask(server: &mut Server, tool: &str, assumptions: &str, steps: &[&str]) -> Value {
    let arguments = json!({"steps": steps, "assumptions": assumptions, "timeout_ms": PATIENT_MS});
    server.result(tool, arguments)
}

/// A case's step is its text, its verdict or reason code, and perhaps a part of its detail.
fn agrees(expected: &Value, step: &Value) -> bool {
    let detail = step["detail"].as_str().unwrap_or_default();
    *step.get("reason_code").unwrap_or(&step["verdict"]) == expected[1]
        && detail.contains(expected[2].as_str().unwrap_or_default())
        && detail.is_empty() == (step["verdict"] != "UNDECIDED")
}

#[test]
fn every_step_gets_its_verdict_and_its_reason() {
    let scratch = Scratch::new();
    let mut server = server(&scratch);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/steps");
    let (mut cases, mut failures) = (0, Vec::new());
    for file in folder.read_dir().unwrap() {
        let lines = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for line in lines.lines() {
            let mut case: Value = serde_json::from_str(line).unwrap();
            let expected = case["steps"].as_array().unwrap().clone();
            case["steps"] = expected.iter().map(|step| step[0].clone()).collect();
            case["timeout_ms"] = PATIENT_MS.into();
            let report = server.result("boundary_report", case);
            let steps = report["steps"].as_array().unwrap();
            assert_eq!(steps.len(), expected.len(), "{report}");
            cases += 1;
            if !expected.iter().zip(steps).all(|(a, b)| agrees(a, b)) {
                failures.push(format!("{line}\n  got {report}"));
            }
        }
    }
    assert!(cases > 0, "no cases in {}", folder.display());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_worked_solution_is_blamed_at_its_first_wrong_line_and_nowhere_else() {
    let scratch = Scratch::new();
    let mut server = server(&scratch);
    let mut failures = Vec::new();
    for line in include_str!("../../solutions/decided.jsonl").lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        let expected = case.as_object_mut().unwrap().remove("first_error").unwrap();
        case["timeout_ms"] = PATIENT_MS.into();
        let found = server.result("locate_first_error", case);
        let status = if expected.is_null() {
            "ALL_VALID"
        } else {
            "FIRST_ERROR"
        };
        if found["status"] != status || found["first_invalid_step"] != expected {
            failures.push(format!("{line}\n  got {found}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn first_is_said_only_when_every_earlier_step_is_proved() {
    let scratch = Scratch::new();
    let mut server = server(&scratch);
    let (right, wrong, unknown) = ("1 < 2", "2 < 1", "f 1 = 1");
    for (steps, status, first, undecided) in [
        (
            vec![right, wrong, unknown, wrong],
            "FIRST_ERROR",
            Some(2),
            vec![],
        ),
        (
            vec![unknown, right, wrong, unknown],
            "ERROR_AFTER_UNDECIDED",
            Some(3),
            vec![1],
        ),
        (
            vec![right, unknown, unknown],
            "INCONCLUSIVE",
            None,
            vec![2, 3],
        ),
        (
            vec![wrong, "→ 3 < 2", wrong],
            "ERROR_AFTER_UNDECIDED",
            Some(3),
            vec![1],
        ),
        (vec![right, right], "ALL_VALID", None, vec![]),
    ] {
        let found = ask(&mut server, "locate_first_error", "", &steps);
        assert_eq!(found["status"], status, "{found}");
        assert_eq!(found["first_invalid_step"], json!(first), "{found}");
        assert_eq!(found["total_steps"], steps.len());
        let listed = found["undecided_steps"].as_array().unwrap();
        let positions: Value = listed.iter().map(|step| step["step"].clone()).collect();
        assert_eq!(positions, json!(undecided), "{found}");
    }
}

#[test]
fn a_slow_false_step_comes_before_a_quick_one() {
    let scratch = Scratch::new();
    let steps = ["∀ n : ℕ, n < 3000 → n * n % 3001 ≠ 4 ∨ n = 2", "2 < 1"];
    let found = ask(&mut server(&scratch), "locate_first_error", "", &steps);
    assert_eq!(found["first_invalid_step"], 1, "{found}");
}

#[test]
fn the_boundary_is_the_first_step_not_proved_and_no_right_value_is_told() {
    let scratch = Scratch::new();
    let steps = [
        "17 * 23",
        "= 23 * 17",
        "= 381",
        "f 1 = 1",
        "1 +",
        "g = 2",
        "0 < 1",
    ];
    let mut report = ask(&mut server(&scratch), "boundary_report", "", &steps);
    assert_eq!(report["verified_prefix"], 2);
    assert_eq!(report["first_invalid_step"], 3);
    let reasons = json!({"OUT_OF_SCOPE": 1, "PARSE_FAILURE": 2});
    assert_eq!(report["reason_breakdown"], reasons);
    assert_eq!(report["steps"][0]["opens_chain"], true);
    let accused = json!({"step": 3, "verdict": "INVALID", "claim": "23 * 17 = 381"});
    assert_eq!(report["steps"][2].take(), accused);
}

#[test]
fn contradictory_assumptions_are_named() {
    let scratch = Scratch::new();
    let mut server = server(&scratch);
    for (assumptions, contradictory) in [
        ("(x : ℝ) (h : x^2 < 0)", json!(true)),
        ("(x : ℝ) (h : 0 < x)", json!(false)),
        (" -- none yet", Value::Null),
    ] {
        let found = ask(&mut server, "locate_first_error", assumptions, &["1 < 2"]);
        assert_eq!(found["status"], "ALL_VALID", "{found}");
        assert_eq!(found["assumptions_contradictory"], contradictory, "{found}");
    }
}

#[test]
fn each_row_is_a_claim_that_verify_answers_alike() {
    let scratch = Scratch::new();
    let mut server = server(&scratch);
    let steps = ["n / 2 = 7 / 2", "= 14 / 4", "= 4"];
    let report = ask(
        &mut server,
        "boundary_report",
        "(n : ℕ) (h : n = 7)",
        &steps,
    );
    let rows = scratch.ledger_rows();
    for step in report["steps"].as_array().unwrap() {
        let claim = &step["claim"];
        let row = rows
            .iter()
            .find(|row| row["expression_normalized"] == *claim);
        assert_eq!(row.unwrap()["verdict"], step["verdict"]);
        assert_eq!(row.unwrap()["timeout_ms"], PATIENT_MS);
        assert_eq!(
            server.verify(claim.as_str().unwrap())["verdict"],
            step["verdict"]
        );
    }
}

#[test]
fn one_deadline_covers_all_steps() {
    let scratch = Scratch::new();
    // Each takes most of a second to give up on, so a deadline for each would not be met by any.
    let open = "∀ n : ℕ, ∃ p, n < p ∧ Nat.Prime p ∧ Nat.Prime (p + 2)";
    let mut steps = vec![open; 99];
    steps.push("2 < 1");
    let arguments = json!({"steps": steps, "timeout_ms": 1000});
    let report = server(&scratch).result("boundary_report", arguments);
    assert_eq!(report["steps"][99]["reason_code"], "TIMEOUT", "{report}");
    assert_eq!(report["steps"][99]["detail"], "no answer within 1000 ms");
    assert_eq!(report["verified_prefix"], 0);
}

#[test]
fn input_past_a_limit_is_refused_and_leaves_no_row() {
    let scratch = Scratch::new();
    let mut server = server(&scratch);
    for (arguments, complaint) in [
        (json!({"steps": []}), "no steps"),
        (json!({"steps": vec!["1 = 1"; 101]}), "limit of 100"),
        (
            json!({"steps": vec!["1".repeat(40_000); 2]}),
            "limit of 65536 bytes",
        ),
        (
            json!({"steps": ["1 = 1"], "assumptions": " ".repeat(5000)}),
            "limit of 4096 bytes",
        ),
        (json!({"steps": "1 = 1"}), "steps: invalid type"),
    ] {
        let result = server.call("locate_first_error", arguments);
        assert_eq!(result["isError"], true, "{result}");
        assert!(text(&result, 0).contains(complaint), "{result}");
    }
    assert_eq!(scratch.ledger_rows().len(), 0);
}
