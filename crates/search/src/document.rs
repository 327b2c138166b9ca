//! A statement that can be found. Its JSON is a stored format.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lexical::Searchable;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Document {
    /// Unique within its corpus. For a Lean declaration, its name.
    pub(super) id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub(super) name: Option<String>,
    pub(super) statement: String,
    /// The statement in plain words. For a Lean declaration, its docstring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub(super) slogan: Option<String>,
    /// The source that was given with it, else its corpus or its Lean module.
    pub(super) source: String,
    /// What the kernel proved. Nothing checks that the prose says the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Proved")]
    pub(super) proved: Option<Proved>,
    /// A Lean statement that was given with a finding, and neither proved nor refuted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub(super) unproved_lean_statement: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Proved {
    pub(super) lean_statement: String,
    /// The proof that `verify_formal` accepts. Without one, `verify` answers VALID.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub(super) proof: Option<String>,
    /// What `verify` said of how it read the statement.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub(super) detail: Option<String>,
    pub(super) checker_version: String,
}

/// Where a statement came from, and so how far to trust it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Provenance {
    /// A corpus that the user added. It has not been checked here.
    Corpus,
    /// The Lean environment that checks proofs.
    LeanEnvironment,
    /// A finding whose Lean statement was proved.
    ProvedFinding,
    /// A finding that nothing has checked. It may be false.
    UnverifiedFinding,
}

impl Document {
    pub(super) fn provenance_as_finding(&self) -> Provenance {
        match self.proved {
            Some(_) => Provenance::ProvedFinding,
            None => Provenance::UnverifiedFinding,
        }
    }

    /// What an encoder reads.
    pub(super) fn passage(&self) -> String {
        let parts = [
            self.name.as_deref(),
            self.slogan.as_deref(),
            Some(&self.statement),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(". ")
    }
}

impl Searchable for Document {
    fn texts(&self) -> Vec<&str> {
        let name = self.name.as_deref();
        let lean = self.proved.as_ref().map(|proved| &*proved.lean_statement);
        let texts = [
            name,
            name,
            self.slogan.as_deref(),
            Some(&self.statement),
            lean,
        ];
        texts.into_iter().flatten().collect()
    }

    fn source(&self) -> Option<&str> {
        Some(&self.source)
    }
}
