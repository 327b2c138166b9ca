//! Finding a call in a JSON row, under whatever names a data set uses.

use std::fmt;

use rei_checker_support::rows::fields::{absent, look_up, text, text_or_number, unless_blank};
use rei_checker_support::rows::{Line, LineError};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::results::Carried;
use super::{Call, names};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) challenge: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gold: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) problem: Option<String>,
    /// It is asked of every answer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) allow_rounding: bool,
    /// A row's other fields stay out of its result.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) no_other_fields: bool,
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
            &self.file,
            &self.challenge,
            &self.answer,
            &self.gold,
            &self.problem,
        ];
        let names = names.into_iter().filter_map(Option::as_deref);
        names.filter(|name| !name.is_empty()).collect()
    }

    /// Whether a flag says what the rows ask.
    pub(crate) fn names_a_call(&self) -> bool {
        let names = [
            &self.expression,
            &self.statement,
            &self.proof,
            &self.file,
            &self.challenge,
            &self.answer,
            &self.gold,
        ];
        names.iter().any(|name| name.is_some())
    }

    /// The names of which a table's header must have one.
    pub(super) fn columns(&self) -> Vec<&str> {
        let names = [
            self.expression.as_deref().unwrap_or("expression"),
            self.statement.as_deref().unwrap_or("statement"),
            self.file.as_deref().unwrap_or("file"),
            self.answer.as_deref().unwrap_or("answer"),
        ];
        names.into_iter().filter(|name| !name.is_empty()).collect()
    }

    /// What the result of `row`, which is the JSON of `line`, would otherwise lose.
    pub(super) fn others_in(&self, line: &Line, row: &Value, call: Option<&Call>) -> Carried {
        if self.no_other_fields {
            return Carried::new();
        }
        let is_claim = matches!(call, Some(Call::Claim { .. }));
        let is_proof = matches!(call, Some(Call::Proof { .. }));
        let is_file = matches!(call, Some(Call::Solution { .. }));
        let is_answer = matches!(call, Some(Call::Answer { .. }));
        let has_header = is_proof || (is_claim || is_file) && self.header.is_some();
        let has_problem_id = label(row, "problem_id").is_some();
        let parts = [
            (&self.id, "id", true),
            (&self.problem, "problem_id", !is_claim),
            (&self.problem, "problem", !is_claim && !has_problem_id),
            (&self.expression, "expression", is_claim),
            (&self.statement, "statement", is_proof),
            (&self.proof, "proof", is_proof),
            (&self.context, "context", is_claim || is_proof),
            (&self.header, "header", has_header),
            (&self.file, "file", is_file),
            (&self.challenge, "challenge", is_file),
            (&self.answer, "answer", is_answer),
            (&self.gold, "gold", is_answer),
        ];
        let taken = parts.map(|(given, usual, is_used)| {
            let found = named(row, given.as_deref().unwrap_or(usual)).ok()?;
            found.filter(|value| is_used || value.is_null())
        });
        let mut others: Carried = line.json().unwrap_or_default();
        others.retain(|name, written| {
            let value = &row[name];
            let is_taken = taken.iter().flatten().any(|it| std::ptr::eq(*it, value));
            // An id of thirty digits is rounded in the result.
            let is_exact = || value.is_string() || *written.get() == *value.to_string();
            !(is_taken && is_exact())
        });
        others
    }

    /// No answer depends on the id, so no spelling of it makes a row bad.
    pub(super) fn id_in(&self, row: &Value) -> Option<Value> {
        label(row, self.id.as_deref().unwrap_or("id"))
    }

    pub(super) fn problem_in(&self, row: &Value) -> Option<Value> {
        match &self.problem {
            Some(name) => label(row, name),
            None => label(row, "problem_id").or_else(|| label(row, "problem")),
        }
    }

    /// A row with an answer and its gold, unless it also has a claim or a statement and no flag says which is meant.
    fn answer_in(&self, row: &Value, has_other: bool) -> Result<Option<Call>, LineError> {
        let field = |given, usual| Field { row, given, usual };
        let (answer, gold) = (
            field(self.answer.as_deref(), "answer"),
            field(self.gold.as_deref(), "gold"),
        );
        let is_named = answer.is_named() || gold.is_named();
        if !is_named && (has_other || !answer.is_present() && !gold.is_present()) {
            return Ok(None);
        }
        Ok(Some(Call::Answer {
            answer: answer.answer()?,
            gold: gold.answer()?,
            allow_rounding: self.allow_rounding,
        }))
    }

    /// Beside another kind of call, a field called `file` only says where the row came from.
    fn is_file(&self, row: &Value) -> bool {
        let field = |given, usual| Field { row, given, usual };
        let file = field(self.file.as_deref(), "file");
        let others = [
            field(self.expression.as_deref(), "expression"),
            field(self.statement.as_deref(), "statement"),
            field(self.proof.as_deref(), "proof"),
            field(self.answer.as_deref(), "answer"),
            field(self.gold.as_deref(), "gold"),
        ];
        let has_other = (others.iter()).any(|other| other.is_named() || other.is_present());
        file.is_named()
            || field(self.challenge.as_deref(), "challenge").is_named()
            || file.is_present() && !has_other
    }

    fn file_in(&self, row: &Value) -> Result<Call, LineError> {
        let field = |given, usual| Field { row, given, usual };
        let context = field(self.context.as_deref(), "context");
        if context.nonblank()?.is_some() {
            return Err(LineError::Field(format!(
                "a whole file takes no {context}; give --context-field '' to leave it out"
            )));
        }
        // A data set's whole files start with the header that it also has in a field.
        let header = field(Some(self.header.as_deref().unwrap_or("")), "header").nonblank()?;
        let whole = |text: String| match &header {
            Some(header) => format!("{header}\n{text}"),
            None => text,
        };
        let file = field(self.file.as_deref(), "file");
        let solution = file.lean_text()?.ok_or_else(|| file.absent())?;
        let challenge = field(self.challenge.as_deref(), "challenge");
        let challenge = match unless_blank(challenge.lean_text()?) {
            // Without it, the file would be free to state its own theorem.
            None if challenge.is_named() => return Err(challenge.absent()),
            found => found,
        };
        Ok(Call::Solution {
            solution: whole(solution),
            challenge: challenge.map(whole),
        })
    }

    pub(super) fn call_in(&self, row: &Value) -> Result<Call, LineError> {
        if self.is_file(row) {
            return self.file_in(row);
        }
        let field = |given, usual| Field { row, given, usual };
        let expression = field(self.expression.as_deref(), "expression");
        let statement = field(self.statement.as_deref(), "statement");
        let proof = field(self.proof.as_deref(), "proof");
        let header = field(self.header.as_deref(), "header");
        let is_named =
            self.expression.is_some() || self.statement.is_some() || self.proof.is_some();
        if let Some(call) = self.answer_in(
            row,
            is_named || expression.is_present() || statement.is_present(),
        )? {
            return Ok(call);
        }
        let context = field(self.context.as_deref(), "context").nonblank()?;

        // Naming the fields of one kind alone says that the other kind's names mean something else.
        let names_proofs = self.statement.is_some() || self.proof.is_some();
        let is_proof = match (self.expression.is_some(), names_proofs) {
            (true, false) => false,
            (false, true) => true,
            _ if expression.is_present() && statement.is_present() && proof.is_present() => {
                return Err(LineError::Field(format!(
                    "both a claim ({expression}) and a proof ({statement}); \
                     choose one with --expression-field or --statement-field"
                )));
            }
            _ if expression.text()?.is_some() => false,
            _ if statement.text()?.is_some() => true,
            _ => {
                let empty = expression.empty().or_else(|| statement.empty());
                let absent = || missing(row, &format!("{expression} or {statement}"));
                return Err(empty.unwrap_or_else(absent));
            }
        };
        // In a row with a claim, a field that merely happens to be called `header` is left alone.
        let header = match is_proof || self.header.is_some() {
            true => header.nonblank()?,
            false => None,
        };
        let context = match (header, context) {
            (Some(header), Some(context)) => Some(format!("{header}\n{context}")),
            (header, context) => header.or(context),
        };
        Ok(match is_proof {
            true => Call::Proof {
                statement: statement.required()?,
                proof: proof.text()?,
                context,
            },
            false => Call::Claim {
                expression: expression.required()?,
                context,
            },
        })
    }
}

/// One part of a call, in one row.
struct Field<'a> {
    row: &'a Value,
    given: Option<&'a str>,
    usual: &'static str,
}

impl Field<'_> {
    fn name(&self) -> &str {
        self.given.unwrap_or(self.usual)
    }

    fn is_named(&self) -> bool {
        self.given.is_some_and(|name| !name.is_empty())
    }

    fn is_present(&self) -> bool {
        named(self.row, self.name()).is_ok_and(|found| found.is_some_and(|value| !value.is_null()))
    }

    /// A name that the user gave settles which of several like it is meant.
    fn text(&self) -> Result<Option<String>, LineError> {
        let found = match self.given {
            Some(name) => named(self.row, name)?,
            None => names::field(self.row, self.usual).map_err(|doubt| {
                let flag = format!("--{}-field", self.usual);
                LineError::Field(format!("{doubt}, or give {flag} its name, or '' for none"))
            })?,
        };
        text(found, self.name())
    }

    /// An answer or a gold one, which may be a number.
    fn answer(&self) -> Result<String, LineError> {
        match named(self.row, self.name())?.filter(|value| !value.is_null()) {
            Some(value) => {
                text_or_number(value).map_err(|cause| LineError::Field(format!("{self} {cause}")))
            }
            None => Err(self.absent()),
        }
    }

    /// A path in its place would be checked as a failed proof.
    fn lean_text(&self) -> Result<Option<String>, LineError> {
        match self.text()? {
            Some(text) if text.ends_with(".lean") && !text.contains(['\n', ':']) => {
                Err(LineError::Field(format!(
                    "{self} holds a file's name, not its text; `batch` also takes a folder of files"
                )))
            }
            text => Ok(text),
        }
    }

    /// The fault of a row that has the column, with nothing in it.
    fn empty(&self) -> Option<LineError> {
        let is_empty = matches!(named(self.row, self.name()), Ok(Some(Value::Null)));
        is_empty.then(|| LineError::Field(format!("the {self} cell is empty")))
    }

    fn absent(&self) -> LineError {
        let flag = format!("--{}-field", self.usual);
        (self.empty()).unwrap_or_else(|| absent(self.row, &self.to_string(), &flag))
    }

    fn nonblank(&self) -> Result<Option<String>, LineError> {
        self.text().map(unless_blank)
    }

    fn required(&self) -> Result<String, LineError> {
        let absent = || missing(self.row, &self.to_string());
        (self.text()?).ok_or_else(|| self.empty().unwrap_or_else(absent))
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.name())
    }
}

/// The field of exactly this name, or else the one that differs only in case or spacing.
pub(super) fn named<'a>(row: &'a Value, name: &str) -> Result<Option<&'a Value>, LineError> {
    match look_up(row, name) {
        None if !name.is_empty() && !name.starts_with('/') => names::alike(row, name),
        found => Ok(found),
    }
}

fn label(row: &Value, name: &str) -> Option<Value> {
    named(row, name)
        .ok()?
        .filter(|found| !found.is_null())
        .cloned()
}

fn missing(row: &Value, wanted: &str) -> LineError {
    absent(
        row,
        wanted,
        "--expression-field, --statement-field or --file-field",
    )
}
