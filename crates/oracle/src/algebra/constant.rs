//! Evaluates a macro's guard, which has no row to read.

use super::scalar::Evaluator;
use super::table::Scope;
use crate::data::Value;
use crate::deadline;
use crate::language::Expression;

/// Here alone a condition need not be a boolean: only zero and the empty text count as false.
pub(crate) fn holds(guard: &Expression) -> Result<bool, String> {
    let deadline = deadline();
    let value = Evaluator::new(&deadline).value(guard, &Scope::EMPTY);
    Ok(match value.map_err(|fault| fault.to_string())? {
        Value::Null | Value::Bool(false) | Value::Int(0) | Value::Float(0.0) => false,
        other => other.as_text() != Some(""),
    })
}
