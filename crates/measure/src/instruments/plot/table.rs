//! Rates on their intervals: a row for each name, a column for each figure.

use super::canvas::{Canvas, GRID, Style};
use crate::instruments::rate::Rate;

const MARGIN: f64 = 20.0;
const TOP: f64 = 88.0;
const ROW_HEIGHT: f64 = 26.0;
const SCALE_WIDTH: f64 = 140.0;
const MAX_NAME_CHARS: usize = 40;
/// Generous for Latin text at this size, since the viewer chooses the font.
const CHAR_WIDTH: f64 = 7.5;
const MIN_WIDTH: f64 = 480.0;

pub(super) struct Row<'a, const N: usize> {
    pub(super) name: &'a str,
    pub(super) rates: [Rate; N],
}

pub(super) fn draw<const N: usize>(
    title: &str,
    note: &str,
    columns: [&str; N],
    rows: &[Row<N>],
) -> String {
    let mut canvas = Canvas::default();
    canvas.text((MARGIN, 28.0), Style::Title, title);
    canvas.text((MARGIN, 47.0), Style::Note, note);
    let names: Vec<String> = rows.iter().map(|row| abridged(row.name)).collect();
    let middle = |row: usize| TOP + ROW_HEIGHT * (row as f64 + 0.5);
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let mut left = 2.0 * MARGIN + widest(&names);
    for (index, name) in names.iter().enumerate() {
        canvas.text((left - MARGIN, middle(index) + 4.0), Style::Right, name);
    }
    for (column, heading) in columns.iter().enumerate() {
        let x = move |share: f64| left + SCALE_WIDTH * share;
        canvas.text((x(0.5), TOP - 10.0), Style::Centred, heading);
        for (tick, label) in [(0.0, "0"), (0.5, "0.5"), (1.0, "1")] {
            canvas.line((x(tick), TOP), (x(tick), bottom), GRID);
            canvas.text((x(tick), bottom + 14.0), Style::Small, label);
        }
        let mut counts = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let (rate, y) = (row.rates[column], middle(index));
            canvas.line((x(0.0), y), (x(1.0), y), GRID);
            if let (Some(value), Some([low, high])) = (rate.value, rate.wilson_95) {
                canvas.estimate((x(value), y), (x(low), y), (x(high), y));
            }
            let fraction = format!("{}/{}", rate.count, rate.denominator);
            canvas.text((x(1.0) + 10.0, y + 4.0), Style::Note, &fraction);
            counts.push(fraction);
        }
        left = x(1.0) + 10.0 + widest(&counts) + MARGIN;
    }
    canvas.finish(title, left.max(MIN_WIDTH), bottom + 30.0)
}

/// Keeps both ends, since long names often share a start.
fn abridged(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    if characters.len() <= MAX_NAME_CHARS {
        return name.into();
    }
    let half = MAX_NAME_CHARS / 2;
    let end = &characters[characters.len() - half + 1..];
    characters[..half].iter().chain(&['…']).chain(end).collect()
}

fn widest(texts: &[String]) -> f64 {
    let width = |c: char| match c.is_uppercase() || c > '\u{2000}' {
        true => 1.6 * CHAR_WIDTH,
        false => CHAR_WIDTH,
    };
    let widths = texts.iter().map(|text| text.chars().map(width).sum());
    widths.fold(0.0, f64::max)
}
