//! The reliability diagram, over a histogram of the confidences.

use super::canvas::{Canvas, GRID, INK, Style};
use crate::instruments::figures::Figures;
use crate::instruments::reliability::{Bin, Score};

const TITLE: &str = "Reliability diagram";
const LEFT: f64 = 70.0;
const TOP: f64 = 92.0;
const SIDE: f64 = 420.0;
const HISTOGRAM_HEIGHT: f64 = 64.0;
const HISTOGRAM_BASE: f64 = TOP + SIDE + 32.0 + HISTOGRAM_HEIGHT;
/// The width of one digit of a bar's count.
const DIGIT_WIDTH: f64 = 6.0;

fn x(confidence: f64) -> f64 {
    LEFT + SIDE * confidence
}

fn y(accuracy: f64) -> f64 {
    TOP + SIDE * (1.0 - accuracy)
}

pub(super) fn draw(figures: &Figures) -> String {
    let mut canvas = Canvas::default();
    heading(&mut canvas, figures);
    axes(&mut canvas);
    let bins = &figures.reliability.reliability_bins;
    for bin in bins {
        if let (Some(confidence), Some(accuracy), Some([low, high])) = (
            bin.mean_confidence,
            bin.accuracy.value,
            bin.accuracy.wilson_95,
        ) {
            let at = |accuracy| (x(confidence), y(accuracy));
            canvas.estimate(at(accuracy), at(low), at(high));
        }
    }
    if figures.confidence_coverage.count == 0 {
        let message = "No labelled answer has a confidence";
        canvas.text((x(0.35), y(0.85)), Style::Centred, message);
    }
    histogram(&mut canvas, bins);
    canvas.finish(TITLE, x(1.0) + 30.0, HISTOGRAM_BASE + 56.0)
}

fn heading(canvas: &mut Canvas, figures: &Figures) {
    let shown = |score: &Score| {
        score
            .value
            .map_or("n/a".into(), |value| format!("{value:.3}"))
    };
    let scores = format!(
        "Brier score {}, ECE {}, n = {}",
        shown(&figures.reliability.brier_score),
        shown(&figures.reliability.expected_calibration_error),
        figures.confidence_coverage.count,
    );
    let (excluded, rows) = (figures.exclusion_rate.count, figures.rows);
    let exclusion = format!("Excluded as undecided by the checker: {excluded} of {rows} rows");
    let key = "Lines are 95% Wilson intervals; the diagonal is perfect calibration";
    canvas.text((LEFT, 26.0), Style::Title, TITLE);
    canvas.text((LEFT, 45.0), Style::Left, &scores);
    canvas.text((LEFT, 62.0), Style::Note, &exclusion);
    canvas.text((LEFT, 77.0), Style::Note, key);
}

fn axes(canvas: &mut Canvas) {
    for tick in (0..=10).map(|tenth| f64::from(tenth) / 10.0) {
        canvas.line((x(tick), y(0.0)), (x(tick), y(1.0)), GRID);
        canvas.line((x(0.0), y(tick)), (x(1.0), y(tick)), GRID);
        let label = format!("{tick:.1}");
        canvas.text((LEFT - 8.0, y(tick) + 4.0), Style::Right, &label);
        canvas.text((x(tick), HISTOGRAM_BASE + 18.0), Style::Centred, &label);
    }
    canvas.line((x(0.0), y(0.0)), (x(1.0), y(0.0)), INK);
    canvas.line((x(0.0), y(0.0)), (x(0.0), y(1.0)), INK);
    canvas.dashed_line((x(0.0), y(0.0)), (x(1.0), y(1.0)));
    canvas.text((26.0, y(0.5)), Style::Upright, "Accuracy");
    let label = "Confidence that the answer is right";
    canvas.text((x(0.5), HISTOGRAM_BASE + 40.0), Style::Centred, label);
}

fn histogram(canvas: &mut Canvas, bins: &[Bin]) {
    let tallest = bins.iter().map(|bin| bin.accuracy.denominator).max();
    let tallest = tallest.unwrap_or_default();
    for bin in bins.iter().filter(|bin| bin.accuracy.denominator > 0) {
        let count = bin.accuracy.denominator;
        let height = (HISTOGRAM_HEIGHT * count as f64 / tallest as f64).max(1.0);
        let (width, top) = (x(bin.upper) - x(bin.lower), HISTOGRAM_BASE - height);
        canvas.bar((x(bin.lower) + 0.5, top), width - 1.0, height);
        let label = count.to_string();
        if count == tallest || DIGIT_WIDTH * label.len() as f64 <= width {
            canvas.text(
                (x(bin.lower) + width / 2.0, top - 4.0),
                Style::Small,
                &label,
            );
        }
    }
    canvas.line((x(0.0), HISTOGRAM_BASE), (x(1.0), HISTOGRAM_BASE), INK);
    let middle = HISTOGRAM_BASE - HISTOGRAM_HEIGHT / 2.0;
    canvas.text((26.0, middle), Style::Upright, "Answers");
}
