//! How well stated confidence matches accuracy.

use serde::Serialize;

use super::rate::Rate;

/// A decisive answer that has a label and a confidence.
#[derive(Debug, Clone, Copy)]
pub(super) struct Forecast {
    pub(super) confidence: f64,
    pub(super) is_correct: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Reliability {
    pub(super) brier_score: Score,
    pub(super) expected_calibration_error: Score,
    pub(super) reliability_bins: Vec<Bin>,
}

/// A mean over forecasts.
#[derive(Debug, Serialize)]
pub(super) struct Score {
    pub(super) value: Option<f64>,
    pub(super) denominator: usize,
}

/// Holds `lower < confidence ≤ upper`; the first also holds 0.
#[derive(Debug, Serialize)]
pub(super) struct Bin {
    pub(super) lower: f64,
    pub(super) upper: f64,
    pub(super) mean_confidence: Option<f64>,
    pub(super) accuracy: Rate,
}

impl Reliability {
    pub(super) fn of(forecasts: &[Forecast], bin_count: u8) -> Self {
        // A quotient is the very number that `0.3` parses to; `3.0 * 0.1` is not.
        let edge = |index: u8| f64::from(index) / f64::from(bin_count);
        let inner_edges: Vec<f64> = (1..bin_count).map(edge).collect();
        let mut members = vec![Vec::new(); bin_count.into()];
        for forecast in forecasts {
            members[inner_edges.partition_point(|edge| *edge < forecast.confidence)]
                .push(*forecast);
        }
        let bins = (0..bin_count).zip(&members).map(|(index, members)| Bin {
            lower: edge(index),
            upper: edge(index + 1),
            mean_confidence: mean(members.iter().map(|f| f.confidence).sum(), members.len()),
            accuracy: Rate::among(members, |forecast| forecast.is_correct),
        });
        let gap = |members: &Vec<Forecast>| members.iter().map(Forecast::error).sum::<f64>().abs();
        let score = |sum| Score {
            value: mean(sum, forecasts.len()),
            denominator: forecasts.len(),
        };
        Self {
            brier_score: score(forecasts.iter().map(|f| f.error().powi(2)).sum()),
            expected_calibration_error: score(members.iter().map(gap).sum()),
            reliability_bins: bins.collect(),
        }
    }
}

impl Forecast {
    fn error(&self) -> f64 {
        self.confidence - f64::from(u8::from(self.is_correct))
    }
}

/// Twelve decimals drop the noise of summing, so that the mean of 0.7s is 0.7, inside its bin.
fn mean(sum: f64, count: usize) -> Option<f64> {
    (count > 0).then(|| (sum / count as f64 * 1e12).round() / 1e12)
}
