//! Writing an index.

use std::marker::PhantomData;
use std::path::Path;

use tantivy::directory::{Directory, MmapDirectory, RamDirectory};
use tantivy::schema::{IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions};
use tantivy::{SingleSegmentIndexWriter, TantivyDocument, TantivyError};

use super::{Index, IndexError, JSON, Searchable, WORDS};
use crate::toolsets::search::words::words;

/// Only sets the first size of the table of terms, which grows.
const FIRST_MEMORY_BYTES: usize = 4 << 20;

/// Writes one segment, so that a document's number in it is its position.
pub(crate) struct Builder<D> {
    writer: SingleSegmentIndexWriter,
    documents: PhantomData<fn() -> D>,
}

impl<D: Searchable> Builder<D> {
    pub(crate) fn in_memory() -> Result<Self, IndexError> {
        Self::new(RamDirectory::create())
    }

    /// The folder must exist and be empty.
    pub(crate) fn in_folder(folder: &Path) -> Result<Self, IndexError> {
        Self::new(MmapDirectory::open(folder).map_err(TantivyError::from)?)
    }

    fn new(directory: impl Directory) -> Result<Self, IndexError> {
        let indexing = TextFieldIndexing::default()
            .set_tokenizer("whitespace")
            .set_index_option(IndexRecordOption::WithFreqs);
        let terms = TextOptions::default().set_indexing_options(indexing);
        // In the order of the fields' constants.
        let mut schema = Schema::builder();
        schema.add_text_field("words", terms);
        schema.add_bytes_field("json", STORED);
        let index = tantivy::Index::builder().schema(schema.build());
        Ok(Self {
            writer: index.single_segment_index_writer(directory, FIRST_MEMORY_BYTES)?,
            documents: PhantomData,
        })
    }

    pub(crate) fn add(&mut self, document: &D) -> Result<(), IndexError> {
        let words = document.texts().into_iter().flat_map(words);
        let terms: Vec<String> = words.map(|word| word.term).collect();
        let mut fields = TantivyDocument::new();
        fields.add_text(WORDS, terms.join(" "));
        fields.add_bytes(JSON, &serde_json::to_vec(document)?);
        Ok(self.writer.add_document(fields)?)
    }

    pub(crate) fn finish(self) -> Result<Index<D>, IndexError> {
        Index::of(&self.writer.finalize()?)
    }
}
