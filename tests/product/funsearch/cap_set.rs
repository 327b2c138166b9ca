//! Cap sets, and the ways in which a program can be written or be wrong.

use serde_json::json;

use super::{CAP_SET, CUBE, Lab, returning};
use crate::support::Run;

#[test]
fn the_largest_cap_in_four_dimensions_scores_twenty() {
    // The nonzero points of an elliptic quadric.
    let quadric = "from itertools import product\n\
        def solve(n):\n  return [(a, b, c, d) for a, b, c, d in product(range(3), repeat=4)\n\
        if (a*b + c*c + d*d) % 3 == 0 and any((a, b, c, d))]";
    assert_eq!(Lab::new().evaluate(CAP_SET, quadric).score(), 20.0);
}

#[test]
fn each_dimension_has_its_own_score_and_archive() {
    let lab = Lab::new();
    for (dimension, size) in [("1", 2.0), ("8", 256.0)] {
        let mut register = lab.patient("register", CAP_SET);
        let run = Run::with_stdin(register.args(["--dimension", dimension]), CUBE);
        assert_eq!(run.score(), size);
        assert_eq!(run.json()["n_registered"], 1);
    }
    let status = lab.status(CAP_SET);
    assert_eq!(status["dimension"], 4);
    assert_eq!(status["elites"], json!([]));
    let starter = status["starter_program"].as_str().unwrap();
    assert!(lab.evaluate(CAP_SET, starter).score() >= 16.0);
}

#[test]
fn points_may_be_spelled_in_any_plain_way() {
    let points = returning("[(0, 0, 0, 0), [1.0, True, -1, 3], '0012', iter([2, 0, 0, 0])]");
    let run = Lab::new().evaluate(CAP_SET, &points);
    assert_eq!(run.score(), 4.0);
    // Ten of sixteen coordinates are 0, and the points have 4, 1, 2 and 3 of them.
    assert_eq!(run.json()["behavior"], json!([6, 4]));
}

#[test]
fn a_wrong_answer_has_no_score_and_a_reason() {
    let lab = Lab::new();
    for (points, reason) in [
        (
            "['0001', '1111', '0111', '2111']",
            "[1, 1, 1, 1], [0, 1, 1, 1] and [2, 1, 1, 1] are on a line",
        ),
        ("[(1,) * n, (4,) * n]", "[1, 1, 1, 1] occurs twice"),
        ("iter(lambda: (0,) * n, None)", "occurs twice"),
        ("[(0, 1, 2)]", "must be 4 integers, but one is [0,1,2]"),
        ("[(0, 1, 2, 0, 1)]", "must be 4 integers"),
        ("[(0, 1, 2, 0.5)]", "0.5"),
        ("[(0, 1, 2, float('nan'))]", "nan"),
        ("[7]", "a point must be a list or a tuple, but is 7"),
        ("None", "must be a list or a tuple, but is None"),
    ] {
        lab.evaluate(CAP_SET, &returning(points))
            .assert_unscored(reason);
    }
}

#[test]
fn a_broken_program_is_told_where_it_broke() {
    let lab = Lab::new();
    for (program, reason) in [
        ("", "defines no function `solve`"),
        ("def solve(n) return", "SyntaxError"),
        (
            "def solve(n):\n  return 1 // 0",
            "line 2, in solve: return 1 // 0\nZeroDivisionError",
        ),
        ("def solve(n): return solve(n)", "RecursionError"),
        ("raise ValueError('é\\ud800')", "ValueError: é?"),
        ("input()", "EOFError"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("import os; os._exit(7)", "answered (exit status: 7)"),
    ] {
        lab.evaluate(CAP_SET, program).assert_unscored(reason);
    }
}

#[test]
fn what_a_program_prints_is_shown_and_never_read() {
    let program = format!("print('{{\"answer\": 99, \"score\": 99}} é')\n{CUBE}");
    let run = Lab::new().evaluate(CAP_SET, &program);
    assert_eq!(run.score(), 16.0);
    assert_eq!(run.json()["printed"], r#"{"answer": 99, "score": 99} é"#);
}

#[test]
fn a_program_that_takes_over_its_runner_gains_nothing() {
    let lab = Lab::new();
    let forging = |reply: &str| {
        let answers = "sys._getframe(2).f_locals['answers']";
        format!("import sys\ndef solve(n):\n  {answers}.write(b'{reply}\\n')\n  return []")
    };
    for (reply, reason) in [
        (r#"{"score": 99}"#, "wrote to the pipe"),
        (r#"{"answer": 99}"#, "not a list"),
        (
            r#"{"answer": [[0,0,0,0], [1,1,1,1], [2,2,2,2]]}"#,
            "on a line",
        ),
        ("' + b' ' * 2**21 + b'", "longer than 1 MiB"),
    ] {
        lab.evaluate(CAP_SET, &forging(reply))
            .assert_unscored(reason);
    }
}

#[test]
fn a_file_is_the_same_program_however_it_was_saved() {
    let program = format!("# é\n{CUBE}");
    let windows = format!("\u{feff}{}", program.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, windows.into_bytes()] {
        let lab = Lab::new();
        let file = lab.0.write("my program.py", bytes);
        let mut register = lab.command("register", CAP_SET);
        let run = Run::of(register.arg(file).arg("--timeout-s=50"));
        assert_eq!(run.score(), 16.0);
        assert_eq!(lab.status(CAP_SET)["best_program"], program);
    }
}
