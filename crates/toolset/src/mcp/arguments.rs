//! Reading a tool's arguments as clients send them.

use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Failure, JsonObject};

/// Clients give up on a call after about 60 s, and would then show no answer at all.
const MAX_TIMEOUT: Duration = Duration::from_secs(50);

/// The failure names the argument at fault.
pub(super) fn parse_arguments<T: DeserializeOwned>(arguments: JsonObject) -> Result<T, Failure> {
    serde_path_to_error::deserialize(Value::Object(arguments))
        .map_err(|error| Failure(format!("invalid arguments: {error}")))
}

/// JSON Schema counts `5000.0` as an integer, and some clients send every number that way.
pub fn milliseconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    let value = Value::deserialize(value)?;
    match value.as_f64() {
        None if value.is_null() => Ok(None),
        Some(count) if count >= 0.0 && count.fract() == 0.0 => {
            let count = count.min(MAX_TIMEOUT.as_secs_f64() * 1000.0);
            Ok(Some(Duration::from_secs_f64(count) / 1000))
        }
        _ => Err(D::Error::custom(format_args!(
            "expected a whole number of milliseconds, 0 or more, but got {value}"
        ))),
    }
}

/// JSON Schema counts `20.0` as an integer.
pub fn count<'de, D: Deserializer<'de>>(value: D) -> Result<Option<usize>, D::Error> {
    let whole = |count: f64| {
        let complaint = || format!("expected a whole number, 0 or more, but got {count}");
        count
            .to_string()
            .parse()
            .map_err(|_| D::Error::custom(complaint()))
    };
    Option::deserialize(value)?.map(whole).transpose()
}
