//! Everything stored that a search looks through, as it is at that moment.

use std::sync::Arc;

use memmap2::Mmap;

use crate::toolsets::budget::Budget;
use crate::toolsets::search::corpus::Corpus;
use crate::toolsets::search::corpus::name::FINDINGS;
use crate::toolsets::search::dense::Encoder;
use crate::toolsets::search::document::Document;
use crate::toolsets::search::findings::{Findings, Searched};
use crate::toolsets::search::lexical::{Index, Shelves};
use crate::toolsets::search::{SearchError, Sources};

pub(super) enum Collection {
    Corpus(String, Arc<Index<Document>>, Option<Arc<Mmap>>),
    Findings(Arc<Searched>),
}

impl Collection {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Corpus(name, ..) => name,
            Self::Findings(_) => FINDINGS,
        }
    }

    pub(super) fn index(&self) -> &Index<Document> {
        match self {
            Self::Corpus(_, index, _) => index,
            Self::Findings(findings) => &findings.index,
        }
    }

    /// The vectors that it has so far.
    pub(super) fn rows(&self) -> &[u8] {
        match self {
            Self::Corpus(_, _, rows) => rows.as_ref().map_or(&[], |rows| rows),
            Self::Findings(findings) => &findings.rows,
        }
    }
}

pub(super) struct Holdings {
    /// Those that the filter does not exclude by name.
    pub(super) collections: Vec<Collection>,
    encoder: Option<Encoder>,
    pub(super) has_corpus: bool,
}

impl Holdings {
    pub(super) fn open(sources: &Sources, budget: &Budget) -> Result<Self, SearchError> {
        Corpus::forget_deleted();
        let encoder = Encoder::in_use()?;
        let corpora = Corpus::all()?;
        let mut collections = Vec::new();
        for corpus in corpora.iter().filter(|it| !sources.excludes(&it.name)) {
            let Some(index) = corpus.index(budget)? else {
                return Self::open(sources, budget);
            };
            let rows = encoder.as_ref().map(|encoder| encoder.map(corpus));
            collections.push(Collection::Corpus(
                corpus.name.clone(),
                index,
                rows.transpose()?.flatten(),
            ));
        }
        if !sources.excludes(FINDINGS)
            && let Ok(findings) = Findings::of_user()
        {
            collections.extend(findings.open(encoder.as_ref())?.map(Collection::Findings));
        }
        Ok(Self {
            collections,
            encoder,
            has_corpus: !corpora.is_empty(),
        })
    }

    /// The encoder, if there are vectors to compare a query's with.
    pub(super) fn active_encoder(&self) -> Option<&Encoder> {
        let has_vectors = self.collections.iter().any(|it| !it.rows().is_empty());
        self.encoder.as_ref().filter(|_| has_vectors)
    }

    pub(super) fn shelves(&self, sources: &Sources) -> Shelves<'_, Document> {
        Shelves(
            self.collections
                .iter()
                .map(|it| (it.index(), sources.within(it.name())))
                .collect(),
        )
    }
}
