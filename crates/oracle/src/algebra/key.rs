//! A value by which rows are grouped or looked up.

use std::borrow::Cow;

use dashu_int::IBig;

use super::Fault;
use crate::data::{Kind, Value};

/// `1`, `1.0` and `true` are one key, as they are in Oracle.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Missing,
    Integer(IBig),
    FractionBits(u64),
    Text(Cow<'a, str>),
}

impl<'a> Key<'a> {
    pub(super) fn of(value: Value<'a>) -> Result<Self, Fault> {
        Ok(match value {
            Value::Null => Self::Missing,
            Value::Bool(truth) => Self::Integer(u8::from(truth).into()),
            Value::Int(integer) => Self::Integer(integer.into()),
            Value::Big(integer) => Self::Integer(*integer),
            Value::Float(float) if float.fract() == 0.0 => {
                Self::Integer(IBig::try_from(float).map_err(|_| Fault::Overflow)?)
            }
            Value::Float(float) => Self::FractionBits(float.to_bits()),
            Value::Text(text) => Self::Text(text),
            Value::List(_) | Value::Object(_) => return Err(Fault::Unfit("clave", Kind::Compound)),
        })
    }
}
