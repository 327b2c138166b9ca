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
    let terms: Vec<_> = parts.map(|part| Term::from_field_text(SOURCE, &part)).collect();
    match terms.len() {
        0 | 1 => Box::new(BooleanQuery::new_multiterms_query(terms)),
        _ => Box::new(PhraseQuery::new(terms)),
    }
}

pub(super) fn parts(source: &str) -> Vec<String> {
    let source: String = source.nfkc().collect();
    let parts = source.split(|c: char| !c.is_alphanumeric());
    parts.filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
}
