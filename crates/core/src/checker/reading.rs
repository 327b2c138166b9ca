//! Asking the harness how it reads a text. No verdict comes of it, and no row.

use std::time::Duration;

use super::Checker;
use crate::Claim;
use crate::lean::protocol::Answer;
use crate::lean::questions::{Question, Reply, Stated, Steps};
use crate::limits::MAX_CONTEXT_BYTES;

impl Checker {
    /// One claim for each step, and what is left of `timeout`.
    #[doc(hidden)]
    pub async fn read_steps(
        &self,
        steps: &[String],
        assumptions: Option<&str>,
        context: Option<&str>,
        timeout: Duration,
    ) -> Result<(Steps, Duration), Answer> {
        let admitted = self.admit(&[("context", context, MAX_CONTEXT_BYTES)]);
        let workers = admitted.map_err(|(reason, detail)| Answer::undecided(reason, detail))?;
        let question = Question::ReadSteps {
            steps: steps.to_vec(),
            assumptions: assumptions.unwrap_or_default().into(),
            context: context.map(Into::into),
        };
        match workers
            .deciders
            .call_with_remainder(question, timeout)
            .await?
        {
            (Reply::Steps(read), time_left) if read.steps.len() == steps.len() => {
                Ok((read, time_left))
            }
            (other, _) => Err(other.into_refusal()),
        }
    }

    /// Whether a proof of the claim in Lean's own reading settles its other readings, or why not.
    #[doc(hidden)]
    pub async fn concur(&self, claim: &Claim, timeout: Duration) -> Result<(), Answer> {
        let question = Question::Concur {
            expression: claim.expression.clone(),
        };
        let deciders = &self.admit_claim(claim)?.deciders;
        match deciders.call(question, timeout).await? {
            Reply::Concurred => Ok(()),
            other => Err(other.into_refusal()),
        }
    }

    /// The claim as a Lean file with an open proof, and how much of `timeout` that took.
    #[doc(hidden)]
    pub async fn state(
        &self,
        claim: &Claim,
        timeout: Duration,
    ) -> (Result<Stated, Answer>, Duration) {
        let workers = match self.admit_claim(claim) {
            Ok(workers) => workers,
            Err(refusal) => return (Err(refusal), Duration::ZERO),
        };
        let question = Question::State(claim.into());
        match workers
            .deciders
            .call_with_remainder(question, timeout)
            .await
        {
            Ok((Reply::Stated(stated), left)) => (Ok(stated), timeout.saturating_sub(left)),
            Ok((other, left)) => (Err(other.into_refusal()), timeout.saturating_sub(left)),
            Err(fault) => (Err(fault.into()), timeout),
        }
    }
}
