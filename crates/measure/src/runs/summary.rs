//! The counts and the digest of a run's rows. docs/runs.md defines the digest for readers.

use std::collections::BTreeMap;

use rei_checker_core::{Cutoff, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::accuracy::{Accuracy, Scores};
use super::{Call, Row};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) counts: Counts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answers: Option<Accuracy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proofs: Option<Accuracy>,
    pub(crate) digest: String,
    pub(crate) incomplete_rows: Vec<CutRow>,
}

impl Summary {
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let cut = |row: &CutRow| (row.line, row.cutoff);
        let (ours, theirs) = (&self.incomplete_rows, &other.incomplete_rows);
        (&self.counts, &self.answers, &self.proofs, &self.digest)
            == (&other.counts, &other.answers, &other.proofs, &other.digest)
            && ours.iter().map(cut).eq(theirs.iter().map(cut))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) rows: u64,
    pub(crate) bad_rows: u64,
    verdicts: BTreeMap<String, u64>,
    proof_statuses: BTreeMap<String, u64>,
    reason_codes: BTreeMap<String, u64>,
}

impl Counts {
    pub(crate) fn of(&self, verdict: Verdict) -> u64 {
        let count = name(verdict).and_then(|name| self.verdicts.get(&name));
        count.copied().unwrap_or(0)
    }

    pub(crate) fn has_proofs(&self) -> bool {
        !self.proof_statuses.is_empty()
    }

    /// A proof that failed counts as INVALID, and a run of no rows as UNDECIDED.
    pub(crate) fn worst(&self) -> Verdict {
        let count = |table: &BTreeMap<String, u64>, name| table.get(name).copied().unwrap_or(0);
        let failed = ["REFUTED", "REJECTED"].map(|status| count(&self.proof_statuses, status));
        if count(&self.verdicts, "INVALID") > 0 || failed != [0, 0] {
            Verdict::Invalid
        } else if self.rows > 0 && count(&self.verdicts, "VALID") == self.rows {
            Verdict::Valid
        } else {
            Verdict::Undecided
        }
    }
}

/// A row whose answer depends on the machine.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct CutRow {
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    cutoff: Cutoff,
}

impl CutRow {
    pub(super) fn of(row: &Row, cutoff: Cutoff) -> Self {
        Self {
            line: row.line,
            id: row.id.clone(),
            cutoff,
        }
    }
}

/// A summary in the making.
#[derive(Default)]
pub(super) struct Tally {
    counts: Counts,
    scores: Scores,
    hasher: Sha256,
    incomplete_rows: Vec<CutRow>,
}

impl Tally {
    pub(super) fn of<E>(rows: impl Iterator<Item = Result<Row, E>>) -> Result<Self, E> {
        let mut tally = Self::default();
        for row in rows {
            tally.add(&row?);
        }
        Ok(tally)
    }

    pub(super) fn add(&mut self, row: &Row) {
        let reply = &row.reply;
        let verdict = name(reply.verdict);
        let (status, reason) = (name(reply.proof_status), name(reply.reason_code));
        let cutoff = name(reply.cutoff);
        let answer = [&verdict, &status, &reason, &cutoff].map(Option::as_deref);
        for field in asked(row.call.as_ref()).into_iter().chain(answer) {
            match field {
                Some(text) => self.hasher.update(format!("{}:{text}\n", text.len())),
                None => self.hasher.update("-\n"),
            }
        }

        self.scores.add(row);
        let counts = &mut self.counts;
        counts.rows += 1;
        counts.bad_rows += u64::from(row.call.is_none());
        for (table, name) in [
            (&mut counts.verdicts, verdict),
            (&mut counts.proof_statuses, status),
            (&mut counts.reason_codes, reason),
        ] {
            if let Some(name) = name {
                *table.entry(name).or_default() += 1;
            }
        }
        let cut = reply.cutoff.map(|cutoff| CutRow::of(row, cutoff));
        self.incomplete_rows.extend(cut);
    }

    pub(super) fn rows(&self) -> u64 {
        self.counts.rows
    }

    pub(super) fn cut_off(&self) -> usize {
        self.incomplete_rows.len()
    }

    pub(super) fn finish(mut self) -> Summary {
        for verdict in ["VALID", "INVALID", "UNDECIDED"] {
            self.counts.verdicts.entry(verdict.into()).or_default();
        }
        Summary {
            counts: self.counts,
            answers: self.scores.answers.finish(),
            proofs: self.scores.proofs.finish(),
            digest: hex::encode(self.hasher.finalize()),
            incomplete_rows: self.incomplete_rows,
        }
    }
}

/// A row's `expression`, `statement`, `proof` and `context`. An answer and its gold take the first two places.
/// So do a file and its challenge, and no other call has both the first and the third.
fn asked(call: Option<&Call>) -> [Option<&str>; 4] {
    match call {
        Some(Call::Claim {
            expression,
            context,
        }) => [Some(expression), None, None, context.as_deref()],
        Some(Call::Proof {
            statement,
            proof,
            context,
        }) => [None, Some(statement), proof.as_deref(), context.as_deref()],
        Some(Call::Answer {
            answer,
            gold,
            allow_rounding,
        }) => [
            Some(answer),
            Some(gold),
            None,
            allow_rounding.then_some("allow_rounding"),
        ],
        Some(Call::Solution {
            solution,
            challenge,
        }) => [Some(solution), challenge.as_deref(), Some("file"), None],
        Some(Call::Escalated { .. }) | None => [None; 4],
    }
}

/// A variant's name as results.jsonl spells it.
fn name(variant: impl Serialize) -> Option<String> {
    match serde_json::to_value(variant) {
        Ok(Value::String(name)) => Some(name),
        _ => None,
    }
}
