//! One order from the ranking by words and the ranking by meaning, by reciprocal rank.

use std::collections::BTreeMap;

use super::holdings::Holdings;
use crate::SearchError;
use crate::dense::{Encoder, Probe};
use crate::document::Document;
use crate::lexical::{Hit, Shelves};

/// The customary constant, which keeps one first place from outweighing two good ones.
const DAMPING: f64 = 60.0;
/// How far down each ranking is read.
const DEPTH: usize = 100;
/// A document this close to the query shows it to be on topic, whatever their words.
const ON_TOPIC: f32 = 0.5;
/// Anything less close is not ranked by meaning.
const RELATED: f32 = 0.25;

/// What a place in one ranking is worth. Places count from 0.
pub(super) fn worth(place: usize) -> f64 {
    1.0 / (DAMPING + 1.0 + place as f64)
}

#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Scores {
    /// The mean worth of its places.
    pub(super) fused: f64,
    pub(super) bm25: Option<f32>,
    pub(super) similarity: Option<f32>,
}

/// A collection's number, and a position in it.
type Address = (usize, u32);

/// The best `k`, best first. None if the query is off topic.
pub(super) fn rank(
    holdings: &Holdings,
    shelves: &Shelves<Document>,
    query: &str,
    k: usize,
) -> Result<Vec<(Address, Scores)>, SearchError> {
    let Some(encoder) = holdings.active_encoder() else {
        let (hits, is_on_topic) = shelves.rank(query, k)?;
        let hits = hits.iter().enumerate().filter(|_| is_on_topic);
        return Ok(hits
            .map(|(place, hit)| ((hit.shelf, hit.position), by_words(place, hit)))
            .collect());
    };
    let (hits, shares_words) = shelves.rank(query, DEPTH.max(k))?;
    let probe = encoder.probe(query)?;
    let nearest = nearest(holdings, shelves, encoder, &probe, DEPTH.max(k))?;
    let is_close = |best: &(Address, f32)| encoder.closeness(best.1) >= ON_TOPIC;
    if !shares_words && !nearest.first().is_some_and(is_close) {
        return Ok(Vec::new());
    }

    let mut all = BTreeMap::<Address, Scores>::new();
    for (place, hit) in hits.iter().enumerate() {
        let mut scores = by_words(place, hit);
        scores.similarity =
            probe.similarity_at(holdings.collections[hit.shelf].rows(), hit.position);
        // One that has no vector yet is in one ranking only, through no fault of its own.
        scores.fused /= if scores.similarity.is_some() {
            2.0
        } else {
            1.0
        };
        all.insert((hit.shelf, hit.position), scores);
    }
    for (place, (address, similarity)) in nearest.into_iter().enumerate() {
        let scores = all.entry(address).or_default();
        scores.fused += worth(place) / 2.0;
        scores.similarity = Some(similarity);
    }
    let mut all = Vec::from_iter(all);
    all.sort_by(|(_, a), (_, b)| b.fused.total_cmp(&a.fused));
    all.truncate(k);
    Ok(all)
}

fn by_words(place: usize, hit: &Hit) -> Scores {
    Scores {
        fused: worth(place),
        bm25: Some(hit.score),
        similarity: None,
    }
}

fn nearest(
    holdings: &Holdings,
    shelves: &Shelves<Document>,
    encoder: &Encoder,
    probe: &Probe,
    depth: usize,
) -> Result<Vec<(Address, f32)>, SearchError> {
    let mut all = Vec::new();
    for (shelf, collection) in holdings.collections.iter().enumerate() {
        let found = probe.nearest(
            collection.rows(),
            shelves.admitted(shelf)?.as_deref(),
            depth,
        );
        all.extend(
            found
                .into_iter()
                .map(|(position, cosine)| ((shelf, position), cosine)),
        );
    }
    all.retain(|&(_, cosine)| encoder.closeness(cosine) >= RELATED);
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    all.truncate(depth);
    Ok(all)
}
