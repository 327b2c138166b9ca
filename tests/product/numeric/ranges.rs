//! Sums, products and integrals. benches/numeric.py runs all of the labelled cases.

use serde_json::json;

use super::{Numeric, rows, text};

const LATE: &str = "beyond the last sample";
const SUM_DIVERGES: &str = "the sum or product diverges:";
const INTEGRAL_DIVERGES: &str = "the integral diverges at";

#[test]
fn labelled_cases_get_their_labels() {
    let mut numeric = Numeric::start();
    let cases = rows(include_str!("../../numeric/ranges.jsonl"));
    for case in cases.filter(|case| case["quick"] == true) {
        let answer = numeric.check(text(&case, "value"), text(&case, "closed_form"));
        let status = ["DIFFERS", "AGREES"][usize::from(case["agrees"] == true)];
        assert_eq!(answer["status"], status, "{case}: {answer}");
    }
}

#[test]
fn an_estimate_says_so_and_never_passes_for_a_proof() {
    let mut numeric = Numeric::start();
    let finite = numeric.check("1.5497", "Sum(1/n**2, (n, 1, 10))");
    assert_eq!(finite["error_bound"], "proved");
    assert!(text(&finite["enclosure"], "lower").starts_with("1.54976773116654"));
    for form in [
        "Sum(1/n**2, (n, 1, oo))",
        "Sum(Integral(k, (x, 0, 1/2)), (k, 1, 2))",
    ] {
        let answer = numeric.check("1.6449", form);
        assert_eq!(answer["error_bound"], "estimated", "{answer}");
        assert!(text(&answer, "note").starts_with("not proved"));
        assert!(answer.get("enclosure").is_none());
        let arguments = json!({"value": "1.6449340668482264", "basis": [form]});
        let refusal = numeric.refusal("identify_constant", arguments);
        assert!(refusal.contains("no proved bound"), "{refusal}");
    }
    // The digits are true, but the levels of this integral share too few of them.
    let rough = "Integral(sin(x)**2/x**8, (x, 1, oo))";
    let answer = numeric.check("0.116515127187089203", rough);
    assert!(text(&answer, "error").contains("supports"), "{answer}");
}

#[test]
fn ranges_are_read_as_models_write_them() {
    let mut numeric = Numeric::start();
    let halves = "Sum(1/2**n, (n, 1, oo))";
    let triangle = "Sum(Sum(j, (j, 1, k)), (k, 1, 3))";
    for (form, read_as, value) in [
        ("sp.summation(1/2**n, (n, 1, sp.oo))", halves, "1.000"),
        ("Sum(1/2^n, (n, 1, S.Infinity)).doit()", halves, "1.000"),
        ("sum(1/2^n, n, 1, ∞)", halves, "1.000"),
        ("mp.nsum(lambda n: 1/2**n, [1, mp.inf])", halves, "1.000"),
        ("Sum(j, (j, 1, k), (k, 1, 3))", triangle, "10.00"),
        ("Sum[j, {k, 1, 3}, {j, 1, k}]", triangle, "10.00"),
        (
            "prod(e(e+1), (e, 1, 2))",
            "Product(e*(e + 1), (e, 1, 2))",
            "12.00",
        ),
        (
            "Sum(Sum(k, (k, 1, k)), (k, 3, 3))",
            "Sum(Sum(k, (k, 1, k)), (k, 3, 3))",
            "6.0",
        ),
        ("Sum(2e-1, (k, 1, 3))", "Sum(0.2, (k, 1, 3))", "0.600"),
        ("Product(k, (k, 1, 0))", "Product(k, (k, 1, 0))", "1.00"),
        ("Sum(2^n, (n, -inf, 0))", "Sum(2**n, (n, -oo, 0))", "2.00"),
        (
            "quad(lambda t: 2t, [1, 0])",
            "Integral(2*t, (t, 1, 0))",
            "-1.000",
        ),
        (
            "Sum(binomial(-2, n)/3^n, n, 0, oo)",
            "Sum(binomial(-2, n)/3**n, (n, 0, oo))",
            "0.56250",
        ),
    ] {
        numeric.assert_read(form, read_as, value);
    }
}

#[track_caller]
fn assert_causes(cases: &[(&str, &str)]) {
    let mut numeric = Numeric::start();
    for (form, cause) in cases {
        let answer = numeric.check("1.0", form);
        assert_eq!(answer["status"], "UNDETERMINED", "{form}: {answer}");
        assert!(text(&answer, "error").contains(cause), "{form}: {answer}");
    }
}

#[test]
fn a_series_that_would_mislead_gets_no_verdict() {
    assert_causes(&[
        ("Sum(1/n, (n, 1, oo))", SUM_DIVERGES),
        ("Sum((-1)**n, (n, 0, oo))", SUM_DIVERGES),
        ("Sum(n, (n, 1, oo))", SUM_DIVERGES),
        ("Sum(2**n, (n, 0, oo))", SUM_DIVERGES),
        ("Sum(n!/10**(20*n), (n, 0, oo))", SUM_DIVERGES),
        ("Sum(1/2**n + 10**-60/n, (n, 1, oo))", SUM_DIVERGES),
        ("Product(1 + 1/n, (n, 1, oo))", SUM_DIVERGES),
        ("Product((-1)**n, (n, 1, oo))", "do not stay positive"),
        ("Sum(1/(n*log(n)**2), (n, 2, oo))", "too slowly"),
        ("Sum(exp(-40*sqrt(log(n))), (n, 1, oo))", SUM_DIVERGES),
        ("Sum(1/log(n)**300, (n, 3, oo))", SUM_DIVERGES),
        ("Sum(1/n**2 + 1/log(n)**300, (n, 3, oo))", SUM_DIVERGES),
        ("Sum((1 + n**2/log(n)**900)/n**2, (n, 3, oo))", SUM_DIVERGES),
        ("Sum(sin(n)/n, (n, 1, oo))", "oscillates or jumps"),
        ("Sum(floor(n/1000)/n**3, (n, 1, oo))", "oscillate or jump"),
        ("Sum(1/(2**n*(n - 200)), (n, 1, oo))", "division by zero"),
        (
            "Sum(1/2**n + exp(-(n - 10**6)**2), (n, 1, oo))",
            "narrow peak",
        ),
        ("Sum(exp(-n/10**20)/n**2, (n, 1, oo))", "still change"),
        (
            "Sum(Product((k + 10**6)/(2*10**6), (k, 1, n)), (n, 1, oo))",
            "does not show that it converges",
        ),
    ]);
}

#[test]
fn an_integral_that_would_mislead_gets_no_verdict() {
    assert_causes(&[
        ("Integral(1/x, (x, 0, 1))", INTEGRAL_DIVERGES),
        ("Integral(x/(1 + x**2), (x, -oo, oo))", INTEGRAL_DIVERGES),
        ("Integral(1/(x*log(x)**2), (x, 2, oo))", "too slowly"),
        ("Integral(1/log(x)**300, (x, E, oo))", INTEGRAL_DIVERGES),
        (
            "Integral(1/x**2 + 1/log(x)**300, (x, E, oo))",
            INTEGRAL_DIVERGES,
        ),
        ("Integral(sin(x), (x, 0, oo))", "oscillates"),
        ("Integral(1/x**2, (x, -1, 1))", "a pole"),
        (
            "Integral(1 + 10**-40/(x**2 - 2*x/3 + 1/9), (x, 0, 1))",
            "a pole",
        ),
        (
            "Integral(Abs(x - 1/3), (x, 0, 1))",
            "a kink or a narrow peak may lie near 0.33",
        ),
        ("Integral(floor(x + 10**-9), (x, 0, 1))", "jump"),
        (
            "Integral(1 + exp(-10**12*(x - 3/10)**2), (x, 0, 1))",
            "narrow peak",
        ),
        (
            "Integral(exp(-x) + exp(-(x - 10**6)**2), (x, 0, oo))",
            "narrow peak",
        ),
        (
            "Integral(sqrt(x), (x, -2, -1))",
            "square root of a negative",
        ),
        (
            "Sum(Integral(1/x**k, (x, 0, 1)), (k, 1, 2))",
            "an inner sum",
        ),
    ]);
}

#[test]
fn what_happens_beyond_every_sample_is_seen_in_the_form() {
    assert_causes(&[
        ("Sum(exp(-3*log(n)**(19/20)), (n, 1, oo))", SUM_DIVERGES),
        (
            "Product(1 + exp(-3*log(n)**(19/20)), (n, 1, oo))",
            SUM_DIVERGES,
        ),
        (
            "Integral(exp(-3*log(x)**(19/20)), (x, 1, oo))",
            INTEGRAL_DIVERGES,
        ),
        ("Integral(1 + 10**-900/x, (x, 0, 1))", INTEGRAL_DIVERGES),
        (
            "Integral(1/(1 + x**2) + exp(-x/10**900)/(1 + x**4), (x, -oo, 0))",
            INTEGRAL_DIVERGES,
        ),
        ("Sum(exp(n/10**900)/n**3, (n, 1, oo))", SUM_DIVERGES),
        ("Sum(exp(n*(log(log(n)) - 7)), (n, 3, oo))", SUM_DIVERGES),
        ("Sum((-1)**n/(sqrt(n) + (-1)**n), (n, 2, oo))", SUM_DIVERGES),
        (
            "Sum(1/2**n + 10**-900*(2 + sin(n))/n, (n, 1, oo))",
            SUM_DIVERGES,
        ),
        ("Sum(sqrt(1000 - log(n))/n**3, (n, 1, oo))", "domain"),
        (
            "Sum(1/2**n + 10**-80/n**(1 + 10**-90), (n, 1, oo))",
            "too slowly",
        ),
        ("Sum(1/(n**2*(n - 10**700)), (n, 1, oo))", LATE),
        ("Sum(1/n**2 + exp(-(log(n) - 10**4)**2), (n, 1, oo))", LATE),
        ("Sum(exp(-n**2), (n, -10**900, oo))", "no estimate"),
        ("Integral(exp(-x)/(log(x) - 10**4), (x, 1, oo))", LATE),
        ("Integral(1/(log(x) + 5000), (x, 0, 1))", LATE),
        (
            "Sum(Sum(1/(k - 10**900), (k, 1, n))/2**n, (n, 1, oo))",
            LATE,
        ),
        (
            "Sum(Sum(exp(k**2/10**900), (k, 1, n))/2**n, (n, 1, oo))",
            "does not show",
        ),
    ]);
}

#[test]
fn a_high_power_may_peak_beyond_every_sample() {
    let mut numeric = Numeric::start();
    for peak in [
        "(1.06*log(n)/(log(n) + 20))**30000",
        "((log(n) + 20)/(1.06*log(n)))**-30000",
        "(((1.06*log(n)/(log(n) + 20))**30)**30)**30*sin(n)",
        "Abs(1.06*sin(n)*log(n)/(log(n) + 20))**30000",
    ] {
        let answer = numeric.check("1.0", &format!("Sum(exp(-n) + {peak}/n**2, (n, 2, oo))"));
        assert!(text(&answer, "error").contains(LATE), "{answer}");
    }
}

#[test]
fn a_function_may_meet_a_pole_beyond_every_sample() {
    let mut numeric = Numeric::start();
    for factor in [
        "gamma(1/log(x) - 1/1000)",
        "zeta(999/1000 + 1/log(x))",
        "1/(gamma(1/2 + 1/log(x)) - sqrt(pi) + 1/100)",
    ] {
        let answer = numeric.check("1.0", &format!("Integral(exp(-x)*{factor}, (x, 2, oo))"));
        assert!(text(&answer, "error").contains(LATE), "{answer}");
    }
}

#[test]
fn constants_that_differ_only_in_their_middle_digits_do_not_cancel() {
    let mut numeric = Numeric::start();
    let (a, b) = (
        format!("1{0}0{0}", "0".repeat(40)),
        format!("1{0}1{0}", "0".repeat(40)),
    );
    for constant in [
        "atan(@)",
        "1/(pi + @)",
        "exp(1/(pi*@ + 1))",
        "sin(1/@)",
        "floor(pi*@)",
    ] {
        let [a, b] = [&a, &b].map(|it| constant.replace('@', it));
        let form = format!("Sum(1/2**n + ({a} - {b})*n/10**900, (n, 1, oo))");
        let answer = numeric.check("1.000", &form);
        assert!(text(&answer, "error").contains("no estimate"), "{answer}");
    }
}

#[test]
fn a_product_as_a_divisor_a_pendulum_and_a_bounded_wave_converge() {
    let mut numeric = Numeric::start();
    for (value, form) in [
        (
            "1.570796327",
            "Sum(n!/Product(2*k + 1, (k, 1, n)), (n, 0, oo))",
        ),
        ("4.7375982", "Integral(1/sqrt(cos(x) - cos(1)), (x, -1, 1))"),
        ("0.4230376", "Integral(exp(-x)*tanh(sin(x)), (x, 0, oo))"),
    ] {
        assert_eq!(numeric.check(value, form)["status"], "AGREES", "{form}");
    }
    assert_causes(&[
        (
            "Sum(1/Product(1 + 1/k, (k, 1, n)), (n, 1, oo))",
            "does not show",
        ),
        (
            "Integral(1/(cos(x) - cos(1)), (x, -1, 0))",
            INTEGRAL_DIVERGES,
        ),
        (
            "Integral(1/(sin(x) + sin(1 + 3*pi)), (x, 0, 1))",
            INTEGRAL_DIVERGES,
        ),
    ]);
}

/// Most of these cancel down to their power of x, so a wrong term in an expansion would show.
#[test]
fn each_function_is_expanded_to_its_true_order() {
    let mut numeric = Numeric::start();
    for (form, power) in [
        ("exp(x) - 1 - x - x**2/2", "3"),
        ("log(2 + x) - log(2) - x/2", "2"),
        ("log(8 + x, 2) - 3", "1"),
        ("cbrt(8 + x) - 2 - x/12", "2"),
        ("real_root(x - 1, 3) + 1 - x/3", "2"),
        ("tan(x) - sin(x)", "3"),
        ("sin(x - pi/2) + 1 - x**2/2", "4"),
        ("cot(x) - csc(x) + x*sec(x)/2", "3"),
        ("atan(1 + x) - pi/4 - x/2", "2"),
        ("acot(x) - pi/2 + asin(x)", "3"),
        ("acos(1 - x) - sqrt(2*x)", "3/2"),
        ("asec(1/x) + acsc(1/x) - pi/2 + x", "1"),
        ("sinh(x) - tanh(x) - x**3/2", "5"),
        ("coth(x) - csch(x) - x*sech(x)/2", "3"),
        ("atanh(x) - asinh(x)", "3"),
        ("acosh(1 + x) - sqrt(2*x)", "3/2"),
        ("erf(x)", "1"),
        ("cos(x + 4*pi/3) + 1/2 - sqrt(3)*x/2", "2"),
        ("(phi + x)**2 - phi - 1", "1"),
        ("1/gamma(x)", "1"),
        ("1/zeta(1 + x)", "1"),
        ("polylog(2, x)", "1"),
        ("Abs(x**2 - x) - x", "2"),
    ] {
        let mut over = |excess| {
            let integral = format!("Integral(({form})/x**({power} + {excess}), (x, 0, 1/4))");
            numeric.check("1000.0", &integral)
        };
        let (below, at) = (over("1/2"), over("1"));
        assert_eq!(below["status"], "DIFFERS", "{below}");
        assert!(text(&at, "error").contains(INTEGRAL_DIVERGES), "{at}");
    }
    assert_causes(&[
        (
            "Sum(n!*E**n/n**(n + 1/2) - sqrt(2*pi), (n, 1, oo))",
            SUM_DIVERGES,
        ),
        ("Sum(erfc(n)*exp(n**2), (n, 1, oo))", SUM_DIVERGES),
        ("Sum((zeta(n) - 1)*2**n/n, (n, 2, oo))", SUM_DIVERGES),
        (
            "Sum((-1)**n*binomial(-1/2, n)/sqrt(n), (n, 1, oo))",
            SUM_DIVERGES,
        ),
    ]);
}

#[test]
fn a_bad_or_oversized_range_is_refused_by_name() {
    assert_causes(&[
        ("Integral(x, x)", "a variable and two ends"),
        ("sum(1/n^2, n=1..infinity)", "a variable and two ends"),
        ("Sum(2e-1, (e, 1, 3))", "e is a variable here"),
        (
            "Sum(Sum(k, (k, 1, 2E+1)), (E, 1, 3))",
            "e is a variable here",
        ),
        ("Sum(1)", "a variable and two ends"),
        ("Sum(n*m, (n, 1, 3))", "unknown name `m`"),
        ("Sum(n, (n, 1, n))", "unknown name `n`"),
        ("1/oo", "only be the end of a range"),
        ("Sum(n, (n, 5, 1))", "runs backwards"),
        ("Sum(n, (n, 1, 5/2))", "exact integers"),
        ("Sum(n, (n, 1, 10**100))", "1,000,000 terms"),
        ("Sum(1, (j, 1, 10**6), (k, 1, 10**6))", "1,000,000 terms"),
        (
            "Sum(1, (i, 1, 2), (j, 1, 2), (k, 1, 2), (n, 1, 2))",
            "more than 3 deep",
        ),
        ("polylog(2, 3/2)", "above 1"),
        ("polylog(1, 1)", "diverges"),
        ("polylog(5/2, -3)", "whole s"),
    ]);
    let triple = "Integral(x*y*z, (x, 0, 1), (y, 0, 1), (z, 0, 1))";
    let arguments = json!({"value": "0.125", "closed_form": triple, "timeout_ms": 100});
    let mut numeric = Numeric::start();
    let answer = numeric.server.result("verify_numeric", arguments);
    assert_eq!(answer["error"], "the deadline passed");
    let deep = format!(
        "Sum({}1/2**n{}, (n, 1, oo))",
        "Abs(".repeat(62),
        ")".repeat(62)
    );
    assert_eq!(numeric.check("1.000", &deep)["status"], "AGREES");
}
