//! `stats --gaps`.

use serde_json::{Value, json};

use super::{rows, stats_of};
use crate::support::Scratch;

fn undecided(reason: &str, claim: &str, detail: &str) -> String {
    let row = json!({
        "expression_normalized": claim, "verdict": "UNDECIDED", "reason_code": reason, "detail": detail,
    });
    format!("{row}\n")
}

#[test]
fn rows_are_grouped_by_cause_and_culprit_most_frequent_first() {
    let ledger = [
        undecided("OUT_OF_SCOPE", "g 1 = 1", "unknown name `g`"),
        undecided("OUT_OF_SCOPE", "f 1 = 1", "unknown name `f`"),
        rows("VALID", 5),
        undecided("OUT_OF_SCOPE", "f 2 = 1", "unknown name `f`"),
        undecided("OUT_OF_SCOPE", "a", "no strategy applies; read as `a`"),
        undecided("OUT_OF_SCOPE", "b", "no strategy applies; read as `b`"),
        undecided("OUT_OF_SCOPE", "c", "no strategy applies"),
        undecided("UNSUPPORTED_SYNTAX", "f", "`f` is refused"),
    ]
    .concat();
    assert_eq!(stats_of(&ledger, &[]).json().get("gaps"), None);

    let stats = stats_of(&ledger, &["--gaps"]).json();
    let gaps = stats["gaps"].as_array().unwrap().iter();
    let summary = gaps.map(|g| json!([g["count"], g["reason_code"], g["culprit"], g["example"]]));
    let expected = json!([
        [3, "OUT_OF_SCOPE", null, "a"],
        [2, "OUT_OF_SCOPE", "f", "f 1 = 1"],
        [1, "OUT_OF_SCOPE", "g", "g 1 = 1"],
        [1, "UNSUPPORTED_SYNTAX", "f", "f"],
    ]);
    assert_eq!(summary.collect::<Value>(), expected);
}

#[test]
fn a_frequent_gap_survives_thousands_of_rare_ones() {
    let frequent = undecided("OUT_OF_SCOPE", "z", "unknown name `z`");
    let rare = (0..20_000).map(|n| undecided("OUT_OF_SCOPE", "", &format!("unknown name `a{n}`")));
    let ledger = frequent.repeat(2) + &rare.collect::<String>() + &frequent;
    let gaps = stats_of(ledger, &["--gaps"]).json()["gaps"].take();
    assert_eq!(gaps.as_array().unwrap().len(), 100);
    assert_eq!(
        (&gaps[0]["culprit"], &gaps[0]["count"]),
        (&json!("z"), &json!(3))
    );
}

#[test]
fn the_harness_s_own_details_name_their_culprit() {
    let scratch = Scratch::new();
    scratch.run(&["verify", "blorp 3 = 4", "--timeout-ms=60000"]);
    let stats = scratch.run(&["stats", "--gaps"]).json();
    assert_eq!(stats["gaps"][0]["culprit"], "blorp", "{stats}");
}
