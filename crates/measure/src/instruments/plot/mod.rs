//! Each report as a self-contained SVG picture.

mod canvas;
mod diagram;
mod table;

use std::cmp::Reverse;

use super::figures::Figures;
use super::transfer::Consistency;
use super::{Calibration, Regression, Transfer};
use table::Row;

const MAX_DOMAINS: usize = 50;
const KEY: &str = "Lines are 95% Wilson intervals";

pub(crate) trait Plot {
    fn svg(&self) -> String;
}

impl Plot for Calibration {
    fn svg(&self) -> String {
        diagram::draw(&self.figures)
    }
}

impl Plot for Transfer {
    fn svg(&self) -> String {
        let mut domains: Vec<_> = self.by_domain.iter().collect();
        domains.sort_by_key(|domain| Reverse(domain.figures.rows));
        domains.truncate(MAX_DOMAINS);
        domains.sort_by_key(|domain| &domain.domain);
        let note = match self.by_domain.len() {
            all if all > MAX_DOMAINS => {
                format!("{KEY}. The {MAX_DOMAINS} largest of {all} domains")
            }
            _ => KEY.into(),
        };
        let row = |name, figures: &Figures, groups: &Consistency| Row {
            name,
            rates: [
                figures.decisive_correct_rate,
                figures.overconfidence_rate,
                groups.consistency_rate,
                figures.exclusion_rate,
            ],
        };
        let mut rows = vec![row("All domains", &self.overall.figures, &self.consistency)];
        rows.extend(
            domains
                .iter()
                .map(|d| row(&d.domain, &d.figures, &d.consistency)),
        );
        let columns = [
            "Decisive and correct",
            "Decisive and wrong",
            "Consistent groups",
            "Excluded",
        ];
        table::draw("Transfer by domain", &note, columns, &rows)
    }
}

impl Plot for Regression {
    fn svg(&self) -> String {
        let rows = [
            ("Newly decided, of undecided", self.newly_decided_rate),
            ("Newly undecided, of decided", self.newly_undecided_rate),
            ("Flipped, of decided", self.flip_rate),
            ("Excluded, of all rows", self.exclusion_rate),
        ];
        let rows = rows.map(|(name, rate)| Row {
            name,
            rates: [rate],
        });
        table::draw("Recorded calls under this checker", KEY, ["Share"], &rows)
    }
}
