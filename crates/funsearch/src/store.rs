//! An archive's file in the per-user folder.
//!
//! Writers take a lock and replace the file in one step, so readers need no lock, and a kill
//! leaves the old archive or the new one.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::time::Instant;

use rei_checker_support::files::{FileError, if_found};
use rei_checker_support::folders::{NoFolder, user_folder};
use rei_checker_support::json::{parse_json, write_json};
use rei_checker_support::lock::Lock;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Elite, Placing};
use super::problems::{Problem, Seed};

/// Covers the layout, and the rules by which scores and cells are computed.
const FORMAT_VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    NoFolder(#[from] NoFolder),
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{} is damaged; repair it, or move it away to start afresh", .0.display())]
    Damaged(PathBuf, #[source] serde_json::Error),
    #[error(
        "{} has format version {}, and this program knows only {FORMAT_VERSION}; upgrade it",
        .0.display(), .1
    )]
    OtherVersion(PathBuf, u64),
    #[error("{} was replaced while the program ran; register it again", .0.display())]
    Replaced(PathBuf),
    #[error("cannot change {}", .0.display())]
    Unwritable(PathBuf, #[source] io::Error),
    #[error("cannot write the archive")]
    NotWritten(#[from] FileError),
}

#[derive(Deserialize)]
struct Heading {
    format_version: u64,
}

#[derive(Serialize)]
struct Versioned<'a> {
    format_version: u64,
    #[serde(flatten)]
    archive: &'a Archive,
}

pub(super) fn folder() -> Result<PathBuf, NoFolder> {
    Ok(user_folder()?.join("funsearch"))
}

pub(super) struct Store {
    folder: PathBuf,
    file: PathBuf,
}

impl Store {
    pub(super) fn of_user(problem: Problem) -> Result<Self, StoreError> {
        let folder = folder()?;
        let file = folder.join(problem.archive_name()).with_extension("json");
        Ok(Self { folder, file })
    }

    pub(super) fn read(&self) -> Result<Archive, StoreError> {
        let unreadable = |error| StoreError::Unreadable(self.file.clone(), error);
        let Some(bytes) = if_found(fs::read(&self.file)).map_err(unreadable)? else {
            return Ok(Archive::default());
        };
        let damaged = |error| StoreError::Damaged(self.file.clone(), error);
        let Heading { format_version } = parse_json(&bytes).map_err(damaged)?;
        if format_version != FORMAT_VERSION {
            return Err(StoreError::OtherVersion(self.file.clone(), format_version));
        }
        let mut archive: Archive = parse_json(&bytes).map_err(damaged)?;
        archive.elites.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(archive)
    }

    /// The archive's secret, which is drawn at its first use.
    pub(super) fn seed(&self) -> Result<Seed, StoreError> {
        if let Some(seed) = self.read()?.seed {
            return Ok(seed);
        }
        let fresh = Seed::random().map_err(|error| self.unwritable(error))?;
        let (_, seed) = self.change(|archive| Ok(archive.seed.get_or_insert(fresh).clone()))?;
        Ok(seed)
    }

    /// `seed` is that of the streams on which the candidate earned its score.
    pub(super) fn offer(
        &self,
        candidate: Elite,
        seed: Option<Seed>,
    ) -> Result<(Archive, Option<Placing>), StoreError> {
        self.change(|archive| match archive.seed == seed {
            true => Ok(Some(archive.offer(candidate))),
            false => Err(StoreError::Replaced(self.file.clone())),
        })
    }

    fn change<T>(
        &self,
        edit: impl FnOnce(&mut Archive) -> Result<T, StoreError>,
    ) -> Result<(Archive, T), StoreError> {
        let unwritable = |error| self.unwritable(error);
        let mut private = DirBuilder::new();
        private.recursive(true).mode(0o700);
        private.create(&self.folder).map_err(unwritable)?;
        let lock_file = File::create(self.file.with_extension("lock")).map_err(unwritable)?;
        let _lock = Lock::exclusive(&lock_file, Instant::now()).map_err(unwritable)?;

        let mut archive = self.read()?;
        let outcome = edit(&mut archive)?;
        let versioned = Versioned {
            format_version: FORMAT_VERSION,
            archive: &archive,
        };
        write_json(&self.file, &versioned)?;
        // The change has been made. Some file systems cannot sync a folder.
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok((archive, outcome))
    }

    fn unwritable(&self, error: io::Error) -> StoreError {
        StoreError::Unwritable(self.file.clone(), error)
    }
}
