//! Files that every later release must open, and folders whose content is replaced in one step.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rei_checker_support::atomic;
use rei_checker_support::files::{At, FileError, if_found, remove_folder};
use rei_checker_support::json::{parse_json, write_json};
use rei_checker_toolset::data::{IfTaken, lock_file};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SearchError;

const FORMAT: u64 = 1;
const RECORD: &str = "record.json";
const PARTIAL: &str = "partial";

#[derive(Deserialize)]
#[serde(expecting = "an object with a `format`")]
struct Heading {
    format: u64,
}

#[derive(Serialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    fields: T,
}

/// `None` if there is no such file.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, SearchError> {
    let Some(bytes) = if_found(fs::read(path)).at(path)? else {
        return Ok(None);
    };
    let malformed = |cause| SearchError::Malformed(path.to_owned(), cause);
    match parse_json::<Heading>(&bytes).map_err(malformed)?.format {
        FORMAT => parse_json(&bytes).map(Some).map_err(malformed),
        format => Err(SearchError::Format(path.to_owned(), format)),
    }
}

/// Like [`read`], for one about to replace or delete the file: only a later format stops that.
pub(super) fn read_unless_damaged<T: DeserializeOwned>(
    path: &Path,
) -> Result<Option<T>, SearchError> {
    match read(path) {
        Err(SearchError::Malformed(..)) => Ok(None),
        outcome => outcome,
    }
}

/// In one step, and durably. The caller holds a lock.
pub(super) fn write(path: &Path, fields: &impl Serialize) -> Result<(), FileError> {
    let format = FORMAT;
    write_json(path, &Versioned { format, fields })?;
    path.ancestors().skip(1).take(2).try_for_each(sync)
}

pub(super) fn sync(path: &Path) -> Result<(), FileError> {
    File::open(path).and_then(|file| file.sync_all()).at(path)
}

/// Sorted, and none if the folder is missing.
pub(super) fn entries(folder: &Path) -> Result<Vec<fs::DirEntry>, FileError> {
    let entries = if_found(fs::read_dir(folder))
        .at(folder)?
        .into_iter()
        .flatten();
    let mut entries = entries.collect::<Result<Vec<_>, _>>().at(folder)?;
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    Ok(entries)
}

/// Deletes the files and folders that are not to be kept.
pub(super) fn sweep(folder: &Path, keep: impl Fn(&str) -> bool) -> Result<(), FileError> {
    for entry in entries(folder)? {
        let path = entry.path();
        match keep(&entry.file_name().to_string_lossy()) {
            true => {}
            false if path.is_dir() => remove_folder(&path)?,
            false => drop(if_found(fs::remove_file(&path)).at(&path)?),
        }
    }
    Ok(())
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record<T> {
    /// The SHA-256 of the content, whose folder is named after it.
    pub(super) digest: String,
    #[serde(flatten)]
    pub(super) facts: T,
}

/// A folder with a record, and the content that the record names. Readers take no lock.
pub(super) struct Place(pub(super) PathBuf);

impl Place {
    pub(super) fn record<T: DeserializeOwned>(&self) -> Result<Option<Record<T>>, SearchError> {
        read(&self.0.join(RECORD))
    }

    pub(super) fn content<T>(&self, record: &Record<T>) -> PathBuf {
        self.0.join(format!("{:.16}", record.digest))
    }

    /// Not yet locked. It lies beside the folder, which may be deleted under it.
    pub(super) fn lock_file(&self) -> Result<File, FileError> {
        let name = self.0.file_name().unwrap_or_default().display();
        let path = self.0.with_file_name(format!(".{name}.lock"));
        lock_file(&path).at(&path)
    }

    pub(super) fn lock(&self) -> Result<File, FileError> {
        let lock = self.lock_file()?;
        lock.lock().at(&self.0)?;
        Ok(lock)
    }

    /// Under the lock, lets `act` use an empty folder, which is cleared afterwards whoever left it.
    pub(super) fn with_scratch<T>(
        &self,
        _lock: &File,
        act: impl FnOnce(&Path) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let partial = self.0.join(PARTIAL);
        remove_folder(&partial)?;
        fs::create_dir_all(&partial).at(&partial)?;
        let outcome = act(&partial);
        let _ = remove_folder(&partial);
        // It goes only if it is empty, after a first `put` has failed.
        let _ = fs::remove_dir(&self.0);
        outcome
    }

    /// The earlier content serves until `fill` has succeeded. If the new one is the same, what was
    /// derived from it stays. Says whether another was replaced.
    pub(super) fn put<T: Serialize>(
        &self,
        if_taken: IfTaken,
        refusal: SearchError,
        fill: impl FnOnce(&Path) -> Result<Record<T>, SearchError>,
    ) -> Result<(Record<T>, bool), SearchError> {
        let lock = self.lock()?;
        let earlier = read_unless_damaged::<Record<Value>>(&self.0.join(RECORD))?;
        self.with_scratch(&lock, |partial| {
            let record = fill(partial)?;
            let content = self.content(&record);
            let is_taken = match earlier {
                Some(earlier) => earlier.digest != record.digest,
                // The content may be whole though its record is damaged.
                None => self.0.join(RECORD).exists() && !content.exists(),
            };
            if is_taken && if_taken == IfTaken::Refuse {
                return Err(refusal);
            }
            move_into(partial, &content)?;
            write(&self.0.join(RECORD), &record)?;
            sweep(&self.0, |name| name == RECORD || content.ends_with(name))?;
            Ok((record, is_taken))
        })
    }

    /// Says whether there was anything.
    pub(super) fn remove(&self) -> Result<bool, SearchError> {
        if !self.0.exists() {
            return Ok(false);
        }
        let _lock = self.lock()?;
        let record = self.0.join(RECORD);
        read_unless_damaged::<Value>(&record)?;
        let existed = if_found(fs::remove_file(&record)).at(&record)?.is_some();
        remove_folder(&self.0)?;
        Ok(existed)
    }
}

/// Moves each entry of one folder over any of its name in the other, once it is on disk.
pub(super) fn move_into(from: &Path, folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder).at(folder)?;
    for entry in entries(from)? {
        let (path, destination) = (entry.path(), folder.join(entry.file_name()));
        if path.is_file() && destination.is_dir() {
            remove_folder(&destination)?;
        }
        atomic::replace(&path, &destination).at(&destination)?;
    }
    sync(folder)
}
