//! Finds lines in the tracker's text files.

use schemars::JsonSchema;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::task::decode;
use super::tracker::{Item, MAX_TEXT_MIB, Tracker, top};
use crate::Error;
use crate::error::check_deadline;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(super) struct Matches {
    #[serde(rename = "coincidencias")]
    lines: Vec<Line>,
    /// What was not searched.
    #[serde(rename = "omitidos")]
    skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Line {
    #[serde(rename = "ruta")]
    file: String,
    #[serde(rename = "linea")]
    number: usize,
    #[serde(rename = "texto")]
    text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Skipped {
    #[serde(rename = "ruta")]
    file: String,
    #[serde(rename = "motivo")]
    cause: String,
}

/// The same for texts that differ only in case, or in how accents are encoded.
pub(super) fn folded(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

impl Tracker<'_> {
    pub(super) fn search(&self, wanted: &str) -> Result<Matches, Error> {
        self.check_total(Item::is_named_as_text)?;
        let wanted = folded(wanted);
        let mut matches = Matches::default();
        for item in &self.items {
            check_deadline(self.deadline)?;
            // A hidden folder beside the tasks is reported once, for all that is in it.
            let (top, within) = top(&item.name);
            let is_passed = match top.starts_with('.') {
                true => !within.is_empty(),
                false => item.kind.is_dir(),
            };
            if is_passed {
                continue;
            }
            let file = || item.name.clone();
            match self.searchable_text(item) {
                Ok(text) => {
                    let lines = (1..).zip(text.lines());
                    let lines = lines.filter(|(_, line)| folded(line).contains(&wanted));
                    matches.lines.extend(lines.map(|(number, text)| Line {
                        file: file(),
                        number,
                        text: text.into(),
                    }));
                }
                Err(cause) => matches.skipped.push(Skipped {
                    file: file(),
                    cause,
                }),
            }
        }
        Ok(matches)
    }

    fn searchable_text(&self, item: &Item) -> Result<String, String> {
        if (item.name.rsplit('/').next()).is_some_and(|name| name.starts_with('.')) {
            Err("it is hidden".into())
        } else if item.kind.is_symlink() || item.is_named_as_text() {
            self.text(item)
        } else {
            Err("its extension is not that of a text file".into())
        }
    }

    pub(super) fn text(&self, item: &Item) -> Result<String, String> {
        if item.kind.is_symlink() {
            return Err("it is a symbolic link".into());
        }
        let bytes = self.root.read(&item.path, MAX_TEXT_MIB);
        let text = decode(&bytes.map_err(|cause| cause.to_string())?);
        let text = text.filter(|text| !text.contains('\0'));
        text.ok_or_else(|| "it is not UTF-8 text".into())
    }
}
