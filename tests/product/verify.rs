//! `verify` with real Lean: what it takes in, prints and records.

use crate::support::{Run, Scratch};

const DOUBLE: &str = "-- Twice a number.\ndef double (n : ℕ) : ℕ :=\n  2 * n\n";

fn utf16(text: &str, unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit_bytes).collect()
}

#[test]
fn prints_the_contract_s_fields_and_records_each_call() {
    let scratch = Scratch::new();
    let valid = scratch.run(&["verify", "1 + 1 = 2"]);
    valid.assert_decided("VALID");
    let answer = valid.json();
    let mut fields: Vec<_> = answer.as_object().unwrap().keys().collect();
    fields.sort();
    assert_eq!(fields, ["checker_version", "elapsed_ms", "verdict"]);
    assert_eq!(valid.stderr, "");

    let invalid = scratch.run(&["verify", "1 + 1 = 3"]);
    invalid.assert_decided("INVALID");
    let undecided = scratch.run(&["verify", "1 +"]);
    undecided.assert_undecided("PARSE_FAILURE", "");

    let rows = scratch.ledger_rows();
    let verdicts: Vec<_> = rows.iter().map(|row| &row["verdict"]).collect();
    assert_eq!(verdicts, ["VALID", "INVALID", "UNDECIDED"]);
}

#[test]
fn a_claim_may_start_with_a_minus_sign() {
    let scratch = Scratch::new();
    for arguments in [
        &["verify", "-1 < 0"][..],
        &["verify", "--timeout-ms=50000", "-1<0"],
        &["verify", "-(2) = -2", "--timeout-ms", "50000"],
        &["verify", "-h < 0", "--context", "def h : Int := 1"],
        &["verify", "-x=-1", "--context=def x : Int := 1"],
    ] {
        scratch.run(arguments).assert_decided("VALID");
    }
}

#[test]
fn a_claim_that_starts_with_hyphens_reaches_the_checker_unchanged() {
    for arguments in [&["--1 = 1"][..], &["--x=x"], &["-1"], &["--", "-x"]] {
        let scratch = Scratch::new();
        let mut command = scratch.command();
        let run = Run::of(command.args(["verify", "--timeout-ms=0"]).args(arguments));
        run.assert_undecided("TIMEOUT", "0 ms");
        let recorded = &scratch.ledger_rows()[0]["expression_normalized"];
        assert_eq!(recorded, arguments[arguments.len() - 1]);
    }
}

#[test]
fn reads_the_claim_from_stdin_as_shells_pipe_it() {
    let scratch = Scratch::new();
    let windows = "\u{feff}2 ≤ 3\r\n";
    for input in [
        "2 ≤ 3\n".into(),
        windows.into(),
        utf16(windows, u16::to_le_bytes),
    ] {
        let run = Run::with_stdin(scratch.command().args(["verify", "-"]), input);
        run.assert_decided("VALID");
    }
}

#[test]
fn a_context_gives_one_result_however_it_is_saved() {
    let scratch = Scratch::new();
    let inline = scratch.run(&["verify", "double 4 = 8", "--context", DOUBLE]);
    inline.assert_decided("VALID");
    let windows = format!("\u{feff}{}", DOUBLE.replace('\n', "\r\n"));
    for content in [
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into_bytes(),
    ] {
        scratch.write("c.lean", content);
        let run = scratch.run(&["verify", "double 4 = 8", "--context-file", "c.lean"]);
        run.assert_decided("VALID");
    }
}

#[test]
fn an_unreadable_context_file_is_a_failure_and_not_a_verdict() {
    let scratch = Scratch::new();
    scratch.write("latin1.lean", b"def caf\xe9 := 1");
    scratch.write("unmarked.lean", utf16("def a := 1", u16::to_le_bytes));
    for (file, complaint) in [
        ("absent.lean", "cannot read absent.lean: No such file"),
        (".", "Is a directory"),
        ("latin1.lean", "save it as UTF-8"),
        ("unmarked.lean", "save it as UTF-8"),
    ] {
        let run = scratch.run(&["verify", "1 = 1", "--context-file", file]);
        run.assert_failed(1, complaint);
    }
    assert!(scratch.ledger_rows().is_empty());
}

#[test]
fn size_limits_are_exact() {
    let scratch = Scratch::new();
    let padded = |text: &str, size: usize| text.to_owned() + &" ".repeat(size - text.len());
    let verify = |claim_size, context_size| {
        let context = format!("\u{feff}{}", padded("def a : Nat := 1", context_size));
        scratch.write("c.lean", utf16(&context, u16::to_le_bytes));
        let mut command = scratch.command();
        command.args(["verify", "-", "--context-file=c.lean", "--timeout-ms=60000"]);
        Run::with_stdin(&mut command, padded("a = 1", claim_size))
    };
    verify(65_536, 262_144).assert_decided("VALID");
    verify(65_537, 100).assert_undecided("UNSUPPORTED_SYNTAX", "claim is longer");
    verify(100, 262_145).assert_undecided("UNSUPPORTED_SYNTAX", "context is longer");
    verify(100, 2_000_000).assert_undecided("UNSUPPORTED_SYNTAX", "262144 bytes");
}

#[test]
fn endless_input_is_refused() {
    let run = Scratch::new().run(&["verify", "1 = 1", "--context-file", "/dev/zero"]);
    run.assert_undecided("UNSUPPORTED_SYNTAX", "context is longer");
}

#[test]
fn the_largest_timeout_is_accepted() {
    let most = u64::MAX.to_string();
    let run = Scratch::new().run(&["verify", "1 = 1", "--timeout-ms", &most]);
    run.assert_decided("VALID");
}

#[test]
fn an_unrecorded_answer_is_printed_and_the_command_fails() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    let run = scratch.run(&["verify", "1 = 1", "--ledger", "file/ledger.jsonl"]);
    assert_eq!(run.json()["verdict"], "VALID");
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("was not recorded"), "{run:?}");
}
