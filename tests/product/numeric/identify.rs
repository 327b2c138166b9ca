//! `identify_constant`.

use serde_json::{Value, json};

use super::{Numeric, random_value, rows, text};
use crate::support::Scratch;

impl Numeric {
    #[track_caller]
    fn identify(&mut self, value: &str) -> Value {
        self.ask("identify_constant", json!({"value": value}))
    }
}

#[test]
fn labelled_constants_are_identified() {
    let mut numeric = Numeric::start();
    for case in rows(include_str!("../../numeric/identified.jsonl")) {
        let answer = numeric.identify(text(&case, "value"));
        assert_eq!(answer["identified"], true, "{case}");
        numeric.assert_same(text(&answer["best"], "expr"), text(&case, "closed_form"));
    }
}

#[test]
fn each_family_has_its_plain_spelling() {
    let mut numeric = Numeric::start();
    for (form, digits) in [
        ("-3/8", 16),
        ("123456789012345/98765432109877", 80),
        ("5/7 + 3*sqrt(17)/7", 16),
        ("2 - 7**(1/3)", 16),
        ("CRootOf(x**3 - 4*x + 1, 1)", 16),
        ("CRootOf(x**7 - 7*x + 3, 2)", 30),
        ("-sqrt(1 + sqrt(2))", 16),
        ("31*pi**6/30240", 16),
        ("7*zeta(3)/(4*pi**2)", 16),
        ("1 + pi - 2*log(2) - Catalan + 3*zeta(3)", 30),
        ("2**(1/3)*pi**(2/3)", 30),
        ("exp(-100)", 30),
        ("log(7)", 16),
        ("atan(1/2)", 16),
        ("1/(E - 1)", 16),
        ("pi*10**(-200)", 16),
        ("pi + E", 1000),
    ] {
        let value = numeric.digits(form, digits);
        let answer = numeric.identify(&value);
        assert_eq!(answer["best"]["expr"], form, "{answer}");
        assert_eq!(answer["best"]["digits_agreed"], digits, "{answer}");
        assert_eq!(answer["note"], "a numerical match, not a proof");
    }
}

#[test]
fn a_printed_double_may_be_off_in_its_last_digit_but_no_longer_value_may() {
    let mut numeric = Numeric::start();
    let double = numeric.ask(
        "identify_constant",
        json!({"value": 1.644_934_066_848_226_4}),
    );
    assert_eq!(double["best"]["display"], "π^2/6");
    let best = &numeric.identify("3.1415926535897927")["best"];
    assert_eq!(
        (&best["expr"], &best["digits_agreed"]),
        (&json!("pi"), &json!(16))
    );
    let wrong_at_the_end = format!("0.{}7", "3".repeat(400));
    for value in ["3.14159265358979323849", &wrong_at_the_end] {
        assert_eq!(numeric.identify(value)["identified"], false, "{value}");
    }
}

#[test]
fn a_value_that_is_no_rounding_of_a_form_is_not_taken_for_it() {
    let mut numeric = Numeric::start();
    // The next digits of pi are 264, so only the first value is right.
    for (value, is_pi) in [
        ("3.14159265358979323846", true),
        ("3.14159265358979323847", false),
    ] {
        assert_eq!(numeric.identify(value)["identified"], is_pi, "{value}");
        let conjectured = numeric.ask("conjecture_relation", json!({"value": value}));
        assert_eq!(conjectured["found"], is_pi, "{conjectured}");
    }
    assert!(
        !numeric.identify("3.15")["guesses"]
            .to_string()
            .contains("pi")
    );
}

#[test]
fn a_short_decimal_is_exact_or_gets_only_a_guess() {
    let mut numeric = Numeric::start();
    for (value, exact) in [
        ("0.5", "1/2"),
        ("-42", "-42"),
        ("0.125", "1/8"),
        ("0.000", "0"),
    ] {
        let answer = numeric.identify(value);
        assert_eq!(answer["best"]["expr"], exact, "{answer}");
        assert!(text(&answer, "note").contains("as written is exactly"));
    }
    for (value, guess) in [("3.14", "pi"), ("0.333", "1/3"), ("1.618", "GoldenRatio")] {
        let answer = numeric.identify(value);
        assert_eq!(answer["identified"], false, "{answer}");
        assert_eq!(answer["guesses"][0]["expr"], guess, "{answer}");
    }
    assert_eq!(numeric.identify("1e50")["guesses"], json!([]));
}

#[test]
fn random_values_of_any_size_are_not_identified() {
    let (mut numeric, mut chance) = (Numeric::start(), fastrand::Rng::with_seed(8));
    for exponent in [0, -1, 2, 15, 30, -25, -39, 104, -400, 999_999_999] {
        let digits = if exponent % 3 == 0 { 16 } else { 24 };
        let answer = numeric.identify(&random_value(&mut chance, digits, exponent));
        assert_eq!(answer["candidates"], json!([]), "{answer}");
        assert_eq!(answer.get("error"), None, "{answer}");
    }
}

#[test]
fn a_basis_replaces_the_standard_constants() {
    let mut numeric = Numeric::start();
    let basis = json!(["sin(1)", "-ln(11)", "π/7", "pi", "2"]);
    for form in [
        "3*sin(1) - log(11)/2 + 1",
        "sin(1)**2/(5*log(11))",
        "pi - sin(1)",
    ] {
        let value = numeric.digits(form, 40);
        let answer = numeric.ask("identify_constant", json!({"value": value, "basis": basis}));
        numeric.assert_same(text(&answer["best"], "expr"), form);
    }
    let catalan = json!({"value": numeric.digits("Catalan", 30), "basis": ["pi"]});
    let answer = numeric.ask("identify_constant", catalan);
    assert_eq!(
        (&answer["identified"], &answer["basis"]),
        (&json!(false), &json!(["pi"]))
    );
    for (basis, cause) in [
        (json!(["tau"]), "unknown name `tau`"),
        (json!(["1/0"]), "division by zero"),
        (json!(["0"]), "between 1e-100 and 1e100"),
        (json!(vec!["pi"; 25]), "24 constants at most"),
    ] {
        let refusal = numeric.refusal("identify_constant", json!({"value": "1.1", "basis": basis}));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_command_gives_the_tools_answer_and_tells_a_timeout_from_a_miss() {
    let (scratch, value) = (Scratch::new(), "-1.6449340668482264");
    let run = scratch.run(&["numeric", "identify", value, "--timeout-ms", "60000"]);
    assert_eq!(
        (run.json(), run.code),
        (Numeric::start().identify(value), Some(0))
    );
    let run = scratch.run(&["numeric", "identify", value, "--timeout-ms", "0"]);
    assert_eq!(
        (text(&run.json(), "error"), run.code),
        ("the deadline passed", Some(2))
    );
}
