//! Catalogues in the per-user folder. Each is named by a hash of all that went into it, and never
//! changes, so none can be out of date or in another format.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rei_checker_support::atomic;
use rei_checker_support::folders::user_folder;
use rei_checker_support::hash::hash_bytes;
use rei_checker_toolset::data::lock_file;

use super::catalogue::Catalogue;
use super::listing::Listing;

/// Older ones are deleted as new ones are made.
const KEPT: usize = 8;

/// The place of one environment's catalogue.
#[derive(Clone)]
pub(super) struct Slot {
    root: PathBuf,
    folder: PathBuf,
}

/// The right to write, which one process has at a time.
pub(super) struct Lock {
    slot: Slot,
    _file: File,
}

impl Slot {
    pub(super) fn of(checker_version: &str) -> Option<Self> {
        let root = user_folder().ok()?.join("declarations");
        let inputs = format!("{} {checker_version}", env!("INDEXER_SOURCE_HASH"));
        let folder = root.join(hash_bytes(inputs));
        Some(Self { root, folder })
    }

    /// A damaged one counts as absent, and is made again.
    pub(super) fn open(&self) -> Option<Catalogue> {
        Catalogue::open(&self.folder).ok()
    }

    pub(super) fn lock(self) -> io::Result<Lock> {
        let file = lock_file(&self.root.join("lock"))?;
        file.lock()?;
        Ok(Lock {
            slot: self,
            _file: file,
        })
    }
}

impl Lock {
    /// The catalogue appears in one step.
    pub(super) fn store(self, listing: &Listing) -> io::Result<Catalogue> {
        let Slot { root, folder } = &self.slot;
        let partial = root.join("partial");
        for leftover in [&partial, folder] {
            let _ = fs::remove_dir_all(leftover);
        }
        make_room(root)?;
        Catalogue::write(listing, &partial)?;
        atomic::replace(&partial, folder)?;
        Catalogue::open(folder)
    }
}

fn make_room(root: &Path) -> io::Result<()> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(root)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            folders.push((entry.metadata()?.modified()?, entry.path()));
        }
    }
    folders.sort();
    let mut oldest = folders.iter().rev().skip(KEPT - 1);
    oldest.try_for_each(|(_, folder)| fs::remove_dir_all(folder))
}
