//! Choosing documents by their source.

use tantivy::Term;
use tantivy::query::{AllQuery, BooleanQuery, Occur, PhraseQuery, Query};
use unicode_normalization::UnicodeNormalization;

use super::SOURCE;

/// A name matches a source in which it occurs as whole words, in any case: `arxiv` matches
/// `arXiv:2101.00001`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sources {
    /// With none, every source is included.
    pub(crate) include: Vec<String>,
    pub(crate) exclude: Vec<String>,
}

impl Sources {
    /// Whether it asks for a whole collection by its name.
    pub(crate) fn includes(&self, collection: &str) -> bool {
        self.include
            .iter()
            .any(|name| parts(name) == parts(collection))
    }

    /// Whether it asks for that collection, and for nothing else.
    pub(crate) fn includes_only(&self, collection: &str) -> bool {
        let is_it = |name: &String| parts(name) == parts(collection);
        !self.include.is_empty() && self.include.iter().all(is_it)
    }

    pub(crate) fn excludes(&self, collection: &str) -> bool {
        self.exclude
            .iter()
            .any(|name| parts(name) == parts(collection))
    }

    /// What is left to decide for the documents of one collection.
    pub(crate) fn within(&self, collection: &str) -> Self {
        let mut rest = self.clone();
        if self.includes(collection) {
            rest.include.clear();
        }
        rest
    }

    pub(crate) fn admits_all(&self) -> bool {
        self.include.is_empty() && self.exclude.is_empty()
    }

    /// The same choice as [`Self::query`] makes, for a source that is in no index.
    pub(crate) fn admits(&self, source: &str) -> bool {
        let spaced = |text: &str| format!(" {} ", parts(text).join(" "));
        let source = spaced(source);
        let matches = |name: &String| source.contains(&spaced(name));
        (self.include.is_empty() || self.include.iter().any(matches))
            && !self.exclude.iter().any(matches)
    }

    pub(super) fn query(&self) -> BooleanQuery {
        let any = |names: &[String]| -> Box<dyn Query> {
            let phrases = names.iter().map(|name| phrase(name));
            Box::new(BooleanQuery::union(phrases.collect()))
        };
        let included = match self.include.is_empty() {
            true => Box::new(AllQuery),
            false => any(&self.include),
        };
        BooleanQuery::new(vec![
            (Occur::Must, included),
            (Occur::MustNot, any(&self.exclude)),
        ])
    }
}

fn phrase(name: &str) -> Box<dyn Query> {
    let parts = parts(name).into_iter();
    let terms: Vec<_> = parts
        .map(|part| Term::from_field_text(SOURCE, &part))
        .collect();
    match terms.len() {
        0 | 1 => Box::new(BooleanQuery::new_multiterms_query(terms)),
        _ => Box::new(PhraseQuery::new(terms)),
    }
}

pub(super) fn parts(source: &str) -> Vec<String> {
    let source: String = source.nfkc().collect();
    let parts = source.split(|c: char| !c.is_alphanumeric());
    parts
        .filter(|part| !part.is_empty())
        .map(str::to_lowercase)
        .collect()
}
