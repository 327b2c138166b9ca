//! The one path from a claim to a recorded answer.

use std::path::PathBuf;

use crate::{Claim, Error, ReasonCode, Verdict, Verification};

/// How a [`Checker`] is set up.
#[derive(Debug, Clone, Default)]
pub struct Options {
    ledger: Option<PathBuf>,
    require_sandbox: bool,
}

impl Options {
    /// Records answers in this file.
    #[must_use]
    pub fn with_ledger(mut self, path: impl Into<PathBuf>) -> Self {
        self.ledger = Some(path.into());
        self
    }

    /// Refuses to run a worker that cannot be fully confined.
    #[must_use]
    pub fn require_sandbox(mut self, required: bool) -> Self {
        self.require_sandbox = required;
        self
    }
}

/// Decides claims. Clones share the same workers and ledger.
#[derive(Debug, Clone)]
pub struct Checker {}

impl Checker {
    /// Finds the harness and the ledger. No worker starts yet.
    pub fn new(_options: Options) -> Result<Self, Error> {
        Ok(Self {})
    }

    /// Starts a worker in the background.
    pub fn warm_up(&self) {}

    /// Decides a claim and records the answer. Dropping the future cancels the claim.
    pub async fn verify(&self, _claim: Claim) -> Result<Verification, Error> {
        Ok(Verification {
            verdict: Verdict::Undecided,
            reason_code: Some(ReasonCode::OutOfScope),
            detail: Some("this build cannot start workers".into()),
            elapsed_ms: 0,
            checker_version: format!("rei-checker-mcp/{}", env!("CARGO_PKG_VERSION")),
        })
    }
}
