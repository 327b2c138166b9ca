//! A theorem or a problem as it was given, and Lean's reading of it if there is one.

use rei_checker_core::lean::lookups::Lookup;
use rei_checker_core::limits::MAX_CONTEXT_BYTES;
use rei_checker_core::{Checker, LookupError};
use serde::Deserialize;

use super::report::Role;
use super::{Error, MAX_STATEMENT_BYTES};
use crate::formal::text::{has_latex, reads_as_prose, unwrapped};
use crate::formal::{Language, TIMEOUT};

/// No Lean term starts with one of these, so they spare a worker's start.
const OPENINGS: &str =
    "Let Suppose Assume If Every Each Any For The An There Show Prove Solve Find";

pub(crate) struct Statement {
    /// What messages call it.
    pub(super) field: &'static str,
    pub(super) text: String,
    pub(super) context: Option<String>,
    language: Language,
}

pub(super) enum Reading {
    Lean(Outline),
    Prose { note: Option<String> },
}

#[derive(Deserialize)]
pub(super) struct Outline {
    pub(super) statement: String,
    pub(super) demands: Vec<Demand>,
    pub(super) conclusion: String,
    /// If the conclusion is an equivalence.
    pub(super) sides: Option<[Side; 2]>,
    pub(super) usable: bool,
}

#[derive(Deserialize)]
pub(super) struct Demand {
    pub(super) role: Role,
    pub(super) text: String,
    pub(super) binder: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Side {
    pub(super) text: String,
    pub(super) conjuncts: Vec<String>,
}

impl Statement {
    pub(crate) fn candidate(
        text: &str,
        context: Option<String>,
        language: Language,
    ) -> Result<Self, Error> {
        Self::new("candidate statement", text, context, language)
    }

    /// A problem to apply this candidate to, with the same context and language.
    pub(super) fn problem(&self, text: &str) -> Result<Self, Error> {
        Self::new("problem", text, self.context.clone(), self.language)
    }

    fn new(
        field: &'static str,
        text: &str,
        context: Option<String>,
        language: Language,
    ) -> Result<Self, Error> {
        if text.len() > MAX_STATEMENT_BYTES {
            return Err(Error::TooLong(field, MAX_STATEMENT_BYTES));
        }
        if context
            .as_ref()
            .is_some_and(|context| context.len() > MAX_CONTEXT_BYTES)
        {
            return Err(Error::TooLong("context", MAX_CONTEXT_BYTES));
        }
        if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            return Err(Error::ControlCharacters(field));
        }
        match unwrapped(text) {
            "" => Err(Error::Empty(field)),
            text => Ok(Self {
                field,
                text: text.to_owned(),
                context,
                language,
            }),
        }
    }

    /// Lean that has a mistake gets Lean's message, never a guess at what it meant.
    pub(super) async fn read(&self, checker: &Checker) -> Result<Reading, Error> {
        let may_be_prose = self.language == Language::Auto && reads_as_prose(&self.text);
        let first = self.text.split_whitespace().next();
        let opens_as_prose = OPENINGS.split(' ').any(|word| first == Some(word));
        if self.language == Language::Prose
            || (may_be_prose && (opens_as_prose || has_latex(&self.text)))
        {
            return Ok(Reading::Prose { note: None });
        }
        let request = Lookup::Outline {
            statement: self.text.clone(),
            context: self.context.clone(),
        };
        match checker.look_up(request, TIMEOUT).await {
            Ok((outline, _)) => Ok(Reading::Lean(outline)),
            Err(why) if may_be_prose => {
                let looks_formal = self.text.contains(['∀', '∃', '→', '↔']);
                let note = looks_formal.then(|| format!("read as prose, not as Lean: {why}"));
                Ok(Reading::Prose { note })
            }
            Err(why @ LookupError::Unread(_)) => Err(Error::Unread(self.field, why)),
            Err(error) => Err(error.into()),
        }
    }
}
