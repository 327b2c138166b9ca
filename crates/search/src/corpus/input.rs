//! Reading documents from a user's JSON Lines, under whatever names its fields have.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rei_checker_support::packed::unpacked;
use rei_checker_support::rows::fields::{absent, find, look_up, nonblank};
use rei_checker_support::rows::{Line, LineError, Lines, ReadError};
use serde_json::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Origin, Take};
use crate::SearchError;
use crate::document::Document;

/// For a document's fields together.
const MAX_DOCUMENT_BYTES: usize = 256 << 10;

/// A field's name that starts with `/` is a JSON Pointer, and an empty one turns the field off.
#[derive(Debug, clap::Args)]
pub(crate) struct Reading {
    /// JSON Lines, plain or gzipped, with id and statement, and optionally name, slogan and source
    pub(crate) file: PathBuf,
    /// The field with a unique string or number; '' numbers the rows by line [default: id]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// The field with the statement. Any of these may be a JSON Pointer, such as /a/b [default: statement]
    #[arg(long, value_name = "NAME")]
    statement_field: Option<String>,
    /// The field with its name; '' for none [default: name]
    #[arg(long, value_name = "NAME")]
    name_field: Option<String>,
    /// The field with its meaning in plain words; '' for none [default: slogan]
    #[arg(long, value_name = "NAME")]
    slogan_field: Option<String>,
    /// The field that says where it is from; '' for none [default: source]
    #[arg(long, value_name = "NAME")]
    source_field: Option<String>,
    /// Leave out the rows that cannot be used, and count them, rather than stop at the first
    #[arg(long)]
    skip_bad_rows: bool,
}

impl Origin for Reading {
    fn read(&self, corpus: &str, _: &Path, take: Take) -> Result<u64, SearchError> {
        let path = &*self.file;
        let lines = Lines::new(unpacked(path).map_err(ReadError::of(path))?, path)?;
        let (mut seen, mut unused) = (Seen::default(), self.given());
        let (mut skipped, mut first_fault) = (0, None);
        for line in lines {
            let line = line?;
            let document = line.json().and_then(|row| {
                unused.retain(|name| look_up(&row, name).is_none());
                seen.admit(self.document(&row, &line, corpus)?, line.number)
            });
            match document.map_err(|fault| SearchError::Row(path.into(), line.number, fault)) {
                Ok(document) => document.iter().try_for_each(&mut *take)?,
                Err(fault) if self.skip_bad_rows => {
                    skipped += 1;
                    first_fault.get_or_insert(fault);
                }
                Err(fault) => return Err(fault),
            }
        }
        match unused.first() {
            _ if seen.0.is_empty() => {
                Err(first_fault.unwrap_or(SearchError::NoDocuments(path.into())))
            }
            Some(field) => Err(SearchError::UnusedField(path.into(), field.to_string())),
            None => Ok(skipped),
        }
    }
}

impl Reading {
    fn given(&self) -> Vec<&str> {
        let optional = [&self.name_field, &self.slogan_field, &self.source_field];
        let names = optional.into_iter().filter_map(Option::as_deref);
        names.filter(|name| !name.is_empty()).collect()
    }

    fn document(&self, row: &Value, line: &Line, corpus: &str) -> Result<Document, LineError> {
        let field =
            |given: &Option<String>, usual| nonblank(row, given.as_deref().unwrap_or(usual));
        let statement = self.statement_field.as_deref().unwrap_or("statement");
        let statement = nonblank(row, statement)?
            .ok_or_else(|| absent(row, &format!("text in `{statement}`"), "--statement-field"))?;
        let id = self.id_field.as_deref().unwrap_or("id");
        let id = match find(row, id) {
            _ if id.is_empty() => line.number.to_string(),
            Some(Value::Number(number)) if !number.is_f64() => number.to_string(),
            _ => nonblank(row, id)?.ok_or_else(|| absent(row, &format!("`{id}`"), "--id-field"))?,
        };
        Ok(Document {
            id,
            name: field(&self.name_field, "name")?,
            statement,
            slogan: field(&self.slogan_field, "slogan")?,
            source: field(&self.source_field, "source")?.unwrap_or_else(|| corpus.into()),
            ..Document::default()
        })
    }
}

/// By the hash of each id: its line, and the hash of its document.
#[derive(Default)]
struct Seen(HashMap<u128, (u64, u64)>);

impl Seen {
    /// `None` for a row that only repeats an earlier one.
    fn admit(&mut self, document: Document, line: u64) -> Result<Option<Document>, LineError> {
        let content = [&*document.id, &document.source, &document.passage()].join("\0");
        if content.len() > MAX_DOCUMENT_BYTES {
            return Err(LineError::TooLong(MAX_DOCUMENT_BYTES));
        }
        let this = (line, xxh3_64(content.as_bytes()));
        match *self
            .0
            .entry(xxh3_128(document.id.as_bytes()))
            .or_insert(this)
        {
            first if first == this => Ok(Some(document)),
            (_, hash) if hash == this.1 => Ok(None),
            (earlier, _) => Err(LineError::Field(format!(
                "line {earlier} has the same id, `{:.80}`; name a unique field with --id-field",
                document.id
            ))),
        }
    }
}
