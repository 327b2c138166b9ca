//! Rows whose answer depends on the machine, and a machine that cannot answer at all.

use std::fs;

use serde_json::json;

use super::{Rig, column, printed, quick, read};
use crate::stand_in::eventually;
use crate::support::Run;

#[test]
fn a_worker_s_death_makes_a_run_incomplete_and_a_budget_of_steps_does_not() {
    let rig = Rig::new();
    let out_of_steps = "say {'type':'verdict','id':#,'verdict':'UNDECIDED',\
        'reason_code':'DEPTH_LIMIT','detail':'Lean ran out of memory'}";
    let rows = [
        json!({"expression": out_of_steps}),
        json!({"id": "m", "expression": "exit INTERNAL PANIC: out of memory"}),
        json!({"expression": "abort Stack overflow detected."}),
        json!({"statement": "pid", "proof": "exit in /home/someone"}),
    ];
    (rig.scratch).write("rows", rows.map(|row| format!("{row}\n")).concat());
    let manifest = printed(rig.run("batch rows --out run"), 4);
    let cut = json!([
        {"line": 2, "id": "m", "cutoff": "memory"},
        {"line": 3, "cutoff": "stack"},
        {"line": 4, "cutoff": "crash"},
    ]);
    assert_eq!(manifest["status"], "incomplete");
    assert_eq!(manifest["incomplete_rows"], cut);
    assert_eq!(manifest["counts"]["reason_codes"]["DEPTH_LIMIT"], 3);
    let published = column(&rig.scratch, "run", "detail").to_string();
    assert!(!published.contains("/home/someone"), "{published}");
    assert!(read(&rig.scratch, "ledger.jsonl").contains("3): in /home/someone"));

    let again = printed(rig.run("reproduce run"), 0);
    assert_eq!(again["compared"], 1);
    assert_eq!(again["skipped_rows"], cut);
}

#[test]
fn a_row_that_meets_the_backstop_is_listed_and_never_counts_as_differing() {
    let rig = Rig::new();
    rig.scratch.write("rows", rig.gated());
    let cut = json!([{"line": 1, "cutoff": "backstop"}]);
    let manifest = printed(rig.run("batch rows --out short --timeout-ms 50"), 4);
    assert_eq!(manifest["incomplete_rows"], cut);
    assert_eq!(manifest["budgets"]["backstop_ms"], 50);

    let unasked = rig.run("reproduce short");
    assert!(unasked.stderr.contains("no row could be"), "{unasked:?}");
    let unasked = printed(unasked, 4);
    assert_eq!(unasked["verdicts_match"], false);
    assert_eq!(unasked["compared"], 0);

    rig.open_gate();
    printed(rig.run("batch rows --out whole"), 0);
    fs::remove_file(rig.scratch.path().join("gate")).unwrap();
    let slower = printed(rig.run("reproduce whole --timeout-ms 50"), 4);
    assert_eq!(slower["incomplete_rows"], cut);
    assert_eq!(slower["differences"], json!([]));
    assert_eq!(slower["verdicts_match"], false);
}

#[test]
fn a_worker_that_someone_kills_costs_no_row() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..1) + &rig.gated());
    let batch = rig.start("batch rows --out run --jobs 1");
    rig.await_lines("run/results.jsonl", 1);
    let worker = rig.stand_in.processes()[0];
    // SAFETY: the call takes no pointers.
    unsafe { libc::kill(worker.cast_signed(), libc::SIGKILL) };
    rig.open_gate();
    let manifest = printed(batch.wait_with_output().unwrap().into(), 0);
    assert_eq!(manifest["counts"]["verdicts"]["VALID"], 2);
}

#[test]
fn a_worker_that_is_killed_as_it_starts_is_started_again() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..3));
    rig.stand_in.at_startup("hang");
    let batch = rig.start("batch rows --out run --jobs 1");
    eventually("it starts", || !rig.stand_in.processes().is_empty());
    let worker = rig.stand_in.processes()[0];
    fs::remove_file(rig.stand_in.prelude.join("startup")).unwrap();
    // SAFETY: the call takes no pointers.
    unsafe { libc::kill(worker.cast_signed(), libc::SIGKILL) };
    let manifest = printed(batch.wait_with_output().unwrap().into(), 0);
    assert_eq!(manifest["counts"]["verdicts"]["VALID"], 3);

    rig.stand_in.at_startup("abort every time");
    (rig.run("batch rows --out never")).assert_failed(1, "SIGABRT");
}

#[test]
fn without_a_working_harness_no_row_is_written() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..3));
    let mut without = rig.command("batch rows --out run");
    Run::of(without.env("REI_CHECKER_LEAN_BINARY", "/no/such/harness"))
        .assert_failed(1, "/no/such/harness");
    assert!(!rig.scratch.path().join("run").exists());

    rig.stand_in.at_startup("exit incompatible header");
    (rig.run("batch rows --out run")).assert_failed(1, "incompatible header");
    assert_eq!(read(&rig.scratch, "run/results.jsonl"), "");
}

#[test]
fn a_ledger_that_cannot_be_written_stops_the_run() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..3));
    (rig.run("batch rows --out run --ledger rows/ledger")).assert_failed(1, "not recorded");
    assert_eq!(read(&rig.scratch, "run/results.jsonl"), "");
}
