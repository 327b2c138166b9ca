//! BM25 over documents of any kind, in memory or in a folder. An index is written once.

mod builder;
mod ranking;

use std::marker::PhantomData;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tantivy::schema::{Field, Value};
use tantivy::{DocAddress, ReloadPolicy, Searcher, TantivyDocument};

pub(crate) use builder::Builder;

/// What an index holds. It keeps a copy, as JSON.
pub(crate) trait Searchable: Serialize + DeserializeOwned {
    /// The texts by whose words it is found. One that is given twice counts twice.
    fn texts(&self) -> Vec<&str>;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum IndexError {
    #[error(transparent)]
    Tantivy(#[from] tantivy::TantivyError),
    #[error("a document in the index cannot be read")]
    Document(#[from] serde_json::Error),
}

const WORDS: Field = Field::from_field_id(0);
const JSON: Field = Field::from_field_id(1);

pub(crate) struct Index<D> {
    searcher: Searcher,
    documents: PhantomData<fn() -> D>,
}

impl<D: Searchable> Index<D> {
    pub(crate) fn in_memory<'a>(
        documents: impl IntoIterator<Item = &'a D>,
    ) -> Result<Self, IndexError>
    where
        D: 'a,
    {
        let mut builder = Builder::in_memory()?;
        for document in documents {
            builder.add(document)?;
        }
        builder.finish()
    }

    /// Opens what [`Builder::in_folder`] wrote.
    pub(crate) fn open(folder: &Path) -> Result<Self, IndexError> {
        Self::of(&tantivy::Index::open_in_dir(folder)?)
    }

    fn of(index: &tantivy::Index) -> Result<Self, IndexError> {
        let reader = index.reader_builder().reload_policy(ReloadPolicy::Manual);
        Ok(Self {
            searcher: reader.try_into()?.searcher(),
            documents: PhantomData,
        })
    }

    /// The best `k` documents for the query with their scores, best first. None if it is off topic.
    pub(crate) fn search(&self, query: &str, k: usize) -> Result<Vec<(D, f32)>, IndexError> {
        let hits = ranking::best(&self.searcher, query, k)?.into_iter();
        hits.map(|(position, score)| Ok((self.document(position)?, score)))
            .collect()
    }

    /// Positions count from 0, in the order of adding.
    pub(crate) fn document(&self, position: u32) -> Result<D, IndexError> {
        let stored: TantivyDocument = self.searcher.doc(DocAddress::new(0, position))?;
        let json = stored.get_first(JSON).and_then(|value| value.as_bytes());
        Ok(serde_json::from_slice(json.unwrap_or_default())?)
    }
}
