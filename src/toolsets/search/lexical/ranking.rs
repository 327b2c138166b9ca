//! Scoring an index's documents for a query.

use std::collections::BTreeSet;

use tantivy::collector::TopDocs;
use tantivy::query::BooleanQuery;
use tantivy::{Searcher, Term};

use super::WORDS;
use crate::toolsets::search::words::words;

pub(super) fn best(searcher: &Searcher, query: &str, k: usize) -> tantivy::Result<Vec<(u32, f32)>> {
    let terms: BTreeSet<String> = words(query).into_iter().map(|word| word.term).collect();
    let terms = terms.iter().map(|term| Term::from_field_text(WORDS, term));
    let query = BooleanQuery::new_multiterms_query(terms.collect());
    let hits = searcher.search(&query, &TopDocs::with_limit(k.max(1)).order_by_score())?;
    let hits = hits.into_iter().take(k);
    Ok(hits.map(|(score, at)| (at.doc_id, score)).collect())
}
