//! Pairing a theorem with a problem.

use serde_json::{Value, json};

use super::{assert_refused, each, server};
use crate::support::Scratch;

const TOOL: &str = "mapping_scaffold";

/// For each precondition, its text and the closest thing stated.
fn closest(scaffold: &Value) -> Value {
    let pairings = scaffold["pairings"].as_array().unwrap().iter();
    let stated = |pairing: &Value| {
        json!([
            pairing["precondition"],
            pairing["stated"][0]["text"],
            pairing["stated"][0]["relation"]
        ])
    };
    pairings.map(stated).collect()
}

#[test]
fn prose_is_paired_by_its_words_and_what_is_missing_is_asked() {
    let problem =
        "Let S be a nonempty unbounded metric space. Solve T(x) = x, where T is a contraction.";
    let candidate = "Let X be a non-empty bounded complete metric space and let f be a contraction. Then f has a fixed point.";
    let scaffold = Scratch::new()
        .run(&["search", "scaffold", problem, candidate])
        .json();
    assert_eq!(scaffold["method"], "heuristic");
    assert_eq!(scaffold["signature"]["objects"], json!(["S", "T", "x"]));
    assert_eq!(scaffold["signature"]["goal"], "Solve T(x) = x");
    let expected = json!([
        ["X is a metric space", "S is a metric space", "same_words"],
        ["X is non-empty", "S is nonempty", "same_words"],
        ["X is bounded", "S is unbounded", "negated"],
        ["X is complete", null, null],
        ["f is a contraction", "T is a contraction", "same_words"],
    ]);
    assert_eq!(closest(&scaffold), expected);
    assert_eq!(
        scaffold["questions"][3],
        "The problem does not state “X is complete”. Can it be shown?"
    );
    let form = &scaffold["answer_template"];
    assert_eq!(form["mapping"], json!({"X": null, "f": null}));
    let blank = json!({"text": "X is a metric space", "satisfied": null, "evidence": null});
    assert_eq!(
        (&form["preconditions"][0], &form["applies"]),
        (&blank, &Value::Null)
    );
}

#[test]
fn lean_is_paired_by_unification() {
    let scratch = Scratch::new();
    let mut server = server(&scratch, &[]);
    let mut pair = |problem: &str, candidate: &str| {
        server.result(
            TOOL,
            json!({"problem": problem, "candidate_statement": candidate}),
        )
    };
    let scaffold = pair(
        "(a b : ℕ) (h : 0 < a ∧ a ∣ b + 1) : a ≤ b + 1",
        "Nat.le_of_dvd",
    );
    assert_eq!(
        (&scaffold["method"], &scaffold["conclusion_unifies"]),
        (&json!("exact"), &json!(true))
    );
    assert_eq!(
        scaffold["answer_template"]["mapping"],
        json!({"m": "a", "n": "b + 1"})
    );
    // `0 < a` has the shape of `0 < n`, but is about the other number.
    assert_eq!(
        scaffold["questions"],
        json!(["The problem does not state “0 < b + 1”. Can it be shown?"])
    );
    assert_eq!(
        closest(&scaffold)[3],
        json!(["m ∣ n", "a ∣ b + 1", "unifies"])
    );

    let scaffold = pair("∀ x : ℤ, x < x + 1", "Nat.le_of_dvd");
    assert_eq!(scaffold["conclusion_unifies"], false);
    assert_eq!(
        each(&scaffold["answer_template"]["preconditions"], "text"),
        ["0 < ?n", "?m ∣ ?n"]
    );

    let scaffold = pair(
        "(l : List ℕ) : l = l.erase 0",
        "{α} [BEq α] [LawfulBEq α] (a : α) (l : List α) (h : a ∉ l) : l.erase a = l",
    );
    assert_eq!(
        closest(&scaffold)[2],
        json!(["LawfulBEq α", "LawfulBEq ℕ", "unifies"])
    );
    assert_eq!(scaffold["pairings"][5]["instantiated"], "¬0 ∈ l");

    let mixed = pair(
        "Suppose that d divides 12. Show that d ≤ 12.",
        "Nat.le_of_dvd",
    );
    assert_eq!(
        (&mixed["method"], &mixed["checklist"]["method"]),
        (&json!("heuristic"), &json!("exact"))
    );
    assert_eq!(
        closest(&mixed)[3],
        json!(["m ∣ n", "d divides 12", "same_words"])
    );

    let mistaken = json!({"problem": "∀ a : ℕ, a ≤ b", "candidate_statement": "Nat.le_of_dvd"});
    assert_refused(
        &mut server,
        TOOL,
        mistaken,
        "Lean cannot read the problem: unknown name `b`",
    );
}

#[test]
fn an_equivalence_is_used_in_the_direction_that_leaves_least_to_show() {
    let scratch = Scratch::new();
    let mut server = server(&scratch, &[]);
    let shift = "(m n k : ℕ) : m + k ≤ n + k ↔ m ≤ n";
    for (problem, candidate, case, questions) in [
        (
            "(a b : ℕ) (h : a ≤ b) : a + 1 ≤ b + 1",
            shift,
            Some(2),
            &[][..],
        ),
        ("(a b : ℕ) (h : a + 1 ≤ b + 1) : a ≤ b", shift, Some(1), &[]),
        ("(a b : ℕ) : a + 1 ≤ b + 1 ↔ a ≤ b", shift, None, &[]),
        (
            "(a b : ℕ) (h : a = 0) : a + b = 0",
            "(m n : ℕ) : m + n = 0 ↔ m = 0 ∧ n = 0",
            Some(2),
            &["For case 2: The problem does not state “b = 0”. Can it be shown?"],
        ),
    ] {
        let call = json!({"problem": problem, "candidate_statement": candidate});
        let scaffold = server.result(TOOL, call);
        assert_eq!(scaffold["unifying_case"], json!(case), "{problem}");
        assert_eq!(scaffold["conclusion_unifies"], case.is_none(), "{problem}");
        assert_eq!(scaffold["questions"], json!(questions), "{problem}");
    }
    let unrelated = json!({"problem": "(a : ℕ) : a ∣ 0", "candidate_statement": shift});
    let scaffold = server.result(TOOL, unrelated);
    assert_eq!(scaffold["conclusion_unifies"], false);
    assert_eq!(scaffold.get("unifying_case"), None);
}
