//! What the checker says of a finding's Lean statement and of its proof.

use rei_checker_core::limits::DEFAULT_PROOF_TIMEOUT;
use rei_checker_core::{
    Checker, Claim, Error, LedgerError, Proof, ProofStatus, Ruling, Verdict, Verification,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::SearchError;
use crate::document::Proved;
use crate::formal::text::unwrapped;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(super) struct Checks {
    /// What `verify` answered for the Lean statement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Verification")]
    verification: Option<Verification>,
    /// What `verify_formal` answered for the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Ruling")]
    ruling: Option<Ruling>,
    /// Why an accepted proof settles only Lean's own reading of the statement, as for `1/0 = 0`.
    #[serde(skip)]
    pub(super) objection: Option<String>,
    #[serde(skip)]
    pub(super) unrecorded: Option<LedgerError>,
}

/// `verify_formal` reads `(n : ℕ) : n < 0`, but `verify` can only refute it after a keyword.
pub(super) fn with_keyword(statement: String) -> String {
    let (text, mut depth) = (unwrapped(&statement), 0_usize);
    let after_binders = text.trim_start_matches(|character: char| {
        match character {
            '(' | '[' | '{' | '⦃' => depth += 1,
            ')' | ']' | '}' | '⦄' => depth = depth.saturating_sub(1),
            _ => return depth > 0 || character.is_whitespace(),
        }
        true
    });
    match after_binders.starts_with(':') && !after_binders.starts_with("::") {
        true => format!("example {text}"),
        false => statement,
    }
}

impl Checks {
    /// `verify` is asked even when there is a proof: Lean's own reading of `1/3 = 1/4` has one.
    pub(super) async fn of(
        checker: &Checker,
        statement: &str,
        proof: Option<&str>,
    ) -> Result<Self, SearchError> {
        let mut checks = Self::default();
        let claim = Claim::new(statement).with_timeout(DEFAULT_PROOF_TIMEOUT);
        checks.verification = Some(match checker.verify(claim.clone()).await {
            Ok(verification) => verification,
            Err(Error::Unrecorded {
                verification,
                source,
                ..
            }) => {
                checks.unrecorded = Some(source);
                verification
            }
            Err(error) => return Err(SearchError::Checker(error.into())),
        });
        if let Some(proof) = proof.filter(|_| checks.verdict() != Some(Verdict::Invalid)) {
            checks.ruling = Some(
                match checker.check_proof(Proof::new(statement, proof)).await {
                    Ok(ruling) => ruling,
                    Err(Error::UnrecordedRuling { ruling, source, .. }) => {
                        checks.unrecorded = Some(source);
                        *ruling
                    }
                    Err(error) => return Err(SearchError::Checker(error.into())),
                },
            );
        }
        if checks.accepted().is_some() && checks.verdict() != Some(Verdict::Valid) {
            let refusal = checker.concur(&claim, DEFAULT_PROOF_TIMEOUT).await.err();
            checks.objection = refusal.map(|answer| answer.detail.unwrap_or_default());
        }
        Ok(checks)
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.verification.as_ref().map(|answer| answer.verdict)
    }

    fn accepted(&self) -> Option<&Ruling> {
        let ruling = self.ruling.as_ref();
        ruling.filter(|ruling| ruling.proof_status == ProofStatus::VerifiedProof)
    }

    pub(super) fn proved(&self, statement: &str, proof: Option<String>) -> Option<Proved> {
        let (proof, detail, version) = match (self.accepted(), &self.verification) {
            (Some(ruling), _) if self.objection.is_none() => (proof, None, &ruling.checker_version),
            (None, Some(answer)) if answer.verdict == Verdict::Valid => {
                (None, answer.detail.clone(), &answer.checker_version)
            }
            _ => return None,
        };
        Some(Proved {
            lean_statement: statement.into(),
            proof,
            detail,
            checker_version: version.clone(),
        })
    }
}
