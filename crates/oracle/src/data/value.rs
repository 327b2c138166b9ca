//! A cell of evidence, a literal, or a piece of a measure in its JSON form.

use std::borrow::Cow;
use std::fmt;

use dashu_int::IBig;
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

const MAX_DIGITS: usize = 4300;
/// Enough for any integer of `MAX_DIGITS`.
pub(crate) const MAX_INTEGER_BITS: usize = 14_285;
/// A measure's JSON form takes a few levels, and its expressions up to 64 more.
const MAX_NESTING: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value<'a> {
    /// Also what a missing field reads as.
    Null,
    Bool(bool),
    Int(i64),
    /// Always outside the range of `Int`.
    Big(Box<IBig>),
    /// Always finite.
    Float(f64),
    Text(Cow<'a, str>),
    List(Box<[Value<'static>]>),
    /// In the order written, which `contiene` can tell.
    Object(Box<[(String, Value<'static>)]>),
}

/// Only values of one kind can be compared, and integers with floats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Missing,
    Bool,
    Integer,
    Float,
    Text,
    Compound,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "a missing value",
            Self::Bool => "a boolean",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::Text => "a text",
            Self::Compound => "a list or an object",
        })
    }
}

impl<'a> Value<'a> {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Null => Kind::Missing,
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) | Self::Big(_) => Kind::Integer,
            Self::Float(_) => Kind::Float,
            Self::Text(_) => Kind::Text,
            Self::List(_) | Self::Object(_) => Kind::Compound,
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.kind(), Kind::Integer | Kind::Float)
    }

    pub(crate) fn integer(integer: IBig) -> Self {
        i64::try_from(&integer).map_or_else(|_| Self::Big(integer.into()), Self::Int)
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into().into())
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Value<'static>>) -> Self {
        Self::List(items.into_iter().collect())
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list that starts with a word, as every node of a measure does.
    pub(crate) fn as_node(&self) -> Option<(&str, &[Value<'static>])> {
        let Self::List(items) = self else { return None };
        let (head, rest) = items.split_first()?;
        Some((head.as_text()?, rest))
    }

    pub(crate) fn node(head: &str, rest: impl IntoIterator<Item = Value<'static>>) -> Self {
        Self::list(std::iter::once(Value::text(head)).chain(rest))
    }

    /// How many lists deep it is.
    pub(crate) fn height(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.iter().map(Value::height).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// About how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let held = match self {
            Self::Big(integer) => size_of_val(integer.as_sign_words().1),
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Value::bytes).sum(),
            Self::Object(fields) => fields.iter().map(|it| it.0.len() + it.1.bytes()).sum(),
            _ => 0,
        };
        size_of::<Self>() + held
    }

    /// A copy that shares its text with this one.
    pub(crate) fn borrowed(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(Cow::Borrowed(text)),
            other => other.clone(),
        }
    }

    pub(crate) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Bool(truth) => Value::Bool(truth),
            Self::Int(integer) => Value::Int(integer),
            Self::Big(integer) => Value::Big(integer),
            Self::Float(float) => Value::Float(float),
            Self::Text(text) => Value::text(text),
            Self::List(items) => Value::List(items),
            Self::Object(fields) => Value::Object(fields),
        }
    }

    /// Reads a number in JSON's syntax.
    pub(crate) fn number(digits: &str) -> Result<Self, String> {
        if let Ok(integer) = digits.parse() {
            return Ok(Self::Int(integer));
        }
        let value = if digits.contains(['.', 'e', 'E']) {
            let float = digits.parse().ok().filter(|float: &f64| float.is_finite());
            float.map(Self::Float)
        } else {
            let short = (digits.trim_start_matches('-').len() <= MAX_DIGITS).then_some(digits);
            short.and_then(|digits| digits.parse().ok().map(Self::integer))
        };
        value.ok_or_else(|| format!("the number {digits:.20}… is too large"))
    }

    fn from_json(json: &'a RawValue, depth: usize) -> serde_json::Result<Self> {
        let json = json.get();
        let inner = |json| Ok(Value::from_json(json, depth + 1)?.into_owned());
        Ok(match json.as_bytes() {
            [b'n', ..] => Self::Null,
            [b't', ..] => Self::Bool(true),
            [b'f', ..] => Self::Bool(false),
            [b'"', text @ .., _] if !text.contains(&b'\\') => {
                Self::Text(Cow::Borrowed(&json[1..=text.len()]))
            }
            [b'"', ..] => Self::Text(Cow::Owned(serde_json::from_str(json)?)),
            [b'[' | b'{', ..] if depth == MAX_NESTING => {
                let complaint = format!("a value is nested more than {MAX_NESTING} deep");
                return Err(serde_json::Error::custom(complaint));
            }
            [b'[', ..] => {
                let items: Vec<&RawValue> = serde_json::from_str(json)?;
                let items = items.into_iter().map(inner);
                Self::List(items.collect::<serde_json::Result<_>>()?)
            }
            [b'{', ..] => {
                let fields: IndexMap<String, &RawValue> = serde_json::from_str(json)?;
                let fields = fields.into_iter();
                let fields = fields.map(|(name, json)| Ok((name, inner(json)?)));
                Self::Object(fields.collect::<serde_json::Result<_>>()?)
            }
            _ => Self::number(json).map_err(serde_json::Error::custom)?,
        })
    }
}

/// From the source text, since serde_json would round an integer past 64 bits to a float.
impl<'de: 'a, 'a> Deserialize<'de> for Value<'a> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Self::from_json(Deserialize::deserialize(json)?, 0).map_err(|fault| {
            // This place is counted within the value. Without it, the document's reader gives its own.
            let place = format!(" at line {} column {}", fault.line(), fault.column());
            D::Error::custom(fault.to_string().trim_end_matches(&place))
        })
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(truth) => out.serialize_bool(*truth),
            Self::Int(integer) => out.serialize_i64(*integer),
            // Most JSON parsers fail on a number past the range of a float.
            Self::Big(integer) if integer.to_f64().value().abs() > 1e308 => {
                out.collect_str(integer)
            }
            Self::Big(integer) => serialize_digits(integer, out),
            Self::Float(float) => out.serialize_f64(*float),
            Self::Text(text) => out.serialize_str(text),
            Self::List(items) => out.collect_seq(items),
            Self::Object(fields) => out.collect_map(fields.iter().map(|(name, cell)| (name, cell))),
        }
    }
}

/// As a JSON number, however long.
pub(crate) fn serialize_digits<S: Serializer>(integer: &IBig, out: S) -> Result<S::Ok, S::Error> {
    let digits = RawValue::from_string(integer.to_string());
    digits.map_err(serde::ser::Error::custom)?.serialize(out)
}

/// The schema of a scalar. A field that holds more says so itself.
impl JsonSchema for Value<'_> {
    fn schema_name() -> Cow<'static, str> {
        "Scalar".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "number"}, {"type": "string"}, {"type": "boolean"}]})
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
