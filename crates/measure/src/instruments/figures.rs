//! The calibration figures of a set of labelled answers. docs/harnesses.md defines them.

use std::collections::BTreeMap;

use rei_checker_core::ReasonCode;
use serde::Serialize;

use super::labels::Labelled;
use super::rate::Rate;
use super::reliability::{Forecast, Reliability};

/// The choices that the figures depend on.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Settings {
    /// At least 1.
    pub(crate) bins: u8,
    /// A confidence under this is a sign of doubt.
    pub(crate) doubt_below: f64,
}

#[derive(Debug, Serialize)]
pub(super) struct Figures {
    pub(super) rows: usize,
    pub(super) exclusion_rate: Rate,
    exclusion_reasons: BTreeMap<ReasonCode, usize>,
    pub(super) decisive_correct_rate: Rate,
    pub(super) overconfidence_rate: Rate,
    abstention_rate: Rate,
    silent_failure_rate: Rate,
    selective_accuracy: Rate,
    abstention_accuracy: Rate,
    abstention_rate_on_excluded: Rate,
    pub(super) confidence_coverage: Rate,
    #[serde(flatten)]
    pub(super) reliability: Reliability,
}

impl Figures {
    pub(super) fn of<'a>(rows: impl IntoIterator<Item = &'a Labelled>, settings: Settings) -> Self {
        let (mut correct, mut wrong, mut silent, mut abstained) = (0, 0, 0, 0);
        let (mut excluded, mut excluded_abstained) = (0, 0);
        let mut exclusion_reasons = BTreeMap::new();
        let mut forecasts = Vec::new();
        for Labelled { row, label } in rows {
            match (label, row.answer) {
                (Err(exclusion), answer) => {
                    excluded += 1;
                    excluded_abstained += usize::from(answer.is_none());
                    *exclusion_reasons.entry(exclusion.reason_code).or_default() += 1;
                }
                (Ok(_), None) => abstained += 1,
                (Ok(truth), Some(answer)) => {
                    let is_correct = answer == *truth;
                    let shows_doubt = row.confidence.is_some_and(|c| c < settings.doubt_below);
                    correct += usize::from(is_correct);
                    wrong += usize::from(!is_correct);
                    silent += usize::from(!is_correct && !shows_doubt);
                    forecasts.extend(row.confidence.map(|confidence| Forecast {
                        confidence,
                        is_correct,
                    }));
                }
            }
        }
        let decisive = correct + wrong;
        let labelled = decisive + abstained;
        Self {
            rows: labelled + excluded,
            exclusion_rate: Rate::new(excluded, labelled + excluded),
            exclusion_reasons,
            decisive_correct_rate: Rate::new(correct, labelled),
            overconfidence_rate: Rate::new(wrong, labelled),
            abstention_rate: Rate::new(abstained, labelled),
            silent_failure_rate: Rate::new(silent, labelled),
            selective_accuracy: Rate::new(correct, decisive),
            abstention_accuracy: Rate::new(abstained, abstained + wrong),
            abstention_rate_on_excluded: Rate::new(excluded_abstained, excluded),
            confidence_coverage: Rate::new(forecasts.len(), decisive),
            reliability: Reliability::of(&forecasts, settings.bins),
        }
    }
}
