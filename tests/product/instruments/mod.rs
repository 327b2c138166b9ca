//! `harness calibration`, `regression` and `transfer`.
//!
//! The expected intervals are SciPy's (`binomtest(k, n).proportion_ci(method="wilson")`), and the
//! bins and Brier scores scikit-learn's (`calibration_curve`, `brier_score_loss`).

mod calibration;
mod reading;
mod regression;
mod transfer;

use serde_json::{Value, json};

use crate::support::{Run, Scratch};

/// Runs a harness on a file with this content, and checks that no ledger appears.
fn harness(scratch: &Scratch, name: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Run {
    scratch.write("rows.jsonl", content);
    let run = scratch.run(&[&["harness", name, "rows.jsonl"], options].concat());
    assert!(!scratch.path().join("ledger.jsonl").exists());
    run
}

fn json_lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    let is_near = found.as_f64().is_some_and(|x| (x - expected).abs() < 1e-6);
    assert!(is_near, "{found} is not {expected}");
}

#[track_caller]
fn assert_share(rate: &Value, count: u32, denominator: u32) {
    let counts = json!([rate["count"], rate["denominator"]]);
    assert_eq!(counts, json!([count, denominator]));
    match denominator {
        0 => assert_eq!(
            *rate,
            json!({"value": null, "count": 0, "denominator": 0, "wilson_95": null})
        ),
        _ => assert_near(&rate["value"], f64::from(count) / f64::from(denominator)),
    }
}

#[track_caller]
fn assert_rate(rate: &Value, count: u32, denominator: u32, [low, high]: [f64; 2]) {
    assert_share(rate, count, denominator);
    assert_near(&rate["wilson_95"][0], low);
    assert_near(&rate["wilson_95"][1], high);
}

/// One field of each item of a list.
fn column(list: &Value, field: &str) -> Value {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[field].clone()).collect()
}

fn plot(scratch: &Scratch) -> String {
    std::fs::read_to_string(scratch.path().join("plot.svg")).unwrap()
}
