//! A share, with the counts behind it and its Wilson score interval.

use serde::Serialize;

/// The 97.5th percentile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Rate {
    pub(super) value: Option<f64>,
    pub(super) count: usize,
    pub(super) denominator: usize,
    pub(super) wilson_95: Option<[f64; 2]>,
}

impl Rate {
    pub(super) fn new(count: usize, denominator: usize) -> Self {
        let is_defined = denominator > 0;
        Self {
            value: is_defined.then(|| count as f64 / denominator as f64),
            count,
            denominator,
            wilson_95: is_defined.then(|| wilson(count, denominator)),
        }
    }

    /// The share of `items` that pass `test`.
    pub(super) fn among<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self::new(items.iter().filter(|item| test(item)).count(), items.len())
    }
}

fn wilson(count: usize, denominator: usize) -> [f64; 2] {
    let (k, n) = (count as f64, denominator as f64);
    let centre = (k + Z * Z / 2.0) / (n + Z * Z);
    let radius = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    // Rounding would leave the ends a hair off 0 and 1, on either side.
    let low = if count == 0 { 0.0 } else { centre - radius };
    let high = if count == denominator {
        1.0
    } else {
        centre + radius
    };
    [low, high]
}
