//! Which of a problem's statements speak of a precondition, going by their words.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::words::words;

const MAX_STATED: usize = 3;
const NEGATIVE_PREFIXES: [&str; 5] = ["un", "in", "ir", "im", "dis"];

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Stated {
    /// What the problem says, or the value that it gives a variable.
    pub(super) text: String,
    /// `unifies` is Lean's finding. The others only compare words: all of the precondition's, the
    /// same with a negation on one side, half or more, or all of them but in the goal.
    pub(super) relation: Relation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Relation {
    Unifies,
    SameWords,
    Negated,
    SomeWords,
    InGoal,
}

/// The stems of a text's words, and whether it denies them.
pub(super) struct Gist {
    terms: BTreeSet<String>,
    is_negated: bool,
}

impl Gist {
    pub(super) fn of(text: &str) -> Self {
        let (mut terms, mut is_negated) = (BTreeSet::new(), false);
        for word in words(text) {
            let positive = word.text.strip_prefix("non");
            is_negated ^= positive.is_some() || ["not", "no", "never"].contains(&&*word.text);
            match positive {
                Some(positive) => terms.extend(words(positive).into_iter().map(|word| word.term)),
                None if ["not", "no", "never"].contains(&&*word.text) => {}
                None => drop(terms.insert(word.term)),
            }
        }
        Self { terms, is_negated }
    }

    /// How a given bears on this precondition, and how many words it has besides.
    fn compare(&self, given: &Self) -> Option<(Relation, usize)> {
        let denies = |a: &str, b: &str| {
            NEGATIVE_PREFIXES
                .iter()
                .any(|prefix| a.strip_prefix(prefix) == Some(b))
        };
        let missing: Vec<_> = self.terms.difference(&given.terms).collect();
        let is_denied = |term: &String| {
            given
                .terms
                .iter()
                .any(|own| denies(own, term) || denies(term, own))
        };
        let differs = self.is_negated != given.is_negated;
        let relation = match missing[..] {
            _ if self.terms.is_empty() => return None,
            [] if differs => Relation::Negated,
            [] => Relation::SameWords,
            [term] if is_denied(term) && differs => Relation::SameWords,
            [term] if is_denied(term) => Relation::Negated,
            _ if 2 * missing.len() <= self.terms.len() => Relation::SomeWords,
            _ => return None,
        };
        Some((
            relation,
            given.terms.symmetric_difference(&self.terms).count(),
        ))
    }

    /// The closest of `givens`, or else the goal if it has these words.
    pub(super) fn stated(
        &self,
        givens: &[(String, Self)],
        goal: Option<&(String, Self)>,
    ) -> Vec<Stated> {
        let compared = givens
            .iter()
            .filter_map(|(text, gist)| Some((self.compare(gist)?, text)));
        let mut found: Vec<_> = compared.collect();
        let is_in = |(_, gist): &&(String, Self)| {
            !self.terms.is_empty() && self.terms.is_subset(&gist.terms)
        };
        found.extend(
            goal.filter(is_in)
                .map(|(text, _)| ((Relation::InGoal, 0), text)),
        );
        found.sort_by_key(|(closeness, _)| *closeness);
        if found
            .first()
            .is_some_and(|((relation, _), _)| *relation <= Relation::Negated)
        {
            found.retain(|((relation, _), _)| *relation <= Relation::Negated);
        }
        let closest = found.into_iter().take(MAX_STATED);
        let stated = |((relation, _), text): (_, &String)| Stated {
            text: text.clone(),
            relation,
        };
        closest.map(stated).collect()
    }
}
