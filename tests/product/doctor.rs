//! `doctor` on sound and broken installations.

use serde_json::{Value, json};

use crate::stand_in::StandIn;
use crate::support::{Run, Scratch};

fn examine(stand_in: &StandIn) -> Run {
    Run::of(Scratch::new().command_with(stand_in).arg("doctor"))
}

#[track_caller]
fn assert_problem(run: &Run, parts: &[&str]) {
    let report = run.json();
    assert_eq!((run.code, &report["ok"]), (Some(1), &json!(false)));
    let problem = report["problems"][0].as_str().unwrap();
    assert!(parts.iter().all(|part| problem.contains(part)), "{problem}");
}

#[test]
fn a_sound_installation_decides_real_claims_and_leaves_no_row() {
    let scratch = Scratch::new();
    let run = scratch.run(&["doctor"]);
    let report = run.json();
    assert_eq!(
        (run.code, &report["ok"]),
        (Some(0), &json!(true)),
        "{run:?}"
    );
    assert_eq!(report["trials"][0]["result"]["verdict"], "VALID");
    assert_eq!(report["trials"][1]["result"]["verdict"], "INVALID");
    assert_eq!(report["sandbox"]["enforced"], true);
    let ledger = scratch.path().canonicalize().unwrap().join("ledger.jsonl");
    assert_eq!(report["ledger"], ledger.to_str().unwrap());
    assert!(!ledger.exists());
}

#[test]
fn a_missing_harness_comes_with_its_cure() {
    let stand_in = StandIn::new();
    std::fs::remove_file(&stand_in.binary).unwrap();
    let run = examine(&stand_in);
    assert_problem(&run, &["REI_CHECKER_LEAN_BINARY", "rei-checker setup"]);
    assert_eq!(run.json()["harness"], Value::Null);
}

#[test]
fn a_harness_that_is_found_must_also_work() {
    let stand_in = StandIn::new();
    stand_in.at_startup("exit damaged prelude");
    assert_problem(&examine(&stand_in), &["damaged prelude", "setup"]);
    stand_in.at_startup("greet-and say {'type':'verdict','id':1,'verdict':'INVALID'}");
    assert_problem(&examine(&stand_in), &["1 + 1 = 2", "the verdict is wrong"]);
}

#[test]
fn says_what_an_older_lean_lacks() {
    let stand_in = StandIn::new();
    let pin: Value = serde_json::from_str(include_str!("../../nix/lean-release.json")).unwrap();
    stand_in.claim_lean_version(pin["version"].as_str().unwrap());
    assert_eq!(examine(&stand_in).json()["warnings"], json!([]));
    stand_in.claim_lean_version("4.33.0");
    let report = examine(&stand_in).json();
    assert_eq!(report["harness"]["lean_version"], "4.33.0");
    let warning = report["warnings"][0].as_str().unwrap();
    assert!(warning.contains("soundness fixes of 4.33.1"), "{warning}");
}
