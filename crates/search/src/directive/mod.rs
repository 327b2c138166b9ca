//! A plan for searching, drawn from a problem's own terms and from what the index has for them.

mod fields;
mod phrases;
mod steps;

use std::collections::HashMap;

use rei_checker_core::Checker;
use schemars::JsonSchema;
use serde::Serialize;

use super::document::Provenance;
use super::error::require;
use super::existing::{self, Candidate, MAX_QUERY_BYTES, Query, Searched};
use super::words::{Word, words};
use super::{SearchError, Sources};
use fields::Field;
use steps::Step;

const MAX_TERMS: usize = 8;
const MAX_QUERIES: usize = 4;
const MAX_RESULTS: usize = 5;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Directive {
    /// The problem's phrases that name mathematics, the most telling first.
    terms: Vec<Term>,
    /// For search_existing_math or any other search, from the most specific to the broadest.
    queries: Vec<String>,
    /// The same, in the syntax of arXiv's API.
    arxiv_queries: Vec<String>,
    subfields: Vec<&'static str>,
    arxiv_categories: Vec<&'static str>,
    /// The evidence for each subfield. It comes from a list of typical terms, and is a heuristic.
    fields: Vec<Field>,
    /// The closest statements in the index. Nothing says that they apply.
    named_results: Vec<NamedResult>,
    next_tools: Vec<Step>,
    /// What was searched for the named results.
    corpus: Vec<Searched>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    note: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Term {
    text: String,
    /// How many stored documents have its rarest word. Absent if no corpus has been added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u64")]
    documents: Option<u64>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct NamedResult {
    /// Its name, or its id if it has none.
    name: String,
    id: String,
    statement: String,
    source: String,
    provenance: Provenance,
}

impl From<Candidate> for NamedResult {
    fn from(
        Candidate {
            document,
            provenance,
            ..
        }: Candidate,
    ) -> Self {
        Self {
            name: document.name.unwrap_or_else(|| document.id.clone()),
            id: document.id,
            statement: document.statement,
            source: document.source,
            provenance,
        }
    }
}

pub(crate) async fn plan(checker: &Checker, problem: &str) -> Result<Directive, SearchError> {
    require("problem", problem, MAX_QUERY_BYTES)?;
    let words = words(problem);
    let fields = fields::of(&words);
    let mut terms = terms(&words, &fields).await?;
    let query = Query::new(problem.into(), Some(MAX_RESULTS), Sources::default())?;
    let found = query.search(checker).await?;
    // Any text has phrases. Without one sign of mathematics, they are not worth a search.
    if fields.is_empty() && found.candidates.is_empty() && !words.iter().any(|word| word.is_symbol)
    {
        terms.clear();
    }
    let groups = groups(&terms);
    let queries: Vec<String> = groups.iter().map(|group| group.join(" ")).collect();
    let next_tools = steps::of(
        problem,
        queries.first().map(String::as_str),
        &found.candidates,
    );
    Ok(Directive {
        next_tools,
        arxiv_queries: groups
            .iter()
            .map(|group| for_arxiv(group, fields.first()))
            .collect(),
        queries,
        terms,
        subfields: fields.iter().map(|field| field.name).collect(),
        arxiv_categories: fields.iter().map(|field| field.arxiv_category).collect(),
        fields,
        named_results: found.candidates.into_iter().map(Into::into).collect(),
        corpus: found.corpus,
        note: found.note,
    })
}

/// First those typical of a field, then those that the index knows, the longer, and the rarer.
async fn terms(words: &[Word], fields: &[Field]) -> Result<Vec<Term>, SearchError> {
    let stems: Vec<String> = words.iter().map(|word| word.term.clone()).collect();
    let counts = existing::frequencies(stems.clone()).await?;
    let counts: HashMap<String, u64> = stems
        .into_iter()
        .zip(counts.into_iter().flatten())
        .collect();
    let documents = |phrase: &[Word]| {
        phrase
            .iter()
            .filter_map(|word| counts.get(&word.term).copied())
            .min()
    };
    let evidence = fields.iter().flat_map(|field| &field.because);
    let typical: Vec<Word> = evidence
        .flat_map(|term| super::words::words(term))
        .collect();
    let mut phrases = phrases::of(words);
    phrases.sort_by_cached_key(|phrase| {
        let is_typical = phrase
            .iter()
            .any(|word| typical.iter().any(|it| it.term == word.term));
        (
            !is_typical,
            documents(phrase) == Some(0),
            phrase.len() == 1,
            documents(phrase),
        )
    });
    let term = |phrase: &&[Word]| Term {
        text: phrases::text(phrase),
        documents: documents(phrase),
    };
    Ok(phrases.iter().take(MAX_TERMS).map(term).collect())
}

/// The leading terms together, then two of them, then each phrase alone.
fn groups(terms: &[Term]) -> Vec<Vec<&str>> {
    let texts: Vec<&str> = terms.iter().map(|term| &*term.text).collect();
    let together = [4, 2].map(|count| texts.iter().copied().take(count).collect::<Vec<_>>());
    let alone = texts
        .iter()
        .filter(|text| text.contains(' '))
        .map(|&text| vec![text]);
    let mut groups: Vec<_> = together
        .into_iter()
        .chain(alone)
        .filter(|group| !group.is_empty())
        .collect();
    groups.dedup();
    groups.truncate(MAX_QUERIES);
    groups
}

/// Terms hold only letters, digits and spaces, so quotes are enough.
fn for_arxiv(group: &[&str], field: Option<&Field>) -> String {
    let phrases = group.iter().map(|text| format!("all:\"{text}\""));
    let category = field.map(|field| format!("cat:{}", field.arxiv_category));
    phrases.chain(category).collect::<Vec<_>>().join(" AND ")
}
