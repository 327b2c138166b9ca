//! Has each step of a derivation decided, several at once and under one deadline.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::lean::questions::Step;
use rei_checker_core::lean::worker::Fault;
use rei_checker_core::{Checker, Claim, LedgerError, ReasonCode, Verdict};
use rei_checker_support::deadline::Deadline;
use rei_checker_support::machine::cores;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::timeout_at;

use super::{Answered, Derivation};

/// A claim's own clock stands still while its worker starts. This long after the deadline, time
/// for a timeout to be recorded, the claim is dropped all the same.
const GRACE: Duration = Duration::from_millis(500);

const DEPENDS_ON_ROUNDING: &str = "the line has one meaning by itself and another in the chain's \
    type, which rounds or wraps around; write a type in it";
const NEVER_HOLDS: &str = "the line opens an argument but never holds, so it is an error unless it \
    is only supposed; anything follows from it";

/// What became of one step.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct StepVerdict {
    /// Its position, from 1.
    pub(super) step: usize,
    /// What the kernel established of `claim`.
    pub(super) verdict: Verdict,
    /// Present exactly when the verdict is UNDECIDED.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason_code: Option<ReasonCode>,
    /// The cause of UNDECIDED.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    /// The step as a claim for `verify`, unless it could not be parsed.
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    /// The line only opens a chain. It was checked to be well formed, not to be true.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) opens_chain: bool,
}

impl StepVerdict {
    /// The detail of a decided step would be its counterexample or its right value.
    fn new(step: usize, answer: &Answer) -> Self {
        Self {
            step,
            verdict: answer.verdict,
            reason_code: answer.reason_code,
            detail: (answer.detail.clone()).filter(|_| answer.verdict == Verdict::Undecided),
            claim: None,
            opens_chain: false,
        }
    }

    pub(super) fn is_invalid(&self) -> bool {
        self.verdict == Verdict::Invalid
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    EveryStep,
    ToFirstInvalid,
}

pub(super) struct Survey {
    /// In order, as far as the extent goes.
    pub(super) steps: Vec<StepVerdict>,
    pub(super) assumptions_contradictory: Option<bool>,
}

/// What the claims of one call share.
struct Session {
    checker: Checker,
    derivation: Derivation,
    deadline: Deadline,
    unrecorded: Mutex<Option<LedgerError>>,
}

impl Session {
    async fn verify(&self, expression: &str) -> Answer {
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

    /// Whether an opening line, read as `opening`, is a statement that is false for all values.
    async fn never_holds(&self, position: usize, opening: &str) -> bool {
        let line = self.derivation.steps[position - 1].clone();
        let denial = [line, "→ False".into()];
        let reading = self
            .derivation
            .read(&self.checker, &denial, self.deadline.time_left());
        let Ok(Ok((read, _))) = timeout_at(self.deadline.instant() + GRACE, reading).await else {
            return false;
        };
        match &read.steps[..] {
            // An expression opens with another claim before an arrow than before `=`.
            [Step::Read { claim: first, .. }, Step::Read { claim, .. }] if first == opening => {
                self.verify(claim).await.verdict == Verdict::Valid
            }
            _ => false,
        }
    }

    fn unrecorded(&self) -> std::sync::MutexGuard<'_, Option<LedgerError>> {
        (self.unrecorded.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    async fn decide(self: Arc<Self>, position: usize, step: Step) -> StepVerdict {
        let (claim, untyped, opens_chain) = match step {
            Step::Read {
                claim,
                untyped,
                opens,
            } => (claim, untyped, opens),
            Step::Refused(why) => {
                return StepVerdict::new(position, &Answer::undecided(why.reason_code, why.detail));
            }
        };
        let mut answer = self.verify(&claim).await;
        let ambiguous = |cause: &str| Answer::undecided(ReasonCode::ParseFailure, cause.into());
        // A verdict must also hold of the line as its author may have meant it.
        if let Some(untyped) = untyped.filter(|_| answer.verdict != Verdict::Undecided) {
            answer = match self.verify(&untyped).await {
                other if [answer.verdict, Verdict::Undecided].contains(&other.verdict) => other,
                _ => ambiguous(DEPENDS_ON_ROUNDING),
            };
        }
        if opens_chain
            && answer.verdict == Verdict::Valid
            && self.never_holds(position, &claim).await
        {
            answer = ambiguous(NEVER_HOLDS);
        }
        StepVerdict {
            claim: Some(claim),
            opens_chain,
            ..StepVerdict::new(position, &answer)
        }
    }

    /// Steps start in order, so the deadline takes the last ones.
    async fn decide_all(self: &Arc<Self>, steps: Vec<Step>, extent: Extent) -> Vec<StepVerdict> {
        let cores = cores().get();
        let mut verdicts: Vec<Option<StepVerdict>> = steps.iter().map(|_| None).collect();
        let mut waiting = steps.into_iter().zip(1..);
        let mut running = JoinSet::new();
        while verdicts.iter().any(Option::is_none) {
            while running.len() < cores.clamp(2, 8)
                && let Some((step, position)) = waiting.next()
                && position <= verdicts.len()
            {
                running.spawn(Arc::clone(self).decide(position, step));
            }
            let Some(Ok(verdict)) = running.join_next().await else {
                break;
            };
            if extent == Extent::ToFirstInvalid && verdict.is_invalid() {
                verdicts.truncate(verdict.step);
            }
            if let Some(slot) = verdicts.get_mut(verdict.step - 1) {
                *slot = Some(verdict);
            }
        }
        let lost = Answer::undecided(ReasonCode::Unclassified, "the step's task ended".into());
        let positioned = verdicts.into_iter().zip(1..);
        positioned
            .map(|(verdict, step)| verdict.unwrap_or_else(|| StepVerdict::new(step, &lost)))
            .collect()
    }
}

pub(super) async fn survey(
    checker: &Checker,
    derivation: &Derivation,
    extent: Extent,
) -> Answered<Survey> {
    let steps = &derivation.steps;
    let (read, time_left) = match derivation.read(checker, steps, derivation.timeout).await {
        Ok(read) => read,
        Err(refusal) => return unread(steps.len(), &refusal),
    };
    let session = Arc::new(Session {
        checker: checker.clone(),
        derivation: derivation.clone(),
        deadline: Deadline::after(time_left),
        unrecorded: Mutex::new(None),
    });
    let mut absurdity = JoinSet::new();
    if let Some(claim) = read.absurdity {
        let session = Arc::clone(&session);
        absurdity.spawn(async move { session.verify(&claim).await.verdict });
    }
    let steps = session.decide_all(read.steps, extent).await;
    // Nothing is false under contradictory assumptions.
    let assumptions_contradictory = if steps.iter().any(StepVerdict::is_invalid) {
        (!absurdity.is_empty()).then_some(false)
    } else {
        match absurdity.join_next().await {
            Some(Ok(Verdict::Valid)) => Some(true),
            Some(Ok(Verdict::Invalid)) => Some(false),
            _ => None,
        }
    };
    let unrecorded = session.unrecorded().take();
    Answered {
        result: Survey {
            steps,
            assumptions_contradictory,
        },
        unrecorded,
    }
}

fn unread(count: usize, refusal: &Answer) -> Answered<Survey> {
    let steps = (1..=count).map(|step| StepVerdict::new(step, refusal));
    Answered {
        result: Survey {
            steps: steps.collect(),
            assumptions_contradictory: None,
        },
        unrecorded: None,
    }
}
