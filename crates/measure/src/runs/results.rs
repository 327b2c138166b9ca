//! results.jsonl, and reading a finished run.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;
use rei_checker_support::rows::{Lines, MAX_LINE_BYTES};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::manifest::Plan;
use super::summary::Tally;
use super::{Call, Manifest, Reply, RunError, Summary};

pub(crate) const FILE: &str = "results.jsonl";

/// An input line with every byte escaped, and its answer.
pub(super) const MAX_ROW_BYTES: usize = 7 * MAX_LINE_BYTES;

/// The fields of a row that its result would otherwise lack, in their order and as they were written.
pub(super) type Carried = IndexMap<String, Box<RawValue>>;

pub(super) fn carried_bytes(fields: &Carried) -> usize {
    /// What an entry takes besides its texts.
    const FIELD_BYTES: usize = 96;
    let entries = fields.iter();
    entries
        .map(|(name, value)| FIELD_BYTES + name.len() + value.get().len())
        .sum()
}

/// One row of the input, with its result.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    /// Its line in the input.
    pub(crate) line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<Value>,
    /// What the samples of one problem share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) problem: Option<Value>,
    /// `None` for a bad row, whose `detail` says what was wrong with it.
    #[serde(flatten)]
    pub(crate) call: Option<Call>,
    #[serde(flatten)]
    pub(crate) reply: Reply,
    /// In an object of their own, where none can pass for a field above.
    #[serde(default, skip_serializing_if = "Carried::is_empty")]
    pub(super) fields: Carried,
}

impl Row {
    pub(super) fn is_cut_off(&self) -> bool {
        self.reply.cutoff.is_some()
    }
}

/// A run, or a shard of one, that has all its rows.
#[derive(Debug)]
pub(crate) struct FinishedRun {
    pub(super) folder: PathBuf,
    pub(super) plan: Plan,
    pub(crate) summary: Summary,
}

impl FinishedRun {
    /// Fails if the rows are not those that the manifest describes.
    pub(crate) fn open(folder: &Path) -> Result<Self, RunError> {
        let run = Self::open_unchecked(folder)?;
        match run.is_described_by(run.tally()?) {
            true => Ok(run),
            false => Err(RunError::Altered(run.folder)),
        }
    }

    pub(crate) fn open_unchecked(folder: &Path) -> Result<Self, RunError> {
        folder.read_dir().map_err(RunError::reading(folder))?;
        let manifest = Manifest::read(folder)?;
        let folder = folder.to_owned();
        let Some(manifest) = manifest else {
            return Err(RunError::NotRun(folder));
        };
        let Some(summary) = manifest.summary().cloned() else {
            return Err(RunError::Unfinished(folder));
        };
        Ok(Self {
            folder,
            plan: manifest.plan,
            summary,
        })
    }

    pub(crate) fn checker_version(&self) -> &str {
        &self.plan.checker_version
    }

    pub(crate) fn backstop(&self) -> Duration {
        Duration::from_millis(self.plan.budgets.backstop_ms)
    }

    /// The rows, in input order.
    pub(crate) fn rows(
        &self,
    ) -> Result<impl Iterator<Item = Result<Row, RunError>> + use<>, RunError> {
        let path = self.folder.join(FILE);
        let file = File::open(&path).map_err(RunError::reading(&path))?;
        let lines = Lines::with_limit(file, &path, MAX_ROW_BYTES)?;
        Ok(lines.map(move |line| {
            let line = line?;
            line.json().map_err(|cause| RunError::DamagedRow {
                path: path.clone(),
                line: line.number,
                cause,
            })
        }))
    }

    pub(super) fn tally(&self) -> Result<Tally, RunError> {
        Tally::of(self.rows()?)
    }

    /// Whether the manifest agrees with this tally of all the rows.
    pub(super) fn is_described_by(&self, tally: Tally) -> bool {
        tally.rows() == self.plan.rows() && tally.finish().agrees_with(&self.summary)
    }

    pub(super) fn into_manifest(self) -> Manifest {
        Manifest::new(self.plan, Some(self.summary))
    }
}
