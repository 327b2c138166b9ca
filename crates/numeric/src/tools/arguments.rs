//! Arguments that the numeric tools share.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::Decimal;

/// The schema asks for a string, but models often send a number.
pub(super) fn decimal<'de, D: Deserializer<'de>>(value: D) -> Result<Decimal, D::Error> {
    let decimal = match Value::deserialize(value)? {
        Value::String(text) => text.parse(),
        number => match number.as_f64() {
            Some(float) if number.is_f64() => Decimal::from_float(float),
            _ => number.to_string().parse(),
        },
    };
    decimal.map_err(D::Error::custom)
}
