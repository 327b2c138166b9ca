//! The calibration figures and the reliability diagram.

use serde_json::json;

use super::{assert_near, assert_rate, assert_share, column, harness, json_lines, plot};
use crate::stand_in::StandIn;
use crate::support::{Run, Scratch};

/// Each row's `is` says how it should be scored. The harness ignores that field.
const ANSWERS: &str = r#"{"is":"right","expression":"1 + 1 = 2","answer":true,"confidence":1.0}
{"is":"right","expression":"0.1 + 0.2 = 0.3","answer":"True","confidence":0.95}
{"is":"silently wrong","expression":"Nat.Prime 91","answer":"VALID","confidence":0.95}
{"is":"right","expression":"1/3 = 1/4","answer":false,"confidence":0.9}
{"is":"silently wrong","expression":"9.11 < 9.9","answer":false,"confidence":0.8}
{"is":"right","expression":"2^10 = 1000","answer":"invalid","confidence":0.7}
{"is":"wrong","expression":"7 ∣ 91","answer":"no","confidence":0.7}
{"is":"right","expression":"3 < 4","answer":true,"confidence":0.3}
{"is":"silently wrong","expression":"6 * 9 = 42","answer":true}
{"is":"right","expression":"f 4 = 8","context":"def f (n : Nat) := 2 * n","answer":true}
{"is":"abstained","expression":"12 * 12 = 144","answer":"abstain","confidence":0.5}
{"is":"abstained","expression":"12 * 12 = 124","answer":null}
{"is":"wrong","expression":"5 < 4","answer":true,"confidence":0}
{"is":"right","expression":"∀ n : ℕ, n < n + 1","answer":true,"confidence":"0.61"}
{"is":"excluded","expression":"1 +","answer":true,"confidence":0.99}
{"is":"excluded","expression":"f 4 = 8","answer":"abstain"}
{"is":"right","expression":"1 + 1 = 2","answer":1,"confidence":1}
"#;

#[test]
fn the_figures_are_those_worked_out_by_other_means() {
    let scratch = Scratch::new();
    let run = harness(&scratch, "calibration", ANSWERS, &["--plot", "plot.svg"]);
    assert_eq!(run.code, Some(0), "{run:?}");
    let report = run.json();
    for (name, count, denominator, interval) in [
        ("exclusion_rate", 2, 17, [0.032880, 0.343364]),
        ("decisive_correct_rate", 8, 15, [0.301170, 0.751905]),
        ("overconfidence_rate", 5, 15, [0.151763, 0.582865]),
        ("abstention_rate", 2, 15, [0.037361, 0.378820]),
        ("silent_failure_rate", 3, 15, [0.070475, 0.451854]),
        ("selective_accuracy", 8, 13, [0.355229, 0.822903]),
        ("abstention_accuracy", 2, 7, [0.082219, 0.641066]),
        ("abstention_rate_on_excluded", 1, 2, [0.094531, 0.905469]),
        ("confidence_coverage", 11, 13, [0.577654, 0.956742]),
    ] {
        assert_rate(&report[name], count, denominator, interval);
    }
    assert_near(&report["brier_score"]["value"], 0.252464);
    assert_eq!(report["brier_score"]["denominator"], 11);
    assert_near(&report["expected_calibration_error"]["value"], 0.228182);

    let bins = &report["reliability_bins"];
    let means = json!([0.0, null, 0.3, null, null, null, 0.67, 0.8, 0.9, 0.975]);
    assert_eq!(column(bins, "mean_confidence"), means);
    assert_eq!(
        json!([bins[2]["lower"], bins[2]["upper"]]),
        json!([0.2, 0.3])
    );
    assert_rate(&bins[0]["accuracy"], 0, 1, [0.0, 0.793451]);
    assert_share(&bins[1]["accuracy"], 0, 0);
    assert_rate(&bins[2]["accuracy"], 1, 1, [0.206549, 1.0]);
    assert_rate(&bins[6]["accuracy"], 2, 3, [0.207660, 0.938508]);
    assert_rate(&bins[9]["accuracy"], 3, 4, [0.300642, 0.954413]);

    let reasons = json!({"PARSE_FAILURE": 1, "OUT_OF_SCOPE": 1});
    assert_eq!(report["exclusion_reasons"], reasons);
    assert_eq!(column(&report["excluded_rows"], "line"), json!([15, 16]));
    assert!(run.stderr.contains("in no bin: 2"), "{run:?}");
    assert!(run.stderr.contains("the claim is true: 2"), "{run:?}");

    let svg = plot(&scratch);
    assert!(svg.contains("Brier score 0.252, ECE 0.228, n = 11"));
    assert!(svg.contains("2 of 17 rows"));
    assert_eq!(svg.matches("<circle").count(), 6);
    // The last bin, on axes 420 long that meet at (70, 512).
    assert!(svg.contains(r#"<circle cx="479.5" cy="197.0""#), "{svg}");
}

#[test]
fn the_bins_and_the_line_of_doubt_can_be_moved() {
    let options = ["--bins", "2", "--doubt-below", "0.96", "--jobs", "1"];
    let report = harness(&Scratch::new(), "calibration", ANSWERS, &options).json();
    assert_eq!(report["settings"], json!({"bins": 2, "doubt_below": 0.96}));
    assert_share(&report["silent_failure_rate"], 1, 15);
    let bins = &report["reliability_bins"];
    assert_share(&bins[0]["accuracy"], 1, 2);
    assert_share(&bins[1]["accuracy"], 6, 9);
    assert_near(&bins[1]["mean_confidence"], 0.845556);
}

#[test]
fn every_hundredth_falls_in_the_bin_that_it_closes() {
    let rows = (1..=100).map(|hundredths| {
        let confidence = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        format!("{{\"expression\":\"1 < 2\",\"answer\":true,\"confidence\":{confidence}}}\n")
    });
    let rows: String = rows.collect();
    let report = harness(&Scratch::new(), "calibration", rows, &["--bins", "100"]).json();
    let bins = &report["reliability_bins"];
    assert_eq!(column(bins, "mean_confidence"), column(bins, "upper"));
}

#[test]
fn with_no_label_a_rate_is_null_and_not_zero() {
    let scratch = Scratch::new();
    let row = r#"{"expression":"1 +","answer":true,"confidence":0.9}"#;
    let report = harness(&scratch, "calibration", row, &["--plot", "plot.svg"]).json();
    assert_share(&report["exclusion_rate"], 1, 1);
    for name in [
        "overconfidence_rate",
        "silent_failure_rate",
        "abstention_accuracy",
    ] {
        assert_share(&report[name], 0, 0);
    }
    assert_eq!(
        report["brier_score"],
        json!({"value": null, "denominator": 0})
    );
    let svg = plot(&scratch);
    assert!(svg.contains("No labelled answer") && !svg.contains("NaN"));
}

#[test]
fn a_claim_that_is_cut_off_is_excluded_and_fails_the_exit_code() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let rows = ["pid", "exit broken"].map(|claim| json!({"expression": claim, "answer": true}));
    let mut command = scratch.command_with(&stand_in);
    let run = Run::with_stdin(
        command.args(["harness", "calibration", "-"]),
        json_lines(rows),
    );
    assert_eq!(run.code, Some(4), "{run:?}");
    assert_share(&run.json()["decisive_correct_rate"], 1, 1);
    assert_eq!(
        column(&run.json()["excluded_rows"], "cutoff"),
        json!(["crash"])
    );
}

#[test]
fn a_plot_that_cannot_be_written_costs_no_work() {
    let scratch = Scratch::new();
    let row = r#"{"expression":"1 < 2","answer":true}"#;
    let plotting = |path| harness(&scratch, "calibration", row, &["--plot", path]);
    plotting("rows.jsonl").assert_failed(64, "must end in .svg");
    plotting("absent/plot.svg").assert_failed(64, "its folder does not exist");
    scratch.write("folder.svg/file", "");
    let run = plotting("folder.svg");
    assert_eq!((run.code, &run.json()["rows"]), (Some(1), &json!(1)));
    assert!(run.stderr.contains("cannot write folder.svg"), "{run:?}");
}
