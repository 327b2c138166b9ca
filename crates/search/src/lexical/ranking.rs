//! Scoring the documents of several indexes, as if they were in one.

use std::collections::BTreeSet;

use tantivy::collector::TopDocs;
use tantivy::query::{
    Bm25StatisticsProvider, BooleanQuery, BoostQuery, ConstScoreQuery, EnableScoring, Query,
    TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{Searcher, Term};

use super::relevance::Topic;
use super::{Index, IndexError, PAIRS, Searchable, Sources, WORDS, pairs};
use crate::words::words;

/// Two words side by side count for this much more, as in sequential dependence models.
const PAIR_WEIGHT: f32 = 0.2;
/// A document with less than this share of the best score has only a stray word of the query.
const MIN_SHARE_OF_BEST: f32 = 0.2;
/// How many of the best documents are asked whether the query is on their topic.
const WITNESSES: usize = 20;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    /// Which of the indexes.
    pub(crate) shelf: usize,
    pub(crate) position: u32,
    pub(crate) score: f32,
}

/// Indexes, each with the sources whose documents may be found in it.
pub(crate) struct Shelves<'a, D>(pub(crate) Vec<(&'a Index<D>, Sources)>);

impl<D: Searchable> Shelves<'_, D> {
    /// The best `k`, best first, and whether any of them is about what the query asks.
    pub(crate) fn rank(&self, query: &str, k: usize) -> Result<(Vec<Hit>, bool), IndexError> {
        let words = words(query);
        let terms: BTreeSet<String> = words.iter().map(|word| word.term.clone()).collect();
        let pairs: BTreeSet<String> = pairs(&words).collect();
        let singles = terms.iter().map(|term| weighted(WORDS, term, 1.0));
        let pairs = pairs.iter().map(|pair| weighted(PAIRS, pair, PAIR_WEIGHT));
        let query = BooleanQuery::union(singles.chain(pairs).collect());

        let mut hits = self.best(&query, k.max(WITNESSES))?;
        let topic = Topic::new(&words, self.total_num_docs()?, |term| self.frequency(term))?;
        let mut is_on_topic = false;
        for hit in hits.iter().take(WITNESSES) {
            let document = self.0[hit.shelf].0.document(hit.position)?;
            if topic.is_shared_by(&document.texts()) {
                is_on_topic = true;
                break;
            }
        }
        let floor = hits
            .first()
            .map_or(0.0, |best| best.score * MIN_SHARE_OF_BEST);
        hits.retain(|hit| hit.score >= floor);
        hits.truncate(k);
        Ok((hits, is_on_topic))
    }

    /// How many documents have the term.
    pub(crate) fn frequency(&self, term: &str) -> Result<u64, IndexError> {
        Ok(self.doc_freq(&Term::from_field_text(WORDS, term))?)
    }

    /// For each position of one index, whether it is in scope. `None` if all are.
    pub(crate) fn admitted(&self, shelf: usize) -> Result<Option<Vec<bool>>, IndexError> {
        let (Index { searcher, .. }, sources) = &self.0[shelf];
        if sources.admits_all() {
            return Ok(None);
        }
        let unscored = EnableScoring::disabled_from_searcher(searcher);
        let weight = sources.query().weight(unscored)?;
        let mut admitted = Vec::new();
        for segment in searcher.segment_readers() {
            admitted.resize(segment.max_doc() as usize, false);
            weight.for_each_no_score(segment, &mut |positions| {
                positions
                    .iter()
                    .for_each(|&at| admitted[at as usize] = true);
            })?;
        }
        Ok(Some(admitted))
    }

    fn best(&self, query: &BooleanQuery, k: usize) -> tantivy::Result<Vec<Hit>> {
        let top = TopDocs::with_limit(k).order_by_score();
        let mut hits = Vec::new();
        for (shelf, (Index { searcher, .. }, sources)) in self.0.iter().enumerate() {
            let query = match sources.admits_all() {
                true => query.clone(),
                false => BooleanQuery::intersection(vec![
                    Box::new(query.clone()),
                    Box::new(ConstScoreQuery::new(Box::new(sources.query()), 0.0)),
                ]),
            };
            let found = searcher.search_with_statistics_provider(&query, &top, self)?;
            hits.extend(found.into_iter().map(|(score, at)| Hit {
                shelf,
                position: at.doc_id,
                score,
            }));
        }
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(hits)
    }

    fn sum(&self, figure: impl Fn(&Searcher) -> tantivy::Result<u64>) -> tantivy::Result<u64> {
        self.0
            .iter()
            .map(|(index, _)| figure(&index.searcher))
            .sum()
    }
}

fn weighted(field: Field, term: &str, weight: f32) -> Box<dyn Query> {
    let term = Term::from_field_text(field, term);
    let query = TermQuery::new(term, IndexRecordOption::WithFreqs);
    Box::new(BoostQuery::new(Box::new(query), weight))
}

impl<D: Searchable> Bm25StatisticsProvider for Shelves<'_, D> {
    fn total_num_tokens(&self, field: Field) -> tantivy::Result<u64> {
        self.sum(|searcher| searcher.total_num_tokens(field))
    }

    fn total_num_docs(&self) -> tantivy::Result<u64> {
        self.sum(Searcher::total_num_docs)
    }

    fn doc_freq(&self, term: &Term) -> tantivy::Result<u64> {
        self.sum(|searcher| searcher.doc_freq(term))
    }
}
