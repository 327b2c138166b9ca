//! Arithmetic and order. Integers stay exact until they meet a float, and compare exactly even so.

use std::cmp::Ordering;

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::Fault;
use crate::data::{Kind, MAX_INTEGER_BITS, Value};
use crate::language::{Arithmetic, Comparator};

const MAX_TEXT_BYTES: usize = 64 << 10;
/// A float holds every integer up to this size.
const EXACT_FLOATS: u64 = 1 << 53;

type Computed = Result<Value<'static>, Fault>;

/// A boolean counts as 0 or 1.
fn as_integer(value: &Value) -> Option<IBig> {
    match value {
        Value::Bool(truth) => Some(u8::from(*truth).into()),
        Value::Int(integer) => Some((*integer).into()),
        Value::Big(integer) => Some((**integer).clone()),
        _ => None,
    }
}

/// The nearest float, which may be infinite.
fn as_float(value: &Value) -> Option<f64> {
    match value {
        Value::Float(float) => Some(*float),
        Value::Int(integer) => Some(*integer as f64),
        other => Some(as_integer(other)?.to_f64().value()),
    }
}

fn as_fraction(value: &Value) -> Option<RBig> {
    match value {
        Value::Float(float) => RBig::try_from(*float).ok(),
        other => as_integer(other).map(RBig::from),
    }
}

pub(crate) fn finite(float: f64) -> Computed {
    let value = float.is_finite().then_some(Value::Float(float));
    value.ok_or(Fault::Overflow)
}

pub(crate) fn compute(operation: Arithmetic, left: &Value, right: &Value) -> Computed {
    if let (Value::Int(left), Value::Int(right)) = (left, right)
        && let Some(result) = on_small_integers(operation, *left, *right)
    {
        return Ok(Value::Int(result));
    }
    if let (Some(left), Some(right)) = (as_integer(left), as_integer(right)) {
        return on_integers(operation, left, right);
    }
    match (as_float(left), as_float(right), operation) {
        (Some(left), Some(right), Arithmetic::Add) => finite(left + right),
        (Some(left), Some(right), Arithmetic::Subtract) => finite(left - right),
        (Some(left), Some(right), Arithmetic::Multiply) => finite(left * right),
        (Some(left), Some(right), Arithmetic::Distance) => finite((left - right).abs()),
        _ => on_texts(operation, left, right),
    }
}

fn on_small_integers(operation: Arithmetic, left: i64, right: i64) -> Option<i64> {
    match operation {
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::Distance => left.abs_diff(right).try_into().ok(),
    }
}

fn on_integers(operation: Arithmetic, left: IBig, right: IBig) -> Computed {
    let result = match operation {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        Arithmetic::Distance => (left - right).abs(),
    };
    match (&result).unsigned_abs().bit_len() > MAX_INTEGER_BITS {
        true => Err(Fault::Overflow),
        false => Ok(Value::integer(result)),
    }
}

/// `+` joins two texts, and `*` repeats one.
fn on_texts(operation: Arithmetic, left: &Value, right: &Value) -> Computed {
    let unfit = Fault::NoArithmetic(left.kind(), right.kind());
    let (text, times) = match (operation, left, right) {
        (Arithmetic::Add, Value::Text(left), Value::Text(right)) => (format!("{left}{right}"), 1),
        (Arithmetic::Multiply, Value::Text(text), times)
        | (Arithmetic::Multiply, times, Value::Text(text)) => {
            let times = as_integer(times).ok_or(unfit)?.max(IBig::ZERO);
            (text.to_string(), times.try_into().unwrap_or(usize::MAX))
        }
        _ => return Err(unfit),
    };
    match text.len().saturating_mul(times) {
        0 => Ok(Value::text("")),
        1..=MAX_TEXT_BYTES => Ok(Value::text(text.repeat(times))),
        _ => Err(Fault::Overflow),
    }
}

/// Rounds once, however large an integer total is. The count is not zero.
pub(super) fn mean(total: &Value, count: u32) -> Computed {
    match total {
        Value::Float(total) => finite(total / f64::from(count)),
        _ => {
            let total = as_fraction(total).ok_or(Fault::Overflow)?;
            finite((total / RBig::from(count)).to_f64().value())
        }
    }
}

pub(super) fn order(left: &Value, right: &Value) -> Result<Ordering, Fault> {
    let is_float = |value: &Value| match value {
        Value::Int(integer) => integer.unsigned_abs() <= EXACT_FLOATS,
        other => other.kind() == Kind::Float,
    };
    let ordering = match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        _ if is_float(left) && is_float(right) => as_float(left).partial_cmp(&as_float(right)),
        _ if left.is_number() && right.is_number() => {
            Some(as_fraction(left).cmp(&as_fraction(right)))
        }
        _ => None,
    };
    ordering.ok_or_else(|| Fault::Incomparable(left.kind(), right.kind()))
}

pub(crate) fn compare(comparator: Comparator, left: &Value, right: &Value) -> Result<bool, Fault> {
    let ordering = order(left, right)?;
    let is_equality = matches!(comparator, Comparator::Equal | Comparator::Unequal);
    if is_equality && (left.kind() == Kind::Float || right.kind() == Kind::Float) {
        return Err(Fault::FloatEquality(comparator));
    }
    Ok(comparator.accepts(ordering))
}
