//! The readable answers, and when there is JSON or colour.

use serde_json::json;

use super::pty::{in_colour, run_at, shown};
use crate::ledger::rows;
use crate::support::{Run, Scratch};

const PATIENT: &str = "--timeout-ms=45000";

#[track_caller]
fn assert_shows(run: &Run, code: i32, lines: &[&str]) {
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), lines, "{run:?}");
    assert_eq!(run.code, Some(code), "{run:?}");
}

#[test]
fn a_verdict_comes_with_its_counterexample_reading_or_cure() {
    let scratch = Scratch::new();
    let verify = |claim| shown(&scratch, &["verify", claim, PATIENT]);
    assert_shows(
        &verify("for all real x, (x+1)^2 = x^2+1"),
        0,
        &[
            "INVALID",
            "  counterexample  x = 1",
            "  read as         for all real x: (x + 1)^2 = x^2 + 1",
        ],
    );
    assert_shows(
        &verify("7 ∣ 2222^555555555555 + 2"),
        0,
        &["INVALID", "  detail  remainder = 1"],
    );
    assert_shows(
        &verify("∀ x < 5, x ≥ 0"),
        2,
        &[
            "UNDECIDED  PARSE_FAILURE",
            "  cause       no type is written for `x`, and the answer may depend on it; write",
            "              one, as in `x : ℕ`, `x : ℤ` or `x : ℝ`",
            "  what to do  rewrite what the cause points to",
        ],
    );
    let quoted = verify(r#""a; read as b" = "c""#);
    assert!(
        quoted.stdout.contains(r#"left side = "a; read as b""#),
        "{quoted:?}"
    );

    let graded = shown(
        &scratch,
        &["check-answer", r"so \boxed{0.3}", "1/3", PATIENT],
    );
    assert_shows(
        &graded,
        0,
        &[
            "INVALID",
            "  detail     left side = 0.3, right side = 1/3",
            "  extracted  0.3",
        ],
    );

    // No advice about the claim would help here.
    let mut command = in_colour(&scratch, &["verify", "1 = 1"]);
    command.env("REI_CHECKER_LEAN_BINARY", "none");
    let text = run_at(500, command).stdout;
    assert!(
        text.contains("OUT_OF_SCOPE") && !text.contains("what to do"),
        "{text}"
    );
}

#[test]
fn a_check_shows_the_axioms_or_the_place_of_the_error() {
    let scratch = Scratch::new();
    let statement = "--statement=∀ a b : Nat, a + b = b + a";
    let run = shown(
        &scratch,
        &["check", statement, "--proof=intro a b; omega", PATIENT],
    );
    assert!(run.stdout.starts_with("VERIFIED_PROOF\n"), "{run:?}");
    assert!(run.stdout.contains("  propext"), "{run:?}");

    // Each of the three letters takes two columns.
    scratch.write(
        "a.lean",
        "-- A file.\r\ntheorem t : 1 = 1 := /-日本語-/ nope\r\n",
    );
    assert_shows(
        &shown(&scratch, &["check", "a.lean", PATIENT]),
        3,
        &[
            "REFUTED  the proof fails; the statement may still be true",
            "  at     line 2 of the solution",
            "         theorem t : 1 = 1 := /-日本語-/ nope",
            "                                         ^",
            "  error  solution:2:29: error: Unknown identifier `nope`",
        ],
    );

    let statement = "--statement=(a b : ℕ) (h : a - b = 0) : a = b";
    assert_shows(
        &shown(&scratch, &["check", "--audit", statement, PATIENT]),
        3,
        &[
            "FINDINGS",
            "  statement",
            "    false     the statement is false as Lean reads it (a = 0, b = 1)",
            "    rounding  `a - b` can stop at 0: `b ≤ a` fails for some values that meet the",
            "              hypotheses (a = 0, b = 1)",
            "  caveat  No finding does not mean that a statement is right: the search is",
            "          incomplete, and it cannot know what the author meant.",
        ],
    );
}

#[test]
fn a_derivation_has_its_wrong_line_marked() {
    let scratch = Scratch::new();
    let steps = [
        "locate-first-error",
        PATIENT,
        "6x + 4 = 2x - 8",
        "4x = -12",
        "x = 3",
        "2x = 6",
    ];
    assert_shows(
        &shown(&scratch, &steps),
        0,
        &[
            "FIRST_ERROR  step 3 is wrong",
            "    1  opening    6x + 4 = 2x - 8",
            "    2  VALID      4x = -12",
            "  > 3  INVALID    x = 3",
            "    4  unchecked  2x = 6",
        ],
    );
    let steps = [
        "boundary-report",
        PATIENT,
        "--assumptions=(n : ℕ) (h : n < 0)",
        "n = 1",
        "n +",
    ];
    let text = shown(&scratch, &steps).stdout;
    for part in [
        "proved up to step 1 of 2\n",
        "  2  UNDECIDED  n +\n                PARSE_FAILURE: ",
        "  warning  the assumptions contradict each other",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

fn with_ledger() -> Scratch {
    let scratch = Scratch::new();
    let timeout = json!({
        "ts_utc": "2026-08-23T00:00:00Z", "verdict": "UNDECIDED", "reason_code": "TIMEOUT",
        "elapsed_ms": 5001, "expression_normalized": "長".repeat(30), "detail": "one\n  two",
    });
    scratch.write("ledger.jsonl", format!("{timeout}\n{}", rows("VALID", 2)));
    scratch
}

#[test]
fn the_ledger_and_its_counts_are_tables() {
    let scratch = with_ledger();
    assert_shows(
        &shown(&scratch, &["stats"]),
        0,
        &[
            "3 calls, 66.7% decided",
            "  verdict    calls  share  median ms  p90 ms  p99 ms",
            "  VALID          2  66.7%          1       1       1",
            "  INVALID        0   0.0%",
            "  UNDECIDED      1  33.3%       5001    5001    5001",
            "  reason_breakdown",
            "    TIMEOUT  1",
        ],
    );
    let first = ["ledger", "--limit=2"];
    let cursor = format!(
        "--cursor={}",
        scratch.run(&first).json()["next_cursor"].as_str().unwrap()
    );
    assert_shows(
        &shown(&scratch, &first),
        0,
        &[
            "time                  answer     ms  claim",
            &format!("2026-08-23T00:00:00Z  TIMEOUT  5001  {}…", "長".repeat(21)),
            "2026-08-22T10:15:30Z  VALID       1  1 + 1 = 2",
            &format!("for more rows, add  {cursor}"),
        ],
    );
    assert_shows(
        &shown(&scratch, &["stats", "--since=2030-01-01"]),
        0,
        &["no calls"],
    );
    assert_shows(
        &shown(&scratch, &["ledger", "--since=2030-01-01"]),
        0,
        &["no rows"],
    );
}

#[test]
fn a_result_with_no_view_of_its_own_shows_every_field_in_order() {
    let scratch = with_ledger();
    assert_shows(
        &shown(&scratch, &["ledger", "--full", "--verdict=UNDECIDED"]),
        0,
        &[
            "rows",
            "  - ts_utc                 2026-08-23T00:00:00Z",
            &format!("    expression_normalized  {}", "長".repeat(30)),
            "    verdict                UNDECIDED",
            "    elapsed_ms             5001",
            "    reason_code            TIMEOUT",
            "    detail                 one",
            "                             two",
            "malformed_lines  0",
        ],
    );

    // Records are a table where one fits.
    let rows = [("日本", 7), ("x", 1234)].map(|(claim, time)| {
        json!({"expression_normalized": claim, "verdict": "VALID", "elapsed_ms": time}).to_string()
    });
    scratch.write("ledger.jsonl", rows.join("\n"));
    let at = |columns| {
        let mut command = in_colour(&scratch, &["ledger", "--full"]);
        command.env("NO_COLOR", "1");
        run_at(columns, command)
    };
    for columns in [44, 0] {
        assert_shows(
            &at(columns),
            0,
            &[
                "rows",
                "  expression_normalized  verdict  elapsed_ms",
                "  日本                   VALID             7",
                "  x                      VALID          1234",
                "malformed_lines  0",
            ],
        );
    }
    for columns in [43, 1] {
        assert!(
            at(columns)
                .stdout
                .contains("\n  - expression_normalized  x\n")
        );
    }
}

#[test]
fn json_is_for_pipes_and_for_those_who_ask() {
    let scratch = with_ledger();
    let same: [&[&str]; 5] = [
        &["--json", "stats"],
        &["ledger", "--json"],
        &["version", "--json"],
        &["config", "codex"],
        &["completions", "fish"],
    ];
    for arguments in same {
        let without = arguments.iter().filter(|it| **it != "--json");
        let piped = Run::of(scratch.command().env("CLICOLOR_FORCE", "1").args(without));
        assert_eq!(
            run_at(80, in_colour(&scratch, arguments)).stdout,
            piped.stdout
        );
        assert!(piped.stdout.len() > 50, "{piped:?}");
    }

    let hyphens: [(&[&str], &str); 4] = [
        (&["verify", "--json", "-1 < 0"], "-1 < 0"),
        (&["verify", "-x ≤ 0", "--json"], "-x ≤ 0"),
        (&["verify", "--json", "--", "--json"], "--json"),
        (&["check-answer", "-1", "--json", "-2"], "-1"),
    ];
    for (arguments, claim) in hyphens {
        let arguments = [&arguments[..1], &["--timeout-ms=0"], &arguments[1..]].concat();
        assert!(shown(&scratch, &arguments).json()["verdict"].is_string());
        assert_eq!(
            scratch.ledger_rows().pop().unwrap()["expression_normalized"],
            claim
        );
    }
}

#[test]
fn the_environment_can_turn_colour_off() {
    let scratch = with_ledger();
    let plain = shown(&scratch, &["stats"]).stdout;
    for (name, value, is_coloured) in [
        ("TERM", "xterm", true),
        ("NO_COLOR", "", true),
        ("NO_COLOR", "0", false),
        ("TERM", "dumb", false),
        ("CLICOLOR", "0", false),
    ] {
        let mut command = in_colour(&scratch, &["stats"]);
        command.env("CI", "true").env(name, value);
        let text = run_at(80, command).stdout;
        match is_coloured {
            true => assert!(text.contains("\u{1b}[32mVALID\u{1b}[0m"), "{text:?}"),
            false => assert_eq!(text, plain, "{name}={value}"),
        }
    }
}

#[test]
fn a_batch_shows_its_counts_and_the_first_rows_that_are_not_valid() {
    let scratch = Scratch::new();
    let rows = "name,expression\na,1 = 1\nb,\nc,1 +\n".to_owned() + &"d,1 = 2\n".repeat(10);
    scratch.write("rows.csv", rows);
    let arguments = ["batch", "rows.csv", "--out=run", "--csv=out.csv", "-j1"];
    let run = shown(&scratch, &arguments);
    let digest = scratch.run(&arguments).json()["digest"].take();
    let mut lines = vec![
        "1 VALID  10 INVALID  2 UNDECIDED".to_owned(),
        "  line  answer     claim".into(),
        "     3  UNDECIDED  row 3: the `expression` cell is empty".into(),
        "     4  UNDECIDED  1 +".into(),
    ];
    lines.extend((5..13).map(|line| format!("{line:6}  INVALID    1 = 2")));
    lines.extend([
        "  not VALID  2 more".into(),
        "  results    out.csv, run/results.jsonl".into(),
        format!("  digest     {}", digest.as_str().unwrap()),
    ]);
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), lines);
}
