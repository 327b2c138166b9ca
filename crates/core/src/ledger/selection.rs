//! Which rows to list.

use memchr::memmem::Finder;
use serde_json::{Value, json};

use super::entry::Entry;
use super::query::Filter;
use super::row::{Fault, StoredRow, parse};
use super::{LedgerError, StatsQuery, Tool};
use crate::{ReasonCode, Verdict};

/// The filters as a caller gives them. A row must pass all that are set.
#[derive(Debug, Default)]
pub struct Selection {
    pub verdict: Option<Verdict>,
    pub reason_code: Option<ReasonCode>,
    pub since: Option<String>,
    pub until: Option<String>,
    pub text: Option<String>,
    pub tool: Option<Tool>,
}

/// A selection, made ready to be tried on many lines. Codes are as rows spell them, or null.
pub(super) struct Sieve {
    verdict: Value,
    reason_code: Value,
    window: Filter,
    phrase: Option<Phrase>,
    tool: Option<Tool>,
}

impl Sieve {
    pub(super) fn new(selection: &Selection) -> Result<Self, LedgerError> {
        let (since, until) = (selection.since.as_deref(), selection.until.as_deref());
        let window = StatsQuery::from_options(since, until, false, false)?;
        window.check_order()?;
        Ok(Self {
            verdict: json!(selection.verdict),
            reason_code: json!(selection.reason_code),
            window: window.filter,
            phrase: selection.text.as_deref().and_then(Phrase::new),
            tool: selection.tool,
        })
    }

    /// Equal for two spellings of the same filters.
    pub(super) fn identity(&self) -> Value {
        let bounds = [self.window.since, self.window.until];
        json!([
            self.verdict,
            self.reason_code,
            bounds.map(|bound| bound.map(|time| time.to_string())),
            self.phrase.as_ref().map(|phrase| &phrase.folded),
            self.tool.map(Tool::name),
        ])
    }

    /// The line's row, if it passes. `None` stands for a line that was too long to keep.
    pub(super) fn sift(&self, line: Option<&[u8]>) -> Result<Option<Entry>, Fault> {
        let line = line.ok_or(Fault::TooLong)?;
        if line.is_empty() {
            return Ok(None);
        }
        // Most rows are turned away on their codes, which are read without a copy.
        let row: StoredRow = parse(line)?;
        let verdict = match row.verdict.as_deref() {
            Some(verdict @ ("VALID" | "INVALID" | "UNDECIDED")) => verdict,
            _ => return Err(Fault::NoVerdict),
        };
        let in_window = self.window.covers(row.ts_utc.as_deref());
        let passes = in_window.ok_or(Fault::NoTime)?
            && self.tool.is_none_or(|tool| tool.name() == row.tool())
            && (self.verdict.is_null() || self.verdict == verdict)
            && (self.reason_code.is_null()
                || verdict == "UNDECIDED" && self.reason_code == row.reason())
            && (self.phrase.as_ref()).is_none_or(|phrase| phrase.may_be_in(line));
        if !passes {
            return Ok(None);
        }
        let entry: Entry = parse(line)?;
        let has_phrase = (self.phrase.as_ref()).is_none_or(|phrase| phrase.is_in(&entry));
        Ok(has_phrase.then_some(entry))
    }
}

struct Phrase {
    folded: String,
    words: Vec<Finder<'static>>,
}

impl Phrase {
    /// Blank text is in every row.
    fn new(text: &str) -> Option<Self> {
        let folded = fold(text);
        let words = folded.split(' ').map(|word| Finder::new(word).into_owned());
        let words = words.collect();
        (!folded.is_empty()).then_some(Self { folded, words })
    }

    /// A quick test on the raw line, where an escape could hide a word.
    fn may_be_in(&self, line: &[u8]) -> bool {
        let line = line.to_ascii_lowercase();
        line.contains(&b'\\') || self.words.iter().all(|word| word.find(&line).is_some())
    }

    fn is_in(&self, entry: &Entry) -> bool {
        entry.texts().any(|text| fold(text).contains(&self.folded))
    }
}

/// Only ASCII letters lose their case: `Σ` and `σ` are unrelated symbols.
fn fold(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").to_ascii_lowercase()
}
