//! The exact value of small arithmetic. It settles types, signs and patterns, and never a verdict.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::functions::FACTORIAL;
use crate::tree::{Expr, Factor, Node, Numeral, Sign};

const MOST_BITS: usize = 2048;
const MOST_DIGITS: usize = 200;

fn bits(number: &RBig) -> usize {
    number
        .numerator()
        .unsigned_abs()
        .bit_len()
        .max(number.denominator().bit_len())
}

fn of_numeral(numeral: &Numeral) -> Option<RBig> {
    let Numeral {
        whole,
        fraction,
        period,
        base,
        ..
    } = numeral;
    if whole.len() + fraction.len() + period.len() > MOST_DIGITS {
        return None;
    }
    let base = base.unwrap_or(10);
    let read = |digits: &str| UBig::from_str_radix(digits, base).map(RBig::from).ok();
    let shift = |digits: &str| RBig::from(UBig::from(base).pow(digits.len()));
    let tail = if period.is_empty() {
        RBig::ZERO
    } else {
        read(period)? / (shift(period) - RBig::ONE)
    };
    Some((read(&format!("{whole}{fraction}"))? + tail) / shift(fraction))
}

pub(crate) fn small_integer(number: &RBig) -> Option<i64> {
    let whole = i32::try_from(number.numerator().clone()).ok();
    whole.filter(|_| number.is_int()).map(i64::from)
}

fn power(base: &RBig, exponent: &RBig) -> Option<RBig> {
    let exponent = small_integer(exponent)?;
    let times = usize::try_from(exponent.unsigned_abs()).ok()?;
    if (bits(base) - 1).saturating_mul(times) > MOST_BITS || exponent < 0 && base.is_zero() {
        return None;
    }
    let product = RBig::from_parts(base.numerator().pow(times), base.denominator().pow(times));
    Some(if exponent < 0 {
        RBig::ONE / product
    } else {
        product
    })
}

pub(crate) fn value(expr: &Expr) -> Option<RBig> {
    value_at(expr, &|_| None)
}

/// With the values that `variable` gives.
pub(crate) fn value_at(expr: &Expr, variable: &impl Fn(&str) -> Option<RBig>) -> Option<RBig> {
    let of = |part| value_at(part, variable);
    let fitting = |number: RBig| (bits(&number) <= MOST_BITS).then_some(number);
    match &*expr.node {
        Node::Number(numeral) => of_numeral(numeral),
        Node::Variable(name) => variable(name),
        Node::Sum(terms) => terms
            .iter()
            .try_fold(RBig::ZERO, |total, (sign, term)| match sign {
                Sign::Plus => fitting(total + of(term)?),
                Sign::Minus => fitting(total - of(term)?),
                _ => None,
            }),
        Node::Product(factors) => {
            factors
                .iter()
                .try_fold(RBig::ONE, |total, (factor, part)| match factor {
                    Factor::Times => fitting(total * of(part)?),
                    Factor::Over => fitting(total / of(part).filter(|divisor| !divisor.is_zero())?),
                })
        }
        Node::Power(base, exponent) => power(&of(base)?, &of(exponent)?),
        Node::Quantity { amount, scale, .. } => {
            Some(of(amount)? * scale.as_ref().map_or(Some(RBig::ONE), of)?)
        }
        Node::Call(function, arguments) if **function == FACTORIAL => {
            let count = small_integer(&of(arguments.first()?)?)
                .filter(|count| (0..=100).contains(count))?;
            Some((1..=count).map(IBig::from).product::<IBig>().into())
        }
        _ => None,
    }
}
