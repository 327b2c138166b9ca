//! Writing an index.

use std::marker::PhantomData;
use std::path::Path;

use tantivy::directory::{Directory, MmapDirectory, RamDirectory};
use tantivy::schema::{IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions};
use tantivy::{SingleSegmentIndexWriter, TantivyDocument, TantivyError};

use super::{Index, IndexError, JSON, PAIRS, SOURCE, Searchable, WORDS, pairs, sources};
use crate::words::words;

/// Only sets the first size of the table of terms, which grows.
const FIRST_MEMORY_BYTES: usize = 4 << 20;
/// tantivy addresses a segment's memory with 32 bits.
const MAX_MEMORY_BYTES: usize = 7 << 29;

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
        let terms = |record| {
            let indexing = TextFieldIndexing::default().set_tokenizer("whitespace");
            TextOptions::default().set_indexing_options(indexing.set_index_option(record))
        };
        // In the order of the fields' constants.
        let mut schema = Schema::builder();
        schema.add_text_field("words", terms(IndexRecordOption::WithFreqs));
        schema.add_text_field("pairs", terms(IndexRecordOption::WithFreqs));
        schema.add_text_field("source", terms(IndexRecordOption::WithFreqsAndPositions));
        schema.add_bytes_field("json", STORED);
        let index = tantivy::Index::builder().schema(schema.build());
        Ok(Self {
            writer: index.single_segment_index_writer(directory, FIRST_MEMORY_BYTES)?,
            documents: PhantomData,
        })
    }

    pub(crate) fn add(&mut self, document: &D) -> Result<(), IndexError> {
        if self.writer.mem_usage() > MAX_MEMORY_BYTES {
            return Err(IndexError::TooLarge);
        }
        let words: Vec<_> = document.texts().into_iter().flat_map(words).collect();
        let terms: Vec<&str> = words.iter().map(|word| &*word.term).collect();
        let mut fields = TantivyDocument::new();
        fields.add_text(WORDS, terms.join(" "));
        fields.add_text(PAIRS, pairs(&words).collect::<Vec<_>>().join(" "));
        if let Some(source) = document.source() {
            fields.add_text(SOURCE, sources::parts(source).join(" "));
        }
        fields.add_bytes(JSON, &serde_json::to_vec(document)?);
        Ok(self.writer.add_document(fields)?)
    }

    pub(crate) fn finish(self) -> Result<Index<D>, IndexError> {
        Index::of(&self.writer.finalize()?)
    }
}
