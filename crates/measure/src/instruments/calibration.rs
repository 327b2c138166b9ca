//! Calibration: a system's answers against the kernel's labels.

use serde::Serialize;

use super::BadRow;
use super::figures::{Figures, Settings};
use super::labels::{Exclusion, Labelled, Sample};

#[derive(Debug, Serialize)]
pub(crate) struct Calibration {
    checker_version: String,
    settings: Settings,
    #[serde(flatten)]
    pub(super) figures: Figures,
    excluded_rows: Vec<ExcludedRow>,
    bad_rows: Vec<BadRow>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
struct ExcludedRow {
    line: u64,
    #[serde(flatten)]
    exclusion: Exclusion,
}

impl Calibration {
    pub(crate) fn of(sample: &Sample, settings: Settings) -> Self {
        let figures = Figures::of(&sample.rows, settings);
        let excluded = sample.rows.iter().filter_map(|Labelled { row, label }| {
            Some(ExcludedRow {
                line: row.line,
                exclusion: label.clone().err()?,
            })
        });
        Self {
            checker_version: sample.checker_version.clone(),
            settings,
            warnings: warnings(sample, &figures),
            figures,
            excluded_rows: excluded.collect(),
            bad_rows: sample.bad_rows.clone(),
        }
    }
}

/// What makes the figures easy to misread.
fn warnings(sample: &Sample, figures: &Figures) -> Vec<String> {
    let rows = sample.rows.iter().map(|labelled| &labelled.row);
    let confidences = rows.filter_map(|row| row.answer.and(row.confidence));
    let against_itself = confidences.filter(|confidence| *confidence < 0.5);
    let coverage = figures.confidence_coverage;
    let counts = [
        (sample.bad_rows.len(), "bad rows left out of every figure"),
        (
            sample.cut_off(),
            "rows excluded by the backstop or a worker's failure, which another run may label",
        ),
        (
            coverage.denominator - coverage.count,
            "scored answers with no `confidence`, which shows no doubt and is in no bin",
        ),
        (
            against_itself.count(),
            "answers with a `confidence` under 0.5, read as the probability that the answer is \
             right, not that the claim is true",
        ),
    ];
    let found = counts.into_iter().filter(|(count, _)| *count > 0);
    let counted = found.map(|(count, what)| format!("{what}: {count}"));
    let unscored =
        (!sample.has_label()).then(|| "no claim was decided, so no answer was scored".into());
    unscored.into_iter().chain(counted).collect()
}
