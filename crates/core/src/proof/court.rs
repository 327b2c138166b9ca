//! The two steps of a check: a prover elaborates the submission, and a judge rules on its output.
//!
//! The pools never share a process, so no submitted tactic has run where a ruling is made.

use std::io;
use std::time::Duration;

use super::Submission;
use super::messages::{Finding, JudgeReply, JudgeRequest, ProverReply, ProverRequest};
use crate::ReasonCode;
use crate::lean::pool::{Pool, Sizing};
use crate::lean::worker::{Fault, Launch};
use crate::limits::{INDEX_START_LIMIT, MAX_DECLARATIONS_BYTES};

#[derive(Debug)]
pub(crate) struct Court {
    provers: Pool<ProverRequest, ProverReply>,
    /// Provers that index every imported theorem as they start, which takes seconds and memory.
    searchers: Pool<ProverRequest, ProverReply>,
    judges: Pool<JudgeRequest, JudgeReply>,
}

impl Court {
    /// No worker starts yet. `launch` is that of a worker whose word counts.
    pub(crate) fn new(launch: &Launch, sizing: Sizing) -> io::Result<Self> {
        let prover = Launch {
            max_reply_bytes: MAX_DECLARATIONS_BYTES,
            ..launch.clone()
        };
        let mut searcher = prover.clone();
        searcher.arguments.push("--index".into());
        searcher.start_limit += INDEX_START_LIMIT;
        let one_ready = Sizing {
            kept_warm: 1,
            ..sizing
        };
        Ok(Self {
            provers: Pool::new(prover, sizing)?,
            searchers: Pool::new(searcher, sizing.for_searchers())?,
            judges: Pool::new(launch.clone(), one_ready)?,
        })
    }

    pub(crate) fn warm_up(&self) {
        self.provers.warm_up();
        self.judges.warm_up();
    }

    pub(crate) async fn hear(&self, submission: &Submission, certificate: bool) -> Finding {
        let heard = self.try_quickly_first(submission, certificate).await;
        heard.unwrap_or_else(|fault| {
            let fault = match fault {
                // The judge's pool knows only its share of the deadline.
                Fault::Timeout(_) => Fault::Timeout(submission.deadline()),
                other => other,
            };
            Finding::cut_off(&fault)
        })
    }

    /// A proof goes through the kernel once, at the judge. If it fails there, the prover goes over it
    /// again with the kernel on, to get Lean's own message and place, or the proof's next alternative.
    /// The first refusal never stands in for the second ruling, which could be another status.
    async fn try_quickly_first(
        &self,
        submission: &Submission,
        certificate: bool,
    ) -> Result<Finding, Fault> {
        let is_quick = matches!(submission, Submission::Proof(_));
        let round = |is_quick, time| self.prove_and_judge(submission, certificate, is_quick, time);
        match round(is_quick, submission.deadline()).await? {
            Heard::Judge(finding, time_left) if is_quick && !finding.is_verified() => {
                round(false, time_left).await.map(Heard::finding)
            }
            heard => Ok(heard.finding()),
        }
    }

    async fn prove_and_judge(
        &self,
        submission: &Submission,
        certificate: bool,
        leave_to_judge: bool,
        deadline: Duration,
    ) -> Result<Heard, Fault> {
        if submission.has_proof() && !deadline.is_zero() {
            // So that a first call waits for one start-up, not for two in a row.
            self.judges.warm_up();
        }
        let provers = match submission.may_search() {
            true => &self.searchers,
            false => &self.provers,
        };
        let request = ProverRequest::new(submission, leave_to_judge);
        match provers.call_with_remainder(request, deadline).await? {
            (ProverReply::GaveUp(finding), _) => Ok(Heard::Prover(finding)),
            (ProverReply::Declarations(_), _) if !submission.has_proof() => {
                let detail = "the worker offered a proof where none was submitted".into();
                let finding = Finding::undetermined(ReasonCode::Unclassified, detail);
                Ok(Heard::Prover(finding))
            }
            (ProverReply::Declarations(declarations), time_left) => {
                let request = JudgeRequest::new(submission, declarations, certificate);
                let (reply, time_left) =
                    self.judges.call_with_remainder(request, time_left).await?;
                Ok(Heard::Judge(reply.0, time_left))
            }
        }
    }
}

/// Who had the last word. A judge's comes with the time that is left.
enum Heard {
    Prover(Finding),
    Judge(Finding, Duration),
}

impl Heard {
    fn finding(self) -> Finding {
        let (Self::Prover(finding) | Self::Judge(finding, _)) = self;
        finding
    }
}
