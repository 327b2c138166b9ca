//! Has each step of a derivation decided, under one deadline.

use std::sync::Arc;

use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::{Checker, ReasonCode, Verdict};
use rei_checker_written::solution::{Goal, Solution};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::task::JoinSet;

use super::session::Session;
use super::solution::follow;
use super::{Answered, Derivation};

pub(super) const NEVER_HOLDS: &str = "the line opens an argument but never holds, so it is an error unless it \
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
    pub(super) detail: Option<String>,
    /// The step as a claim for `verify`, unless it could not be parsed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) claim: Option<String>,
    /// The line only opens a chain, or states the problem. It was checked to be well formed, not to be true.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) opens_chain: bool,
}

impl StepVerdict {
    /// The detail of a decided step would be its counterexample or its right value.
    pub(super) fn new(step: usize, answer: &Answer) -> Self {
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

pub(super) async fn survey(
    checker: &Checker,
    derivation: &Derivation,
    extent: Extent,
) -> Answered<Survey> {
    let Derivation {
        steps,
        assumptions,
        context,
        timeout,
    } = derivation;
    let [assumptions, context] =
        [assumptions, context].map(|text| text.as_deref().unwrap_or_default());
    let solution = Solution::read(steps, assumptions, context);
    // With no lines, this starts a worker outside the deadline and checks the context.
    let reading = match &solution {
        Some(_) => checker.read_steps(&[], None, Some(context), *timeout).await,
        None => derivation.read(checker, steps, *timeout).await,
    };
    let (read, time_left) = match reading {
        Ok(read) => read,
        Err(refusal) => return unread(steps.len(), &refusal),
    };
    let session = Arc::new(Session::new(checker, derivation, time_left));
    let written = solution.as_ref().filter(|_| !assumptions.trim().is_empty());
    let written = written.and_then(|solution| {
        solution
            .claims(&[], Goal::Absurd)
            .ok()?
            .texts
            .into_iter()
            .next()
    });
    let mut absurdity = JoinSet::new();
    if let Some(claim) = read.absurdity.or(written) {
        let session = Arc::clone(&session);
        absurdity.spawn(async move { session.verify(&claim).await.verdict });
    }
    let steps = match &solution {
        Some(solution) => follow(&session, solution, extent).await,
        None => session.decide_all(read.steps, extent).await,
    };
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
