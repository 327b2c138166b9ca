//! Steps in Lean. Each is a claim of its own, so several are decided at once.

use std::sync::Arc;

use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::lean::questions::Step;
use rei_checker_core::{ReasonCode, Verdict};
use rei_checker_support::machine::cores;
use tokio::task::JoinSet;
use tokio::time::timeout_at;

use super::session::{GRACE, Session};
use super::survey::{Extent, NEVER_HOLDS, StepVerdict};

const DEPENDS_ON_ROUNDING: &str = "the line has one meaning by itself and another in the chain's \
    type, which rounds or wraps around; write a type in it";
const MAY_BE_SOLVED: &str = "the line holds for some values only, so it may belong to an equation that is \
    being solved; put the equation in the assumptions, or link the lines with `↔`";

impl Session {
    /// Whether an opening line, read as `opening`, is a statement that is false for all values.
    async fn never_holds(&self, position: usize, opening: &str) -> bool {
        match &self.denial(&self.derivation.steps[position - 1]).await[..] {
            // An expression opens with another claim before an arrow than before `=`.
            [Step::Read { claim: first, .. }, never] if first == opening => {
                self.is_valid(never).await
            }
            _ => false,
        }
    }

    /// The claims of these lines, read apart from the rest.
    async fn claims(&self, lines: &[String]) -> Vec<Step> {
        let reading = (self.derivation).read(&self.checker, lines, self.deadline.time_left());
        let read = timeout_at(self.deadline.instant() + GRACE, reading).await;
        read.ok()
            .and_then(Result::ok)
            .map(|(read, _)| read.steps)
            .unwrap_or_default()
    }

    /// The line as an opening, and then the claim that it never holds.
    async fn denial(&self, line: &str) -> Vec<Step> {
        self.claims(&[line.into(), "→ False".into()]).await
    }

    async fn is_valid(&self, step: &Step) -> bool {
        matches!(step, Step::Read { claim, .. } if self.verify(claim).await.verdict == Verdict::Valid)
    }

    /// Whether a line that is false for some values may be an equation to solve, or follow from one.
    /// It is neither if it never holds, or if every other such line always does.
    async fn may_be_solved(&self, position: usize) -> bool {
        let (steps, line) = (&self.derivation.steps, &self.derivation.steps[position - 1]);
        let is_whole = |step: &String| {
            !step
                .trim_start()
                .starts_with(|c| "=≠!<>≤≥∣≡⊆⊂_↔→⇒⇔⟹⟺∀∃".contains(c))
        };
        let denial = if is_whole(line) {
            self.denial(line).await
        } else {
            Vec::new()
        };
        match &denial[..] {
            [Step::Read { opens: true, .. }, never] if !self.is_valid(never).await => {}
            _ => return false,
        }
        for ((step, text), other) in self.claims(steps).await.iter().zip(steps).zip(1..) {
            if other != position && is_whole(text) && !self.is_valid(step).await {
                return true;
            }
        }
        false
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
        if answer.verdict == Verdict::Invalid
            && self.derivation.assumptions.is_some()
            && self.may_be_solved(position).await
        {
            answer = ambiguous(MAY_BE_SOLVED);
        }
        StepVerdict {
            claim: Some(claim),
            opens_chain,
            ..StepVerdict::new(position, &answer)
        }
    }

    /// Steps start in order, so the deadline takes the last ones.
    pub(super) async fn decide_all(
        self: &Arc<Self>,
        steps: Vec<Step>,
        extent: Extent,
    ) -> Vec<StepVerdict> {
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
