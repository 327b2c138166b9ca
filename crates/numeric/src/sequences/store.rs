//! The index's place in the per-user folder: adding, removing and opening it.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rei_checker_support::atomic::Draft;
use rei_checker_support::files::if_found;
use rei_checker_support::folders::NoFolder;
use rei_checker_support::hash::hash_file;
use rei_checker_toolset::data::{self, IfTaken};
use serde::Serialize;

use super::build::write_index;
use super::download::{DownloadError, read_names, read_terms};
use super::index::{Index, IndexError};
use super::report::CREDIT;

/// The index last opened. Its mapping keeps its inode from being used again.
static OPENED: Mutex<Option<(Stamp, Arc<Index>)>> = Mutex::new(None);

/// Changes when the file is replaced or written to.
type Stamp = (u64, u64, u64, i64, i64);

fn stamp(file: &Metadata) -> Stamp {
    (
        file.dev(),
        file.ino(),
        file.size(),
        file.ctime(),
        file.ctime_nsec(),
    )
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    NoFolder(#[from] NoFolder),
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error(transparent)]
    Index(#[from] IndexError),
    #[error("another OEIS index is stored; give --replace to delete it and its names")]
    Taken,
    #[error("cannot change {}", .0.display())]
    Unwritable(PathBuf, #[source] io::Error),
}

/// What `data add` and `data list` print.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    kind: &'static str,
    path: String,
    bytes: usize,
    sequences: usize,
    names: usize,
    source: &'static str,
}

pub(crate) struct Store {
    folder: PathBuf,
    index: PathBuf,
}

impl Store {
    pub(crate) fn of_user() -> Result<Self, StoreError> {
        let folder = data::folder()?;
        let index = folder.join("oeis.index");
        Ok(Self { folder, index })
    }

    /// Stores the index in one step, once both files have been read whole.
    pub(crate) fn add(
        &self,
        stripped: &Path,
        names: Option<&Path>,
        if_taken: IfTaken,
    ) -> Result<(), StoreError> {
        let terms = read_terms(stripped)?;
        let names = names.map(read_names).transpose()?.unwrap_or_default();
        self.change(|draft| {
            let mut file = File::create(draft.path())?;
            write_index(&mut file, terms, names)?;
            if if_taken == IfTaken::Refuse && self.holds_other_than(draft.path()) {
                return Ok(Err(StoreError::Taken));
            }
            draft.replace(&self.index).map(Ok)
        })?
    }

    /// No release can read a damaged index, so nothing is lost with it.
    fn holds_other_than(&self, index: &Path) -> bool {
        !matches!(self.open(), Ok(None) | Err(IndexError::Damaged))
            && hash_file(&self.index).ok() != hash_file(index).ok()
    }

    /// Says whether there was an index.
    pub(crate) fn remove(&self) -> Result<bool, StoreError> {
        if !self.folder.exists() {
            return Ok(false);
        }
        self.change(|_| Ok(if_found(fs::remove_file(&self.index))?.is_some()))
    }

    pub(crate) fn summary(&self) -> Result<Option<Summary>, StoreError> {
        Ok(self.open()?.map(|index| Summary {
            kind: "oeis",
            path: self.index.display().to_string(),
            bytes: index.size(),
            sequences: index.sequences(),
            names: index.names(),
            source: CREDIT,
        }))
    }

    /// The index as it is now. It is read again only if the file has changed.
    pub(super) fn open(&self) -> Result<Option<Arc<Index>>, IndexError> {
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = opened.take();
        let Some(file) = if_found(File::open(&self.index))? else {
            return Ok(None);
        };
        let now = stamp(&file.metadata()?);
        let index = match earlier {
            Some((then, index)) if then == now => index,
            _ => Arc::new(Index::open(&file)?),
        };
        *opened = Some((now, index.clone()));
        Ok(Some(index))
    }

    /// Acts under a lock, with a draft that is cleared afterwards, whoever left it.
    fn change<T>(&self, act: impl FnOnce(Draft) -> io::Result<T>) -> Result<T, StoreError> {
        let locked = || {
            let lock = data::lock_file(&self.index.with_extension("lock"))?;
            lock.lock()?;
            act(Draft::beside(&self.index))
        };
        locked().map_err(|error| StoreError::Unwritable(self.index.clone(), error))
    }
}
