//! Finding a call in a JSON row, under whatever names a data set uses.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Call;
use super::lines::LineError;

/// The names that the user gave in place of the usual ones. One that starts with `/` is a JSON
/// Pointer, and an empty one turns its field off.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expression: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) statement: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) proof: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) context: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) header: Option<String>,
}

impl Fields {
    pub(super) fn given(&self) -> Vec<&str> {
        let names = [
            &self.id,
            &self.expression,
            &self.statement,
            &self.proof,
            &self.context,
            &self.header,
        ];
        let names = names.into_iter().filter_map(Option::as_deref);
        names.filter(|name| !name.is_empty()).collect()
    }

    pub(super) fn id_in(&self, row: &Value) -> Option<Value> {
        find(row, self.id.as_deref().unwrap_or("id")).cloned()
    }

    pub(super) fn call_in(&self, row: &Value) -> Result<Call, LineError> {
        let expression = self.expression.as_deref().unwrap_or("expression");
        let statement = self.statement.as_deref().unwrap_or("statement");
        let proof = self.proof.as_deref().unwrap_or("proof");
        let context = nonblank(row, self.context.as_deref().unwrap_or("context"))?;
        let has = |name| find(row, name).is_some();

        // Naming the fields of one kind alone says that the other kind's names mean something else.
        let names_proofs = self.statement.is_some() || self.proof.is_some();
        let is_proof = match (self.expression.is_some(), names_proofs) {
            (true, false) => false,
            (false, true) => true,
            _ if has(expression) && has(statement) && has(proof) => {
                return Err(LineError::Field(format!(
                    "both a claim (`{expression}`) and a proof (`{statement}`); \
                     choose one with --expression-field or --statement-field"
                )));
            }
            _ if has(expression) || has(statement) => !has(expression),
            _ => return Err(missing(row, &format!("`{expression}` or `{statement}`"))),
        };
        let required = |name| text(row, name)?.ok_or_else(|| missing(row, &format!("`{name}`")));
        // In a row with a claim, a field that merely happens to be called `header` is left alone.
        let header = match self.header.as_deref().or(is_proof.then_some("header")) {
            Some(name) => nonblank(row, name)?,
            None => None,
        };
        let context = match (header, context) {
            (Some(header), Some(context)) => Some(format!("{header}\n{context}")),
            (header, context) => header.or(context),
        };
        Ok(match is_proof {
            true => Call::Proof {
                statement: required(statement)?,
                proof: text(row, proof)?,
                context,
            },
            false => Call::Claim {
                expression: required(expression)?,
                context,
            },
        })
    }
}

/// A field that is null counts as absent.
pub(crate) fn find<'a>(row: &'a Value, name: &str) -> Option<&'a Value> {
    look_up(row, name).filter(|value| !value.is_null())
}

pub(crate) fn look_up<'a>(row: &'a Value, name: &str) -> Option<&'a Value> {
    match name {
        "" => None,
        _ if name.starts_with('/') => row.pointer(name),
        _ => row.get(name),
    }
}

fn text(row: &Value, name: &str) -> Result<Option<String>, LineError> {
    match find(row, name) {
        None => Ok(None),
        Some(Value::String(text)) => Ok(Some(text.clone())),
        Some(_) => Err(LineError::Field(format!("`{name}` is not a string"))),
    }
}

/// Tables have an empty string where a row has no value.
pub(crate) fn nonblank(row: &Value, name: &str) -> Result<Option<String>, LineError> {
    Ok(text(row, name)?.filter(|text| !text.trim().is_empty()))
}

fn missing(row: &Value, wanted: &str) -> LineError {
    absent(row, wanted, "--expression-field or --statement-field")
}

/// Says which fields the row does have, and which flags choose one of them.
pub(crate) fn absent(row: &Value, wanted: &str, flags: &str) -> LineError {
    let fields = row.as_object().into_iter().flatten();
    let present = fields.filter(|(_, value)| !value.is_null()).take(20);
    let names: Vec<_> = present.map(|(name, _)| format!("`{name:.40}`")).collect();
    LineError::Field(format!(
        "no {wanted} among its fields [{}]; name another with {flags}",
        names.join(", ")
    ))
}
