//! A corpus's index of words: opening it, and making it again from the stored documents.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use indicatif::ProgressBar;
use rei_checker_support::deadline::Deadline;
use rei_checker_support::files::At;
use rei_checker_support::progress::progress_bar;

use super::{Corpus, Facts};
use crate::cache::Cache;
use crate::document::Document;
use crate::lexical::{self, Builder, Index};
use crate::{SearchError, stored};

const PREFIX: &str = "words-";

static OPENED: Cache<Index<Document>> = Cache::new();

fn folder_name() -> String {
    format!("{PREFIX}{:.16}", lexical::fingerprint())
}

/// Starts an index within a corpus's folder.
pub(super) fn builder(folder: &Path) -> Result<Builder<Document>, SearchError> {
    let folder = folder.join(folder_name());
    fs::create_dir(&folder).at(&folder)?;
    Ok(Builder::in_folder(&folder)?)
}

fn fill(
    mut builder: Builder<Document>,
    documents: impl Iterator<Item = Result<Document, SearchError>>,
    progress: &ProgressBar,
    in_time: impl Fn() -> Result<(), SearchError>,
) -> Result<Index<Document>, SearchError> {
    for document in documents {
        in_time()?;
        builder.add(&document?)?;
        progress.inc(1);
    }
    Ok(builder.finish()?)
}

impl Corpus {
    pub(crate) fn forget_deleted() {
        OPENED.forget_deleted();
    }

    /// An index that is missing, damaged or another release's is rebuilt, if the deadline allows.
    /// `None` if the corpus has just been replaced or removed.
    pub(crate) fn index(
        &self,
        deadline: &Deadline,
    ) -> Result<Option<Arc<Index<Document>>>, SearchError> {
        let opened = OPENED.get(&self.folder(), 0, || {
            self.open().or_else(|_| self.mend(deadline))
        });
        match opened {
            Err(_)
                if self
                    .place
                    .record::<Facts>()?
                    .is_none_or(|now| now.digest != self.record.digest) =>
            {
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }

    /// Rebuilds the index if it needs it, with no deadline, and deletes other releases' indexes.
    pub(crate) fn reindex(&self) -> Result<(), SearchError> {
        let lock = self.place.lock()?;
        if self.open().is_err() {
            self.rebuild(&lock, &progress_bar(Some(self.count())), || Ok(()))?;
        }
        let ours = folder_name();
        Ok(stored::sweep(&self.folder(), |name| {
            name == ours || !name.starts_with(PREFIX)
        })?)
    }

    fn open(&self) -> Result<Index<Document>, SearchError> {
        Ok(Index::open(&self.folder().join(folder_name()))?)
    }

    fn mend(&self, deadline: &Deadline) -> Result<Index<Document>, SearchError> {
        let in_time = || match deadline.has_passed() {
            true => Err(SearchError::NeedsReindex(self.name.clone())),
            false => Ok(()),
        };
        match self.mend_on_disk(in_time) {
            // The folder is read-only, or the disk is full.
            Err(SearchError::File(_) | SearchError::Index(_)) => fill(
                Builder::in_memory()?,
                self.documents()?,
                &ProgressBar::hidden(),
                in_time,
            ),
            mended => mended,
        }
    }

    fn mend_on_disk(
        &self,
        in_time: impl Fn() -> Result<(), SearchError>,
    ) -> Result<Index<Document>, SearchError> {
        let lock = self.place.lock_file()?;
        while let Err(refusal) = lock.try_lock() {
            if let TryLockError::Error(error) = refusal {
                Err(error).at(&self.place.0)?
            }
            in_time()?;
            sleep(Duration::from_millis(20));
        }
        // Whoever held the lock may have made it.
        self.open().or_else(|_| {
            self.rebuild(&lock, &ProgressBar::hidden(), in_time)?;
            self.open()
        })
    }

    fn rebuild(
        &self,
        lock: &File,
        progress: &ProgressBar,
        in_time: impl Fn() -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let documents = self.documents()?;
        self.place.with_scratch(lock, |partial| {
            fill(builder(partial)?, documents, progress, in_time)?;
            Ok(stored::move_into(partial, &self.folder())?)
        })
    }
}
