//! `check` on the command line: its inputs, its limits and its rows.

use serde_json::json;

use super::{PATIENT, assert_ruled, check};
use crate::support::{Run, Scratch};

#[test]
fn each_status_has_its_exit_code_and_a_row_that_is_never_invalid() {
    let scratch = Scratch::new();
    let context = ["--context", "def two := 2"];
    let proved = check(&scratch, "two  = 2", "rfl", &context);
    assert_ruled(&proved, "VERIFIED_PROOF", "");
    assert_ruled(
        &check(&scratch, "0 = 1", "rfl", &[]),
        "REFUTED",
        "proof:1:0",
    );
    assert_ruled(&check(&scratch, "0 = 1", "sorry", &[]), "REJECTED", "hole");
    let alone = scratch.run(&["check", "--statement", "-1 < (0 : Int)", PATIENT]);
    assert_ruled(&alone, "UNDETERMINED", "no proof was given");

    let rows = scratch.ledger_rows();
    let verdicts: Vec<_> = rows.iter().map(|row| &row["verdict"]).collect();
    assert_eq!(verdicts, ["VALID", "UNDECIDED", "UNDECIDED", "UNDECIDED"]);
    for (field, value) in [
        ("tool", "verify_formal"),
        ("expression", "two  = 2"),
        ("proof", "rfl"),
        ("context", "def two := 2"),
    ] {
        assert_eq!(rows[0][field], value);
    }
    assert_eq!(scratch.run(&["stats"]).json()["total"], 0);
    assert_eq!(
        scratch.run(&["stats", "--tool", "verify_formal"]).json()["proof_status_breakdown"],
        json!({"VERIFIED_PROOF": 1, "REFUTED": 1, "REJECTED": 1, "UNDETERMINED": 1})
    );
}

#[test]
fn files_are_read_as_windows_saves_them() {
    let scratch = Scratch::new();
    let challenge = "\u{feff}theorem t : ∀ n : Nat, n ≤ n + 1 := by\r\n  sorry\r\n";
    let utf16 = challenge.encode_utf16().flat_map(u16::to_le_bytes);
    scratch.write("the challenge.lean", utf16.collect::<Vec<_>>());
    let solution = challenge.replace("sorry", "omega");
    let mut command = scratch.command();
    command.args(["check", "-", "--challenge", "the challenge.lean", PATIENT]);

    let run = Run::with_stdin(&mut command, solution);

    assert_ruled(&run, "VERIFIED_PROOF", "");
    assert_eq!(run.json()["theorems"], json!(["t"]));
    assert_eq!(scratch.ledger_rows()[0]["expression_normalized"], "t");
}

#[test]
fn wrong_inputs_are_named() {
    let scratch = Scratch::new();
    for (arguments, code, complaint) in [
        ("check", 64, "required"),
        ("check --proof rfl", 64, "required"),
        ("check a.lean --proof rfl", 64, "cannot be used with"),
        ("check --statement True --challenge a", 64, "cannot be used"),
        ("check absent.lean", 1, "cannot read absent.lean"),
    ] {
        let arguments: Vec<_> = arguments.split(' ').collect();
        scratch.run(&arguments).assert_failed(code, complaint);
    }
    assert!(scratch.ledger_rows().is_empty());
}

#[test]
fn input_past_a_limit_is_undetermined_and_its_row_is_cut() {
    let scratch = Scratch::new();
    scratch.write("long", " ".repeat((4 << 20) + 1));
    scratch.write("short", "");
    for (arguments, field, limit) in [
        ("long", "solution", 4 << 20),
        ("short --challenge long", "challenge", 4 << 20),
        ("--statement True --proof-file long", "proof", 1 << 20),
        ("--statement True --context-file long", "context", 256 << 10),
    ] {
        let run = Run::of(scratch.command().arg("check").args(arguments.split(' ')));
        let detail = format!("the {field} is longer than the limit of {limit} bytes");
        assert_ruled(&run, "UNDETERMINED", &detail);
        let row = scratch.ledger_rows().pop().unwrap();
        assert_eq!(row["truncated"], json!([field]));
    }
}

#[test]
fn deep_nesting_is_undetermined() {
    let scratch = Scratch::new();
    let proof = format!("{}trivial{}", "(".repeat(21_000), ")".repeat(21_000));
    let run = check(&scratch, "True", &proof, &[]);
    assert_ruled(&run, "UNDETERMINED", "nests deeper than 20000 levels");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let scratch = Scratch::new();
    let proof = format!("by fail \"{}\"", "x".repeat(50_000));
    let run = check(&scratch, "True", &proof, &[]);
    assert_ruled(&run, "REFUTED", "xxx…");
    assert!(run.stdout.len() < 21_000);
}
