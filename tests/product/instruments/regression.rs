//! Replaying a ledger or a run.

use std::fs;

use serde_json::{Value, json};

use super::{assert_rate, assert_share, column, harness, json_lines, plot};
use crate::stand_in::StandIn;
use crate::support::{Run, Scratch};

/// A row as the oldest releases wrote it, with more fields.
fn row(claim: &str, verdict: &str, mut more: Value) -> Value {
    more["expression_normalized"] = claim.into();
    more["verdict"] = verdict.into();
    more
}

fn decided(claim: &str, verdict: &str) -> Value {
    row(claim, verdict, json!({}))
}

fn timed_out(claim: &str, timeout_ms: u32) -> Value {
    let more = json!({"reason_code": "TIMEOUT", "timeout_ms": timeout_ms});
    row(claim, "UNDECIDED", more)
}

fn with_stand_in(stand_in: &StandIn, rows: &[Value], options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let mut command = scratch.command_with(stand_in);
    command.args(["harness", "regression", "-"]).args(options);
    Run::with_stdin(&mut command, json_lines(rows.to_vec()))
}

#[test]
fn gains_losses_and_flips_are_listed_and_counted_once_for_each_call() {
    let rows = [
        decided("1 + 1 = 2", "VALID"),
        decided("1/3 = 1/4", "VALID"),
        decided("g 1 = 1", "INVALID"),
        row("2 < 3", "UNDECIDED", json!({"reason_code": "A_LATER_CODE"})),
        row("1 +", "UNDECIDED", json!({"reason_code": "OUT_OF_SCOPE"})),
        decided("g 1 = 1", "INVALID"),
        row(
            "g 1 = 1",
            "VALID",
            json!({"context": "def g (n : Nat) := n"}),
        ),
        row(
            "\"a b\".length = 4",
            "VALID",
            json!({"expression": "\"a  b\".length = 4"}),
        ),
        timed_out("1 + 1 = 2", 0),
        timed_out("3 < 4", 0),
        row("1 + 1", "UNDECIDED", json!({"truncated": ["expression"]})),
        row("1 = 1", "VALID", json!({"tool": "a_later_tool"})),
        json!({"verdict": "VALID"}),
        row("1 + 1 = 2", "VALID", json!({"truncated": ["detail"]})),
    ];
    let scratch = Scratch::new();
    let torn = json_lines(rows) + r#"{"ts_utc":"2026-"#;
    let run = harness(&scratch, "regression", torn, &["--plot", "plot.svg"]);
    assert_eq!(run.code, Some(3), "{run:?}");
    let report = run.json();
    let counts = ["rows", "calls", "unchanged"].map(|name| &report[name]);
    assert_eq!(json!(counts), json!([15, 8, 5]));
    assert_rate(&report["flip_rate"], 1, 5, [0.036224, 0.624465]);
    assert_rate(&report["newly_undecided_rate"], 1, 5, [0.036224, 0.624465]);
    assert_rate(&report["newly_decided_rate"], 1, 3, [0.061492, 0.792340]);
    assert_share(&report["exclusion_rate"], 4, 15);
    assert_eq!(
        column(&report["flipped"], "expression"),
        json!(["1/3 = 1/4"])
    );
    assert_eq!(column(&report["newly_decided"], "line"), json!([4]));
    let loss = &report["newly_undecided"][0];
    assert_eq!(json!([loss["line"], loss["rows"]]), json!([3, 2]));
    assert_eq!(loss["before"], json!({"verdict": "INVALID"}));
    assert_eq!(
        loss["after"],
        json!({"verdict": "UNDECIDED", "reason_code": "OUT_OF_SCOPE"})
    );
    assert_eq!(
        column(&report["not_replayed"], "line"),
        json!([11, 12, 13, 15])
    );
    let causes = column(&report["not_replayed"], "cause");
    for (index, cause) in ["only the start", "no tool", "no expression", "not JSON"]
        .iter()
        .enumerate()
    {
        assert!(causes[index].as_str().unwrap().contains(cause), "{causes}");
    }
    assert!(plot(&scratch).contains(">4/15</text>"));
}

#[test]
fn the_first_release_s_ledger_replays_without_loss() {
    let fixture = include_str!("../../fixtures/ledger-0.4.0.jsonl");
    let run = harness(&Scratch::new(), "regression", fixture, &[]);
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_share(&run.json()["newly_undecided_rate"], 0, 5);
    assert_eq!(column(&run.json()["not_replayed"], "line"), json!([8]));
}

#[test]
fn proof_checks_are_replayed_and_the_ledger_is_left_as_it_was() {
    let scratch = Scratch::new();
    let check =
        |options: &[&str]| scratch.run(&[&["check", "--timeout-ms=60000"], options].concat());
    check(&["--statement", "1 < 2", "--proof", "by omega"]);
    check(&["--statement", "1 < 2", "--proof", "sorry"]);
    scratch.write("Solution.lean", "theorem t : 1 < 3 := by omega");
    scratch.write("Challenge.lean", "theorem t : 1 < 4 := sorry");
    check(&["Solution.lean", "--challenge", "Challenge.lean"]);
    let ledger = || fs::read_to_string(scratch.path().join("ledger.jsonl")).unwrap();
    let recorded = ledger();
    let run = scratch.run(&["harness", "regression", "ledger.jsonl"]);
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_share(&run.json()["flip_rate"], 0, 3);
    assert_eq!(ledger(), recorded);

    let swapped =
        (recorded.replace("\"by omega\"", "\"rfl\"")).replace("\"sorry\"", "\"by decide\"");
    let run = harness(&Scratch::new(), "regression", swapped, &[]);
    assert_eq!(run.code, Some(3), "{run:?}");
    let statuses = |side| column(&column(&run.json()["flipped"], side), "proof_status");
    assert_eq!(statuses("before"), json!(["VERIFIED_PROOF", "REJECTED"]));
    assert_eq!(statuses("after"), json!(["REFUTED", "VERIFIED_PROOF"]));
}

#[test]
fn a_run_is_replayed_and_its_bad_rows_named() {
    let scratch = Scratch::new();
    let rows = ["1 < 2", "2 < 1", "1 < 2"].map(|claim| json!({"expression": claim}));
    scratch.write("claims.jsonl", json_lines(rows) + "junk\n");
    scratch.run(&["batch", "claims.jsonl", "--out", "run"]);
    let run = scratch.run(&["harness", "regression", "run"]);
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_share(&run.json()["flip_rate"], 0, 2);
    assert_eq!(column(&run.json()["not_replayed"], "line"), json!([4]));
    let not_a_run = scratch.run(&["harness", "regression", "."]);
    not_a_run.assert_failed(1, "is not a run");
}

#[test]
fn a_run_s_results_file_is_replayed_with_its_proofs() {
    let rows = [json!({"line": 4, "statement": "1 < 2", "proof": "sorry",
        "verdict": "VALID", "proof_status": "VERIFIED_PROOF", "elapsed_ms": 1})];
    let run = harness(&Scratch::new(), "regression", json_lines(rows), &[]);
    assert_eq!(run.code, Some(3), "{run:?}");
    let flipped = &run.json()["flipped"];
    assert_eq!(flipped[0]["after"]["proof_status"], "REJECTED");
}

#[test]
fn a_slow_machine_makes_no_loss_and_more_time_no_gain() {
    let rows = [
        row("work 300", "VALID", json!({"timeout_ms": 1.0})),
        timed_out("work 30000", 20),
        timed_out("pid", 0),
        timed_out("pid", 60_000),
    ];
    let run = with_stand_in(&StandIn::new(), &rows, &[]);
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_eq!(run.json()["unchanged"], 2);
    assert_eq!(
        column(&run.json()["newly_decided"], "expression"),
        json!(["pid"])
    );
}

#[test]
fn any_row_that_the_checker_now_contradicts_is_a_flip() {
    let rows = ["VALID", "INVALID", "VALID"].map(|verdict| decided("pid", verdict));
    let run = with_stand_in(&StandIn::new(), &rows, &[]);
    assert_eq!(run.code, Some(3), "{run:?}");
    assert_eq!(column(&run.json()["flipped"], "line"), json!([2]));
}

#[test]
fn a_call_that_is_cut_off_is_neither_a_loss_nor_a_pass() {
    let rows = [decided("hang", "VALID")];
    let run = with_stand_in(&StandIn::new(), &rows, &["--timeout-ms", "50"]);
    assert_eq!(run.code, Some(4), "{run:?}");
    assert_eq!(
        column(&run.json()["incomplete"], "cutoff"),
        json!(["backstop"])
    );
    assert_share(&run.json()["newly_undecided_rate"], 0, 0);
}

#[test]
fn a_failure_to_run_is_no_regression() {
    let stand_in = StandIn::new();
    with_stand_in(&stand_in, &[], &[]).assert_failed(1, "has no rows");
    with_stand_in(&stand_in, &[json!({})], &[]).assert_failed(1, "line 1: missing field `verdict`");
    stand_in.at_startup("exit broken");
    with_stand_in(&stand_in, &[decided("pid", "VALID")], &[]).assert_failed(1, "did not start");
}
