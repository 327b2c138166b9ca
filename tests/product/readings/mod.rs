//! No verdict contradicts ordinary mathematics, where nothing rounds and `1/0` has no value.

mod formula;
mod value;

use dashu_ratio::RBig;
use fastrand::Rng;
use serde_json::json;

use crate::mcp::client::Server;
use crate::support::Scratch;
use formula::Formula;
use value::ratio;

/// Some values of a type. A variable with no type may range over any of them.
fn grids(annotation: &str) -> Vec<Vec<RBig>> {
    let grid = |least: i64, parts: i64| (least..=9 * parts).map(|n| ratio(n, parts)).collect();
    match annotation {
        " : ℕ" => vec![grid(0, 1)],
        " : ℤ" => vec![grid(-9, 1)],
        " : ℚ" | " : ℝ" => vec![grid(-18, 2)],
        _ => vec![grid(0, 1), grid(-9, 1), grid(-18, 2)],
    }
}

/// A claim, and the verdicts that the evaluator rules out.
fn generated(random: &mut Rng) -> (String, Vec<&'static str>) {
    let annotation = random.choice([" : ℕ", " : ℤ", " : ℚ", " : ℝ", ""]).unwrap();
    let (formula, is_universal) = (Formula::random(random), random.bool());
    let (quantifier, link) = if is_universal {
        ('∀', '→')
    } else {
        ('∃', '∧')
    };
    // One value that goes against the quantifier settles the claim.
    let (if_against, otherwise) = match is_universal {
        true => ("VALID", "INVALID"),
        false => ("INVALID", "VALID"),
    };
    let goes_against = |x: &RBig| formula.holds_at(x).map(|holds| holds != is_universal);
    let grids = grids(annotation);
    if random.bool() {
        let is_settled = grids
            .iter()
            .flatten()
            .any(|x| goes_against(x) == Some(true));
        let claim = format!("{quantifier} x{annotation}, {formula}");
        return (claim, Vec::from_iter(is_settled.then_some(if_against)));
    }
    // With two values only, the evaluator knows the truth either way.
    let near = grids[0]
        .iter()
        .filter(|x| ratio(-2, 1) <= **x && **x <= ratio(4, 1));
    let near: Vec<_> = near.collect();
    let [a, b] = [(); 2].map(|()| *random.choice(&near).unwrap());
    let claim = format!("{quantifier} x{annotation}, (x = {a} ∨ x = {b}) {link} ({formula})");
    let ruled_out = match [a, b].map(goes_against) {
        [Some(true), _] | [_, Some(true)] => vec![if_against],
        [Some(false), Some(false)] => vec![otherwise],
        _ => vec![],
    };
    (claim, ruled_out)
}

#[test]
fn no_verdict_contradicts_an_exact_evaluator() {
    let scratch = Scratch::new();
    let (mut server, mut random) = (Server::start(&scratch), Rng::with_seed(4));
    let (mut confirmed, mut wrong) = (0, Vec::new());
    for _ in 0..400 {
        let (claim, ruled_out) = generated(&mut random);
        if ruled_out.is_empty() {
            continue;
        }
        let answer = server.result("verify", json!({"expression": claim}));
        match answer["verdict"].as_str().unwrap() {
            "UNDECIDED" => {}
            verdict if ruled_out.contains(&verdict) => wrong.push(format!("{verdict}: {claim}")),
            _ => confirmed += 1,
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(confirmed >= 150, "only {confirmed} claims were decided");
}

/// Each is UNDECIDED, and has these verdicts by Lean's conventions and in ordinary mathematics.
const PARTING: [(&str, &str, &str); 8] = [
    ("∃ x : ℝ, 1/x = 0", "VALID", "INVALID"),
    ("∀ x : ℝ, ln(x) > 0 → x > 1", "INVALID", "VALID"),
    ("∃! x : ℝ, (x^2 - 4)/(x + 2) = 0", "INVALID", "VALID"),
    ("∃ n : ℤ, n = 7/2", "VALID", "INVALID"),
    ("∃ n : ℕ, n^2 - 7*n + 12 = 0", "INVALID", "VALID"),
    ("∃ n : ℕ, n < 5 ∧ 1/n = 0", "VALID", "INVALID"),
    ("∑ k ∈ Finset.Icc 1 100, 1/k < 2", "VALID", "INVALID"),
    ("⌊π⌋/2 > 1", "INVALID", "VALID"),
];

#[test]
fn following_the_advice_gives_the_verdict_of_each_reading() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let mut verify =
        |claim: &str| server.result("verify", json!({"expression": claim, "timeout_ms": 50_000}));
    for (claim, by_lean, ordinarily) in PARTING {
        let answer = verify(claim);
        assert_eq!(answer["reason_code"], "PARSE_FAILURE", "{claim}: {answer}");
        let detail = answer["detail"].as_str().unwrap();
        assert!(
            detail.contains("start the claim with `example :`"),
            "{detail}"
        );
        assert_eq!(
            verify(&format!("example : {claim}"))["verdict"],
            by_lean,
            "{claim}"
        );
        let (_, advised) = detail.split_once("ask `").expect(detail);
        assert_eq!(
            verify(advised.trim_end_matches('`'))["verdict"],
            ordinarily,
            "{detail}"
        );
    }
}
