//! Having one claim about a line decided, in each of its readings.

use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::{ReasonCode, Verdict};
use rei_checker_written::Unread;
use rei_checker_written::solution::{Claims, Goal, Statement};

use super::Reader;

/// What the kernel established of a line, and the claim that it was asked.
pub(super) struct Finding {
    pub(super) answer: Answer,
    pub(super) claim: Option<String>,
    pub(super) is_given: bool,
}

impl Finding {
    pub(super) fn is(&self, verdict: Verdict) -> bool {
        self.answer.verdict == verdict
    }

    /// No verdict after all, for this cause.
    pub(super) fn unless(self, cause: &str) -> Self {
        Self {
            answer: Answer::undecided(ReasonCode::ParseFailure, cause.into()),
            ..self
        }
    }

    pub(super) fn into_given(self) -> Self {
        Self {
            is_given: self.is(Verdict::Valid),
            ..self
        }
    }
}

impl From<&Unread> for Finding {
    fn from(unread: &Unread) -> Self {
        Self {
            answer: unread.into(),
            claim: None,
            is_given: false,
        }
    }
}

impl Reader<'_> {
    /// A verdict that all readings share.
    pub(super) async fn decide(&self, claims: Result<Claims, Unread>) -> Finding {
        let Claims {
            texts,
            required,
            caution,
            doubt,
        } = match claims {
            Ok(claims) => claims,
            Err(unread) => return (&unread).into(),
        };
        let finding = Finding {
            answer: self.session.verify(&texts[0]).await,
            claim: Some(texts[0].clone()),
            is_given: false,
        };
        let others = match (finding.answer.verdict, caution) {
            (Verdict::Valid, _) => &texts[1..required],
            (Verdict::Invalid, Some(caution)) => return finding.unless(&caution),
            (Verdict::Invalid, None) => &texts[1..],
            (Verdict::Undecided, _) => &[],
        };
        for other in others {
            if !finding.is(self.session.verify(other).await.verdict) {
                return finding.unless(&doubt.unwrap_or_default());
            }
        }
        finding
    }

    pub(super) async fn ask(&self, premises: &[&Statement], goal: Goal<'_>) -> Finding {
        self.decide(self.solution.claims(premises, goal)).await
    }

    pub(super) async fn holds(&self, premises: &[&Statement], goal: Goal<'_>) -> bool {
        self.ask(premises, goal).await.is(Verdict::Valid)
    }

    /// The proof of a goal from these premises, if there are such and it is found.
    pub(super) async fn proof(
        &self,
        premises: Option<Vec<&Statement>>,
        goal: Goal<'_>,
    ) -> Option<Finding> {
        Some(self.ask(&premises?, goal).await).filter(|finding| finding.is(Verdict::Valid))
    }
}
