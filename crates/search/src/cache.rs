//! What a server keeps open between calls, while other processes change the files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::SearchError;

type Entries<T> = BTreeMap<PathBuf, (u64, Arc<T>)>;

pub(super) struct Cache<T>(Mutex<Entries<T>>);

impl<T> Cache<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// What was opened for this path, unless its stamp has changed since.
    pub(super) fn get(
        &self,
        path: &Path,
        stamp: u64,
        open: impl FnOnce() -> Result<T, SearchError>,
    ) -> Result<Arc<T>, SearchError> {
        let mut entries = self.entries();
        if let Some((_, kept)) = entries.get(path).filter(|(then, _)| *then == stamp) {
            return Ok(kept.clone());
        }
        let opened = Arc::new(open()?);
        entries.insert(path.to_owned(), (stamp, opened.clone()));
        Ok(opened)
    }

    /// A deleted file takes its space for as long as it is mapped.
    pub(super) fn forget_deleted(&self) {
        self.entries().retain(|path, _| path.exists());
    }

    fn entries(&self) -> MutexGuard<'_, Entries<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
