//! The fields of mathematics that a problem's terms point to.

use schemars::JsonSchema;
use serde::Serialize;

use crate::words::{Word, words};

/// On each line: an arXiv category, the field's name, a colon, and terms that are typical of it.
const FIELDS: &str = include_str!("fields.txt");
const MAX_FIELDS: usize = 3;

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) arxiv_category: &'static str,
    /// The problem's terms that point to it.
    pub(super) because: Vec<&'static str>,
}

/// Those with the most evidence first, and none with under half of the best's.
pub(super) fn of(problem: &[Word]) -> Vec<Field> {
    let occurs = |typical: &&str| {
        let typical = words(typical);
        let is_it = |run: &[Word]| run.iter().zip(&typical).all(|(a, b)| a.term == b.term);
        problem.windows(typical.len().max(1)).any(is_it)
    };
    let fields = FIELDS.lines().filter_map(|line| {
        let (head, typical) = line.split_once(": ")?;
        let (arxiv_category, name) = head.split_once(' ')?;
        let because: Vec<_> = typical.split(", ").filter(occurs).collect();
        (!because.is_empty()).then_some(Field {
            name,
            arxiv_category,
            because,
        })
    });
    let mut fields: Vec<Field> = fields.collect();
    fields.sort_by_key(|field| std::cmp::Reverse(field.because.len()));
    let best = fields.first().map_or(0, |field| field.because.len());
    fields.retain(|field| 2 * field.because.len() >= best);
    fields.truncate(MAX_FIELDS);
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_term_points_to_its_field_and_no_other_word_does() {
        for line in FIELDS.lines() {
            let (head, typical) = line.split_once(": ").unwrap();
            for term in typical.split(", ") {
                let fields = of(&words(term));
                assert!(
                    fields.iter().any(|field| head.ends_with(field.name)),
                    "{term}"
                );
            }
        }
        assert!(of(&words("banana bread")).is_empty());
    }
}
