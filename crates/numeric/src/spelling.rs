//! Writing sums and products as SymPy reads them.

use dashu_base::{Abs, Sign};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// A sum of rational multiples of products.
#[derive(Default)]
pub(super) struct Sum(Vec<(Sign, String)>);

impl Sum {
    /// `product` is `1`, or has no sum and at most one division outside brackets.
    pub(super) fn add(&mut self, above: impl Into<IBig>, below: impl Into<UBig>, product: &str) {
        let ratio = RBig::from_parts(above.into(), below.into());
        if ratio.is_zero() {
            return;
        }
        let (factors, divisors) = split_quotient(product);
        let above = joined(&ratio.numerator().clone().abs().to_string(), factors);
        let below = joined(&ratio.denominator().to_string(), divisors);
        self.0.push((ratio.sign(), quotient(&above, &below)));
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for (sign, term) in &self.0 {
            text += match (text.is_empty(), sign) {
                (true, Sign::Positive) => "",
                (true, Sign::Negative) => "-",
                (false, Sign::Positive) => " + ",
                (false, Sign::Negative) => " - ",
            };
            text += term;
        }
        if text.is_empty() { "0".into() } else { text }
    }

    /// The same, but it starts with a positive term if it has one.
    pub(super) fn text_from_positive(mut self) -> String {
        if let Some(first) = self.0.iter().position(|term| term.0 == Sign::Positive) {
            self.0[..=first].rotate_right(1);
        }
        self.text()
    }
}

pub(super) fn multiple(above: impl Into<IBig>, below: impl Into<UBig>, product: &str) -> String {
    let mut sum = Sum::default();
    sum.add(above, below, product);
    sum.text()
}

/// Two products, one over the other.
pub(super) fn quotient(above: &str, below: &str) -> String {
    match below {
        "1" => above.into(),
        _ if outside_brackets(&below.replace("**", "^"), "*").is_some() => {
            format!("{above}/({below})")
        }
        _ => format!("{above}/{below}"),
    }
}

/// The product of two products.
pub(super) fn joined(left: &str, right: &str) -> String {
    match (left, right) {
        ("1", only) | (only, "1") => only.into(),
        _ => format!("{left}*{right}"),
    }
}

/// Any expression, in brackets unless it binds more tightly than a power.
pub(super) fn bracketed(text: &str) -> String {
    match outside_brackets(text, "+-*/") {
        Some(_) => format!("({text})"),
        None => text.into(),
    }
}

fn split_quotient(product: &str) -> (&str, &str) {
    let Some(slash) = outside_brackets(product, "/") else {
        return (product, "1");
    };
    let below = &product[slash + 1..];
    let inner = below.strip_prefix('(').and_then(|b| b.strip_suffix(')'));
    let is_product = |inner: &&str| outside_brackets(inner, "+-/)").is_none();
    (&product[..slash], inner.filter(is_product).unwrap_or(below))
}

/// Where the first of these signs stands outside all brackets.
fn outside_brackets(text: &str, signs: &str) -> Option<usize> {
    let mut depth = 0;
    text.find(|character| {
        let is_found = depth == 0 && signs.contains(character);
        depth += i32::from(character == '(') - i32::from(character == ')');
        is_found
    })
}

/// Any expression, in brackets unless it is a product.
pub(super) fn as_factor(text: &str) -> String {
    match outside_brackets(text, "+-/") {
        Some(_) => format!("({text})"),
        None => text.into(),
    }
}

/// Any expression to the power `above / below`.
pub(super) fn power(base: &str, above: i64, below: i64) -> String {
    match multiple(above, below.unsigned_abs(), "1").as_str() {
        "0" => "1".into(),
        "1" => base.into(),
        "1/2" => format!("sqrt({base})"),
        exponent => format!("{}**{}", bracketed(base), bracketed(exponent)),
    }
}

/// For people to read.
pub(super) fn typeset(text: &str) -> String {
    let signs = [
        ("EulerGamma", "γ"),
        ("GoldenRatio", "φ"),
        ("gamma", "Γ"),
        ("zeta", "ζ"),
        ("pi", "π"),
        ("E", "e"),
        ("sqrt", "√"),
        ("**", "^"),
        ("*", "·"),
    ];
    signs
        .iter()
        .fold(text.into(), |text, (name, sign)| text.replace(name, sign))
}
