//! The vectors of a corpus. The file only grows, so work that is interrupted goes on from there, and
//! a search uses the rows that it has so far.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};
use rei_checker_support::files::{At, if_found};
use rei_checker_support::progress::progress_bar;

use super::Encoder;
use crate::SearchError;
use crate::cache::Cache;
use crate::corpus::Corpus;

/// Work for many cores, and a few seconds of it for one.
const DOCUMENTS_PER_WRITE: usize = 256;

pub(super) static MAPPED: Cache<Mmap> = Cache::new();

impl Encoder {
    fn vectors_of(&self, corpus: &Corpus) -> PathBuf {
        corpus.folder().join(self.file_name())
    }

    /// How many of the corpus's documents have a vector.
    pub(crate) fn embedded(&self, corpus: &Corpus) -> Result<u64, SearchError> {
        let path = self.vectors_of(corpus);
        let bytes = if_found(fs::metadata(&path))
            .at(&path)?
            .map_or(0, |file| file.len());
        Ok((bytes / self.row_bytes() as u64).min(corpus.count()))
    }

    pub(crate) fn embed(&self, corpus: &Corpus) -> Result<(), SearchError> {
        let path = self.vectors_of(corpus);
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .at(&path)?;
        file.lock().at(&path)?;
        let done = self.embedded(corpus)?;
        file.set_len(done * self.row_bytes() as u64).at(&path)?;
        let progress = progress_bar(Some(corpus.count() - done));
        let mut rest = corpus
            .documents()?
            .skip(done.try_into().unwrap_or(usize::MAX))
            .peekable();
        while rest.peek().is_some() {
            let documents: Result<Vec<_>, _> = rest.by_ref().take(DOCUMENTS_PER_WRITE).collect();
            let documents = documents?;
            file.write_all(&self.rows(&documents)?).at(&path)?;
            progress.inc(documents.len() as u64);
        }
        Ok(file.sync_all().at(&path)?)
    }

    /// `None` if there are none yet.
    pub(crate) fn map(&self, corpus: &Corpus) -> Result<Option<Arc<Mmap>>, SearchError> {
        let (path, rows) = (self.vectors_of(corpus), self.embedded(corpus)?);
        let bytes = usize::try_from(rows).unwrap_or(0) * self.row_bytes();
        let map = || {
            let file = File::open(&path).at(&path)?;
            // SAFETY: whole rows are never changed or cut off, and nothing else is mapped.
            Ok(unsafe { MmapOptions::new().len(bytes).map(&file) }.at(&path)?)
        };
        (bytes > 0)
            .then(|| MAPPED.get(&path, rows, map))
            .transpose()
    }
}
