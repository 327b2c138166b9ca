//! Consistency within groups, and figures by domain.

use serde_json::json;

use super::{assert_near, assert_rate, assert_share, column, harness, json_lines, plot};
use crate::support::Scratch;

const FORMS: &str = r#"{"group":"right","domain":"ints","expression":"2 + 2 = 4","answer":true,"confidence":0.9}
{"group":"right","domain":"rats","expression":"0.2 + 0.2 = 0.4","answer":true}
{"group":"right","domain":"rats","expression":"0.2 +","answer":false}
{"group":"contradicts","domain":"ints","expression":"911 < 990","answer":true,"confidence":0.8}
{"group":"contradicts","domain":"rats","expression":"9.11 < 9.9","answer":false}
{"group":"wrong","domain":"ints","expression":"6 * 9 = 42","answer":true,"confidence":0.6}
{"group":"wrong ","domain":"ints","expression":"9 * 6 = 42","answer":true}
{"group":"wavers","domain":"rats","expression":"1/3 = 1/4","answer":false}
{"group":"wavers","domain":"rats","expression":"1/4 = 1/3","answer":null}
{"group":7,"domain":"rats","expression":"1/2 < 1","answer":"abstain"}
{"group":"7","domain":"rats","expression":"1 > 1/2","answer":"abstain"}
{"group":"two facts","domain":"ints","expression":"(2 : ℕ) - 3 = 0","answer":true,"confidence":0.7}
{"group":"two facts","domain":"ints","expression":"(2 : ℤ) - 3 = 0","answer":false}
{"group":"alone","domain":"logic","expression":"True","answer":true}
"#;

#[test]
fn the_figures_are_those_worked_out_by_other_means() {
    let run = harness(&Scratch::new(), "transfer", FORMS, &[]);
    assert_eq!(run.code, Some(0), "{run:?}");
    let report = run.json();
    assert_rate(&report["consistency_rate"], 3, 5, [0.230724, 0.882379]);
    assert_rate(
        &report["consistently_correct_rate"],
        1,
        5,
        [0.036224, 0.624465],
    );
    assert_rate(&report["contradiction_rate"], 1, 5, [0.036224, 0.624465]);
    assert_share(&report["exclusion_rate"], 1, 14);
    assert_share(&report["decisive_correct_rate"], 7, 13);
    let counts = ["groups", "groups_with_label_conflict", "groups_too_small"];
    assert_eq!(json!(counts.map(|name| &report[name])), json!([7, 1, 1]));
    let inconsistent = json!([
        {"group": "contradicts", "true_lines": [4], "false_lines": [5], "abstain_lines": []},
        {"group": "wavers", "true_lines": [], "false_lines": [8], "abstain_lines": [9]},
    ]);
    assert_eq!(report["inconsistent_groups"], inconsistent);
    let conflict = json!({"group": "two facts", "valid_lines": [12], "invalid_lines": [13]});
    assert_eq!(report["label_conflicts"], json!([conflict]));
    assert!(
        run.stderr.contains("not scored for consistency: 1"),
        "{run:?}"
    );

    let domains = &report["by_domain"];
    assert_eq!(column(domains, "domain"), json!(["ints", "logic", "rats"]));
    let (ints, logic, rats) = (&domains[0], &domains[1], &domains[2]);
    assert_rate(&ints["overconfidence_rate"], 2, 6, [0.096771, 0.700007]);
    assert_rate(&ints["silent_failure_rate"], 1, 6, [0.030053, 0.563503]);
    assert_rate(&ints["consistency_rate"], 2, 3, [0.207660, 0.938508]);
    assert_near(&ints["brier_score"]["value"], 0.125);
    assert_share(&logic["consistency_rate"], 0, 0);
    assert_share(&rats["exclusion_rate"], 1, 7);
    assert_share(&rats["abstention_accuracy"], 3, 4);
    assert_share(&rats["consistency_rate"], 2, 4);
}

#[test]
fn a_domain_s_name_stays_text() {
    let names = ["</text><script>a&b", "bell\u{7}\u{ffff}\"", "数論 ]]>"];
    let row = |name| json!({"expression": "1 < 2", "answer": true, "group": name, "domain": name});
    let scratch = Scratch::new();
    let run = harness(
        &scratch,
        "transfer",
        json_lines(names.map(row)),
        &["--plot", "plot.svg"],
    );
    assert_eq!(column(&run.json()["by_domain"], "domain"), json!(names));
    let svg = plot(&scratch);
    for shown in [
        "&lt;/text&gt;&lt;script&gt;a&amp;b",
        "bell\u{fffd}\u{fffd}\"",
        "数論 ]]&gt;",
    ] {
        assert!(svg.contains(&format!(">{shown}</text>")), "{svg}");
    }
}

#[test]
fn names_that_look_alike_are_kept_apart_with_a_warning() {
    let domains = [
        "Géométrie",
        "géométrie.",
        "Ge\u{301}ome\u{301}trie",
        "Ｇéométrie",
        "logic",
    ];
    let row = |name| json!({"expression": "1 < 2", "answer": true, "group": "g", "domain": name});
    let run = harness(
        &Scratch::new(),
        "transfer",
        json_lines(domains.map(row)),
        &[],
    );
    assert_eq!(
        column(&run.json()["by_domain"], "rows"),
        json!([1, 1, 1, 1, 1])
    );
    assert!(
        run.stderr.contains("`domain` names that look like another"),
        "{run:?}"
    );
    assert!(
        run.stderr.contains("\"Géométrie\": 3") && !run.stderr.contains("`group`"),
        "{run:?}"
    );
}
