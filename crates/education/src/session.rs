//! What the claims of one call share: a checker, a context and a deadline.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::lean::worker::Fault;
use rei_checker_core::{Checker, Claim, LedgerError, ReasonCode};
use rei_checker_support::deadline::Deadline;
use tokio::time::timeout_at;

use super::Derivation;

/// A claim's own clock stands still while its worker starts. This long after the deadline, time
/// for a timeout to be recorded, the claim is dropped all the same.
pub(super) const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Session {
    pub(super) checker: Checker,
    pub(super) derivation: Derivation,
    pub(super) deadline: Deadline,
    unrecorded: Mutex<Option<LedgerError>>,
}

impl Session {
    pub(super) fn new(checker: &Checker, derivation: &Derivation, time_left: Duration) -> Self {
        Self {
            checker: checker.clone(),
            derivation: derivation.clone(),
            deadline: Deadline::after(time_left),
            unrecorded: Mutex::new(None),
        }
    }

    pub(super) async fn verify(&self, expression: &str) -> Answer {
        let timeout = self.derivation.timeout;
        let late = || Answer::from(Fault::Timeout(timeout));
        let claim = Claim {
            context: self.derivation.context.clone(),
            ..Claim::new(expression).with_timeout(timeout)
        };
        let verifying = self.checker.verify_within(claim, self.deadline.time_left());
        let Ok((answer, recorded)) = timeout_at(self.deadline.instant() + GRACE, verifying).await
        else {
            return late();
        };
        if let Err(cause) = recorded {
            self.unrecorded().get_or_insert(cause);
        }
        match answer.reason_code {
            Some(ReasonCode::Timeout) => late(),
            reason_code => Answer {
                verdict: answer.verdict,
                reason_code,
                detail: answer.detail,
                certificate: None,
                cutoff: answer.cutoff,
                trace: Box::default(),
            },
        }
    }

    pub(super) fn unrecorded(&self) -> std::sync::MutexGuard<'_, Option<LedgerError>> {
        (self.unrecorded.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
