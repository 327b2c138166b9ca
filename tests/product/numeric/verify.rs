//! `verify_numeric`.

use serde_json::json;

use super::{Numeric, rows, text};
use crate::support::Scratch;

#[track_caller]
fn assert_all(status: &str, cases: &[(&str, &str)]) {
    let mut numeric = Numeric::start();
    for (value, form) in cases {
        let answer = numeric.check(value, form);
        assert_eq!(answer["status"], status, "{value} and {form}: {answer}");
        assert_eq!(answer["verified"], status == "AGREES");
    }
}

#[test]
fn labelled_cases_get_their_labels() {
    let mut numeric = Numeric::start();
    for case in rows(include_str!("../../numeric/closed-forms.jsonl")) {
        let answer = numeric.check(text(&case, "value"), text(&case, "closed_form"));
        let status = if case["agrees"] == true {
            "AGREES"
        } else {
            "DIFFERS"
        };
        assert_eq!(answer["status"], status, "{case}: {answer}");
    }
}

#[test]
fn only_the_closed_form_rounded_or_truncated_agrees() {
    let differing = [
        ("7", "8"),
        ("3.15", "pi"),
        ("-3.15", "-pi"),
        ("4", "pi"),
        ("0.334", "1/3"),
        ("20.000", "exp(pi) - pi"),
        ("0.13", "1/8 - exp(-1000)"),
        ("1e-50", "10**-60"),
        ("0.4", "1/2"),
        ("0.6", "sqrt(1/4)"),
        ("2", "log(1000, 10)"),
        ("0.001", "sin(0)"),
        ("119", "5!"),
        ("-0.4", "zeta(0)"),
        ("-1e-50", "10**-50"),
        ("0.4", "1/2 + exp(-1000)"),
    ];
    assert_all("DIFFERS", &differing);
    let agreeing = [
        ("0.4", "1/2 - exp(-1000)"),
        ("0.333", "1/3"),
        ("3.141", "pi"),
        ("3.142", "pi"),
        ("-3.141", "-pi"),
        ("-3.142", "-pi"),
        ("0.12", "1/8"),
        ("0.13", "1/8"),
        ("-0.13", "-1/8"),
        ("1.00", "0.996"),
        ("0.00", "-0.009"),
        ("0.000000", "sin(pi)"),
        ("0.30000000000000000000", "0.1 + 0.2"),
        ("1.0000000000", "1 + exp(-10**30)"),
        ("1.000000000000", "tanh(10**20)"),
    ];
    assert_all("AGREES", &agreeing);
}

#[test]
fn the_answer_shows_its_evidence() {
    let arguments = json!({"value": "3.14169", "closed_form": "π", "dps_verify": 10});
    let expected = json!({
        "verified": false, "status": "DIFFERS", "digits_agreed": 5, "value": "3.14169",
        "error_bound": "proved", "read_as": "pi", "reeval": "3.141592654",
        "enclosure": {"lower": "3.1415926535897", "upper": "3.1415926535898"},
    });
    let mut numeric = Numeric::start();
    assert_eq!(numeric.ask("verify_numeric", arguments), expected);
    assert!(text(&numeric.check("2.0", "log(100)"), "note").contains("natural"));
    assert!(text(&numeric.check("1e-50", "1.9e-50"), "note").contains("half and twice"));
    assert_eq!(numeric.check("3.15", "pi")["digits_agreed"], 2);
}

#[test]
fn values_are_read_as_people_type_them() {
    let values = [
        "−1234.5679",
        " -1234.5679…\n",
        "-1234.5679...",
        "-1,234.5679",
        "-1234,5679",
        "-1 234.567\u{202f}9",
        "-1_234.567_9",
        "\u{feff}-1.2345679E+03",
        "-1.2345679D3",
        "-1.2345679 × 10³",
        "-1.2345679...*10^(3)",
        "-12345679 x 10^-4",
        "-.12345679*^4",
        "－１２３４.５６７９",
    ];
    let mut numeric = Numeric::start();
    for value in values {
        let answer = numeric.check(value, "-100000/81");
        assert_eq!(answer["value"], "-1234.5679", "{value}");
        assert_eq!(answer["digits_agreed"], 8, "{value}");
    }
    for (value, cause) in [
        ("1,234", "may be a decimal mark"),
        ("1.234,5", "may be a decimal mark"),
        ("", "must be a decimal"),
        ("NaN", "must be a decimal"),
        ("1/3", "must be a decimal"),
        (".-5", "must be a decimal"),
        ("1.2.3", "must be a decimal"),
        ("1e", "must be a decimal"),
    ] {
        let refusal = numeric.refusal(
            "verify_numeric",
            json!({"value": value, "closed_form": "1"}),
        );
        assert!(refusal.contains(cause), "{value}: {refusal}");
    }
}

#[test]
fn a_json_number_is_trusted_only_as_far_as_it_kept_its_digits() {
    let mut numeric = Numeric::start();
    for (value, form, status) in [
        (json!(std::f64::consts::PI), "pi", "AGREES"),
        (json!(0.5), "1/2", "AGREES"),
        (json!(0.499_999_999_999_999_94), "1/2", "AGREES"),
        (
            json!(0.123_456_789_012_345_5),
            "0.12345678901234549",
            "AGREES",
        ),
        (json!(3.141_592_653_589_801), "pi", "DIFFERS"),
        (json!(3.15), "pi", "DIFFERS"),
        (json!(120), "5!", "AGREES"),
        (json!(3.25), "pi", "DIFFERS"),
        (json!(20.0), "exp(pi) - pi", "UNDETERMINED"),
        (json!(3.14159e-40), "pi*10**-40", "UNDETERMINED"),
    ] {
        let answer = numeric.ask(
            "verify_numeric",
            json!({"value": value, "closed_form": form}),
        );
        assert_eq!(answer["status"], status, "{answer}");
    }
}

#[test]
fn everyday_spellings_are_read() {
    let mut numeric = Numeric::start();
    for (form, read_as, value) in [
        ("-2^2", "-(2**2)", "-4.0"),
        ("2^3^2", "2**(3**2)", "512.0"),
        ("2^-1", "2**(-1)", "0.50"),
        ("2π√3", "2*pi*sqrt(3)", "10.88279"),
        ("π²/6", "pi**2/6", "1.644934"),
        ("1/2*pi", "1/2*pi", "1.570796"),
        ("(1 + √5) ÷ 2", "(1 + sqrt(5))/2", "1.618033"),
        ("Sqrt[2] Pi", "sqrt(2)*pi", "4.442882"),
        ("math.sqrt(2)", "sqrt(2)", "1.414213"),
        ("ln(2) − gamma", "log(2) - EulerGamma", "0.115931"),
        ("Γ(1/2)ζ(3)", "gamma(1/2)*zeta(3)", "2.130590"),
        ("sin(30°)", "sin(30*pi/180)", "0.500000"),
        ("|1 - e|", "Abs(1 - E)", "1.718281"),
        ("∛(-8)", "real_root(-8, 3)", "-2.00"),
        ("π(1 + e(2))", "pi*(1 + E*2)", "20.2210"),
        ("π²√3", "pi**2*sqrt(3)", "17.0946"),
        ("Integer(-2)**3", "(-2)**3", "-8.0"),
        (
            "asech(1/2) + acsch(-2)",
            "asech(1/2) + acsch(-2)",
            "0.83574",
        ),
        ("comb(5, -1)", "binomial(5, -1)", "0.0"),
        ("binomial(5, 6000)", "binomial(5, 6000)", "0.0"),
        ("Rational(1, 4) + S(1)/2", "1/4 + 1/2", "0.750"),
        (
            "binomial(10, 3) + floor(-pi)",
            "binomial(10, 3) + floor(-pi)",
            "116.0",
        ),
        (
            "CRootOf(x^5 - x - 1, 0)",
            "CRootOf(x**5 - x - 1, 0)",
            "1.16730397",
        ),
        (
            "CRootOf(x*(4x^2 - 1), 1)",
            "CRootOf(4*x**3 - x, 1)",
            "0.0000",
        ),
    ] {
        numeric.assert_read(form, read_as, value);
    }
}

#[test]
fn what_has_no_one_value_is_undetermined_with_its_cause() {
    let mut numeric = Numeric::start();
    for (form, cause) in [
        ("1/2pi", "ambiguous"),
        ("2^2pi", "ambiguous"),
        ("√2π", "ambiguous"),
        ("0.(3)", "repeating decimal"),
        ("5!!", "ambiguous"),
        ("catalan(5)", "may mean a function"),
        ("euler(4)", "may mean a function"),
        ("phi(10)", "may mean a function"),
        ("E(1/2)", "may mean a function"),
        ("Integer(7/2)", "whole numeral"),
        ("2³!", "a superscript before"),
        ("2²^3", "a superscript before"),
        ("2 ³√8", "a superscript before"),
        ("log(1,000)", "cannot group digits"),
        ("1 1/2", "expected an operator"),
        ("sin 1", "argument in brackets"),
        ("", "found the end"),
        ("sqrt(1, 2)", "wrong number of arguments"),
        ("__import__('os').getpid()", "unknown name `__import__`"),
        ("1/(2 - 2)", "division by zero"),
        ("0/0", "division by zero"),
        ("1/(sqrt(2)**2 - 2)", "may be a pole"),
        ("0*log(0)", "logarithm of zero"),
        ("sqrt(-1)**2", "square root of a negative"),
        ("(-8)**(1/3)", "real_root"),
        ("asin(1 + 10**-100)", "outside -1 to 1"),
        ("gamma(-3)", "pole of gamma"),
        ("zeta(1)", "pole of zeta"),
        ("sqrt(2)**2", "where its last digit changes"),
        ("floor(sqrt(2)**2)", "could not be told from an integer"),
        ("CRootOf(x**2 + 1, 0)", "not real"),
        ("CRootOf((x - 1)**2, 0)", "no repeated root"),
    ] {
        let answer = numeric.check("1", form);
        assert_eq!(answer["status"], "UNDETERMINED", "{form}: {answer}");
        assert!(text(&answer, "error").contains(cause), "{form}: {answer}");
    }
}

#[test]
fn options_can_withhold_a_match_but_never_make_one() {
    let mut numeric = Numeric::start();
    let loose = json!({"value": "7", "closed_form": "pi", "min_digits": 0, "dps_verify": 0});
    assert_eq!(numeric.ask("verify_numeric", loose)["status"], "DIFFERS");
    let strict = json!({"value": "3.14", "closed_form": "pi", "min_digits": 20.0});
    let answer = numeric.ask("verify_numeric", strict);
    assert_eq!(answer["verified"], false);
    assert!(text(&answer, "error").contains("fewer than the 20"));
}

#[test]
fn the_command_gives_the_tools_answer() {
    let scratch = Scratch::new();
    let run = scratch.run(&["numeric", "verify", "-3.1416", "-pi"]);
    assert_eq!(run.json(), Numeric::start().check("-3.1416", "-pi"));
    assert_eq!((run.code, &run.json()["verified"]), (Some(0), &json!(true)));
    assert_eq!(
        scratch.run(&["numeric", "verify", "1", "1/0"]).code,
        Some(2)
    );
    (scratch.run(&["numeric", "verify", "one", "1"])).assert_failed(1, "must be a decimal");
    assert!(scratch.ledger_rows().is_empty());
}
