//! The constants that the searches know, weighted by how common they are in formulas.

use super::cost::gcd;

pub(super) type Weighted = (&'static str, f64);

pub(super) const DEFAULT_BASIS: [&str; 10] = [
    "pi",
    "E",
    "EulerGamma",
    "Catalan",
    "zeta(3)",
    "log(2)",
    "log(3)",
    "sqrt(2)",
    "sqrt(3)",
    "sqrt(5)",
];

/// The factors of products.
pub(super) const FACTORS: [Weighted; 16] = [
    ("pi", 11.0),
    ("log(2)", 3.0),
    ("E", 2.5),
    ("Catalan", 2.0),
    ("zeta(3)", 2.0),
    ("EulerGamma", 2.0),
    ("log(3)", 1.2),
    ("zeta(5)", 0.3),
    ("log(5)", 0.25),
    ("log(10)", 0.25),
    ("gamma(1/4)", 0.2),
    ("gamma(1/3)", 0.15),
    ("log(1 + sqrt(2))", 0.15),
    ("log(GoldenRatio)", 0.15),
    ("log(2 + sqrt(3))", 0.1),
    ("log(pi)", 0.1),
];

/// Exponents, in halves.
#[rustfmt::skip]
pub(super) const POWERS: [(i32, f64); 8] = [
    (2, 68.0), (-2, 13.0), (4, 9.0), (6, 3.0), (1, 3.0), (-4, 2.0), (8, 1.0), (-1, 1.0),
];

#[rustfmt::skip]
pub(super) const POWERS_OF_PI: [(i32, f64); 26] = [
    (2, 28.0), (4, 16.0), (-2, 10.0), (6, 7.0), (8, 7.0), (-4, 5.0), (1, 5.0), (-1, 4.0),
    (10, 2.5), (12, 2.5), (14, 1.5), (16, 1.5), (3, 1.2), (-6, 1.2), (-8, 1.2), (18, 0.8),
    (20, 0.8), (-3, 0.6), (22, 0.4), (24, 0.4), (5, 0.4), (-10, 0.4), (-12, 0.4), (-5, 0.2),
    (-14, 0.2), (-16, 0.2),
];

/// A product may have one of these as well.
pub(super) const SURDS: [Weighted; 7] = [
    ("1", 75.0),
    ("sqrt(2)", 9.5),
    ("sqrt(3)", 8.5),
    ("sqrt(5)", 4.0),
    ("sqrt(6)", 1.5),
    ("sqrt(7)", 1.0),
    ("sqrt(10)", 0.5),
];

/// The terms of sums, commonest first. No sum of them may be zero.
#[rustfmt::skip]
pub(super) const TERMS: [Weighted; 42] = [
    ("1", 16.0), ("pi", 8.0), ("log(2)", 6.0), ("pi**2", 5.0), ("EulerGamma", 4.0), ("E", 3.0),
    ("Catalan", 3.0), ("zeta(3)", 3.0), ("sqrt(2)", 3.0), ("sqrt(3)", 2.5), ("log(3)", 2.5),
    ("sqrt(5)", 2.0), ("log(2)**2", 1.2), ("pi*log(2)", 1.2), ("pi*sqrt(3)", 1.0), ("1/pi", 1.0),
    ("pi**3", 0.7), ("pi**2*log(2)", 0.6), ("log(2)**3", 0.5), ("log(pi)", 0.6), ("1/E", 0.6),
    ("pi**4", 0.5), ("sqrt(6)", 0.6), ("log(5)", 0.5), ("sqrt(7)", 0.4), ("sqrt(pi)", 0.4),
    ("pi*sqrt(2)", 0.4), ("E**2", 0.3), ("1/pi**2", 0.3), ("zeta(5)", 0.3), ("EulerGamma**2", 0.2),
    ("Catalan/pi", 0.2), ("pi*Catalan", 0.2), ("log(1 + sqrt(2))", 0.2), ("sqrt(10)", 0.2),
    ("EulerGamma*log(2)", 0.15), ("zeta(3)/pi**2", 0.1), ("sqrt(3)/pi", 0.1), ("pi*E", 0.1),
    ("sqrt(11)", 0.1), ("sqrt(15)", 0.1), ("exp(pi)", 0.1),
];

/// More terms, for `conjecture_relation`.
#[rustfmt::skip]
pub(super) const RARER_TERMS: [&str; 38] = [
    "zeta(3)*log(2)", "pi**2*log(2)**2", "log(2)**4", "pi**2*zeta(3)", "pi*zeta(3)", "zeta(3)**2",
    "pi*log(2)**2", "Catalan*log(2)", "log(2)*log(3)", "log(3)**2", "pi*log(3)", "pi*EulerGamma",
    "pi**2*EulerGamma", "EulerGamma**3", "E*EulerGamma", "pi**5", "pi**6", "zeta(7)", "log(7)",
    "log(GoldenRatio)", "log(GoldenRatio)**2", "sqrt(5)*log(GoldenRatio)", "log(2 + sqrt(3))",
    "pi*log(2 + sqrt(3))", "sqrt(2)*log(1 + sqrt(2))", "pi*sqrt(5)", "pi**2*sqrt(3)", "1/log(2)",
    "log(2)/pi", "1/sqrt(pi)", "sqrt(E)", "Catalan**2", "2**(1/3)", "sin(1)", "cos(1)",
    "log(gamma(1/4))", "gamma(1/4)**2/sqrt(pi)", "gamma(1/3)**3/pi",
];

/// The primes that a product of powers may have beside the factors.
pub(super) const PRIMES: [Weighted; 4] = [("2", 8.0), ("3", 5.0), ("5", 3.0), ("7", 1.5)];

/// Numbers that are tried only in a rational multiple of their own.
pub(super) fn lone_numbers() -> Vec<(String, f64)> {
    let mut numbers = vec![("GoldenRatio".to_owned(), 4.0)];
    numbers.extend((7..=20).map(|n| (format!("zeta({n})"), 3.0 / f64::from(n))));
    for (base, degree) in (2..=12).flat_map(|base| (3..=6).map(move |degree| (base, degree))) {
        if ![4, 8, 9].contains(&base) || (degree == 3 && base != 8) {
            let weight = 4.0 / f64::from(base * (degree - 2));
            numbers.push((format!("{base}**(1/{degree})"), weight));
        }
    }
    for n in [5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 24] {
        for k in (1..=n / 2).filter(|&k| gcd(k, n) == 1) {
            let angle = crate::spelling::multiple(k, n.unsigned_abs(), "pi");
            for (name, weight) in [("cos", 30.0), ("sin", 25.0), ("tan", 10.0)] {
                numbers.push((format!("{name}({angle})"), weight / (n * n) as f64));
            }
        }
    }
    numbers
}
