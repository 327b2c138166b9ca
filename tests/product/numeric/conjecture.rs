//! `conjecture_relation`.

use serde_json::{Value, json};

use super::{Numeric, random_value, text};
use crate::support::Scratch;

impl Numeric {
    #[track_caller]
    fn conjecture(&mut self, form: &str, digits: usize) -> Value {
        let value = self.digits(form, digits);
        self.ask("conjecture_relation", json!({"value": value}))
    }
}

#[test]
fn a_relation_holds_beyond_the_digits_that_it_came_from() {
    let mut numeric = Numeric::start();
    for form in [
        "pi**2 + 8*Catalan",
        "zeta(3)*log(2)/4 - pi**4/360",
        "-exp(1 + pi)",
        "2**(1/3)*pi**(2/3)",
        "pi/10**9",
    ] {
        let answer = numeric.conjecture(form, 30);
        assert!(text(&answer, "note").starts_with("conjectures"), "{answer}");
        let relation = &answer["integer_relations"][0];
        numeric.assert_same(text(relation, "form"), form);
        let [coefficients, basis] =
            ["coefficients", "basis"].map(|f| relation[f].as_array().unwrap());
        let mut terms: Vec<String> = basis
            .iter()
            .map(|term| term.as_str().unwrap().into())
            .collect();
        terms[0] = terms[0].replace('x', &format!("({form})"));
        let sum: Vec<String> = coefficients
            .iter()
            .zip(terms)
            .map(|(c, term)| format!("{c}*{term}"))
            .collect();
        let zero = numeric.check("0e-100", &sum.join("+"));
        assert_eq!(zero["verified"], true, "{zero}");
    }
}

#[test]
fn minimal_polynomials_are_found() {
    let mut numeric = Numeric::start();
    for (form, digits, polynomial) in [
        ("22/7", 20, "7*x - 22"),
        ("2*cos(2*pi/7)", 20, "x**3 + x**2 - 2*x - 1"),
        (
            "sqrt(2) + cbrt(2)",
            30,
            "x**6 - 6*x**4 - 4*x**3 + 12*x**2 - 24*x - 4",
        ),
        (
            "1.17628081825991750654407033847403505069341580656469",
            50,
            "x**10 + x**9 - x**7 - x**6 - x**5 - x**4 - x**3 + x + 1",
        ),
        // Only the sparse multiple is short enough for these digits.
        (
            "CRootOf(x**11 - 2*x**10 + 1, 2)",
            20,
            "x**10 - x**9 - x**8 - x**7 - x**6 - x**5 - x**4 - x**3 - x**2 - x - 1",
        ),
    ] {
        let answer = numeric.conjecture(form, digits);
        assert_eq!(
            answer["minimal_polynomial"]["polynomial"], polynomial,
            "{answer}"
        );
    }
}

#[test]
fn classical_continued_fractions_are_found() {
    let mut numeric = Numeric::start();
    for (form, a, b, transform) in [
        ("pi", json!([1, 2]), json!([0, 0, 1]), json!([0, 4, 1, 0])),
        ("tanh(1)", json!([1, 2]), json!([1]), json!([0, 1, 1, 0])),
        (
            "Catalan",
            json!([1, 3, 3]),
            json!([0, 0, 0, 0, -2]),
            json!([0, 1, 2, 0]),
        ),
    ] {
        let answer = numeric.conjecture(form, 30);
        let mut fractions = answer["continued_fractions"].as_array().unwrap().iter();
        let is_expected = |f: &Value| (&f["a"], &f["b"], &f["transform"]) == (&a, &b, &transform);
        assert!(fractions.any(is_expected), "{answer}");
    }
    let pi = numeric.digits("pi", 30);
    let shallow = numeric.ask("conjecture_relation", json!({"value": pi, "cf_depth": 5}));
    assert_eq!(shallow["continued_fractions"], json!([]));
    let simple = shallow["simple_continued_fraction"].as_array().unwrap();
    assert_eq!(json!(simple[..5]), json!([3, 7, 15, 1, 292]));
}

#[test]
fn a_number_with_no_structure_finds_nothing_whatever_the_options() {
    let (mut numeric, mut chance) = (Numeric::start(), fastrand::Rng::with_seed(8));
    for (digits, exponent) in [(3, 0), (16, 0), (25, -1), (30, -39), (16, 40), (30, -5000)] {
        let value = random_value(&mut chance, digits, exponent);
        let arguments = json!({"value": value, "min_digits": 0, "cf_depth": 0, "max_terms": 999});
        let answer = numeric.ask("conjecture_relation", arguments);
        assert_eq!(
            (&answer["found"], answer.get("error")),
            (&json!(false), None),
            "{answer}"
        );
    }
}

#[test]
fn a_single_digit_is_searched_to_the_end() {
    let answer = Numeric::start().ask("conjecture_relation", json!({"value": "1"}));
    assert_eq!(answer.get("error"), None, "{answer}");
}

#[test]
fn the_command_passes_its_options_on() {
    let run = |options: &[&str]| {
        let question = [
            "numeric",
            "conjecture",
            "5.859874482048838473822931",
            "--timeout-ms",
        ];
        Scratch::new().run(&[&question, options].concat())
    };
    assert_eq!(
        run(&["60000"]).json()["integer_relations"][0]["form"],
        "pi + E"
    );
    assert_eq!(run(&["60000", "--max-terms", "1"]).json()["found"], false);
    assert!(text(&run(&["60000", "--min-digits", "26"]).json(), "note").contains("min_digits"));
    assert_eq!(run(&["0"]).code, Some(2));
}
