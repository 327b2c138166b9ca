//! The text that `contiene` searches. Oracle spells any other value as Python would.

use std::borrow::Cow;

use crate::data::Value;

pub(super) fn spelled<'a>(value: &'a Value) -> Cow<'a, str> {
    match value {
        Value::Text(text) => Cow::Borrowed(text),
        other => Cow::Owned(literal(other)),
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Int(integer) => integer.to_string(),
        Value::Big(integer) => integer.to_string(),
        Value::Float(float) => float_literal(*float),
        Value::Text(text) => quoted(text),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(literal).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(fields) => {
            let field = |(name, cell): &(String, _)| format!("{}: {}", quoted(name), literal(cell));
            let fields: Vec<_> = fields.iter().map(field).collect();
            format!("{{{}}}", fields.join(", "))
        }
    }
}

/// Rust turns to an exponent at the same sizes as Python, but gives it no sign or padding.
fn float_literal(float: f64) -> String {
    let shortest = format!("{float:?}");
    let parts = shortest.split_once('e');
    match parts.map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
        Some((digits, Ok(exponent))) => format!("{digits}e{exponent:+03}"),
        _ => shortest,
    }
}

fn quoted(text: &str) -> String {
    let text = text.replace('\\', r"\\").replace('\n', r"\n");
    let text = text.replace('\r', r"\r").replace('\t', r"\t");
    match text.contains('\'') && !text.contains('"') {
        true => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"\'")),
    }
}
