//! The command-line forms.

use crate::support::{Run, Scratch};

const PATIENT: &str = "--timeout-ms=45000";

#[test]
fn steps_come_from_arguments_or_from_a_file_saved_on_windows() {
    let scratch = Scratch::new();
    let command = ["locate-first-error", PATIENT, "--assumptions=(x : ℤ)"];
    let listed = ["--", "-x + x", "= 0", "≥ 1"];
    let text = "\u{feff}-x + x\r\n\r\n  = 0\r\n  ≥ 1";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut from_stdin = scratch.command();
    from_stdin.args(command).arg("--steps-file=-");
    for run in [
        Run::of(scratch.command().args(command).args(listed)),
        Run::with_stdin(&mut from_stdin, utf16),
    ] {
        assert_eq!(run.code, Some(0), "{run:?}");
        assert_eq!(run.json()["status"], "FIRST_ERROR", "{run:?}");
        assert_eq!(run.json()["first_invalid_step"], 3);
        assert_eq!(run.json()["opening_steps"][0], 1);
    }
}

#[test]
fn numbered_steps_are_read_without_their_numbers_unless_in_doubt() {
    let scratch = Scratch::new();
    let locate = |steps: &str| {
        scratch.write("steps", steps);
        scratch.run(&["locate-first-error", PATIENT, "--steps-file=steps"])
    };
    for steps in [
        "1. 2 - 3\n2. = -1\n3. -1 < 0\n4. -1 > 0",
        "(1) 2 - 3\n(2) = -1\n(3) -1 < 0\n(4) -1 > 0",
        "- 2 - 3\n- = -1\n- -1 < 0\n- -1 > 0",
        "* 2 - 3\n* = -1\n* -1 < 0\n* -1 > 0",
    ] {
        let run = locate(steps);
        assert_eq!(run.json()["status"], "FIRST_ERROR", "{run:?}");
        assert_eq!(run.json()["first_invalid_step"], 4, "{run:?}");
    }
    locate("1 = 1\n2. -1 < 0").assert_failed(1, "step 2: the leading `2.` could number");
    locate("2 + 2\n(1) = 4").assert_failed(1, "step 2: the leading `(1)` could number");
    // The second line may go on from the first, so it is not the false claim `3 = 12`.
    assert_eq!(
        locate("2 + 2 = 4\n* 3 = 12").json()["status"],
        "INCONCLUSIVE"
    );
}

#[test]
fn an_undecided_step_exits_with_2_and_bad_input_with_1() {
    let scratch = Scratch::new();
    let run = scratch.run(&["boundary-report", PATIENT, "1 = 1", "= y"]);
    assert_eq!(run.code, Some(2), "{run:?}");
    assert_eq!(run.json()["reason_breakdown"]["PARSE_FAILURE"], 1);

    scratch.write("blank.txt", "\n \n");
    scratch.write("long.txt", format!("1 = 1{}= 2", "\n".repeat(200_000)));
    for (file, complaint) in [("blank.txt", "no steps"), ("long.txt", "longer than")] {
        let run = scratch.run(&["boundary-report", "--steps-file", file]);
        run.assert_failed(1, complaint);
    }
}

#[test]
fn an_answer_is_printed_though_its_rows_cannot_be_written() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    let run = scratch.run(&["boundary-report", PATIENT, "1 = 1", "--ledger=file/ledger"]);
    assert_eq!(run.json()["verified_prefix"], 1, "{run:?}");
    assert_eq!(run.code, Some(1), "{run:?}");
    assert!(run.stderr.contains("file/ledger"), "{run:?}");
}
