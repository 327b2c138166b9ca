//! File errors that name their file, and files that may be missing.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

/// An I/O error and the file that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: io::Error,
}

impl From<walkdir::Error> for FileError {
    fn from(error: walkdir::Error) -> Self {
        Self {
            path: error.path().map(Path::to_path_buf).unwrap_or_default(),
            cause: (error.into_io_error()).unwrap_or_else(|| io::Error::other("a loop of links")),
        }
    }
}

/// Attaches a path to an I/O result.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T, FileError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError {
            path: path.into(),
            cause,
        })
    }
}

pub fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Every file under a folder, in a fixed order.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Removes a folder that may not exist.
pub fn remove_folder(folder: &Path) -> Result<(), FileError> {
    if_found(fs::remove_dir_all(folder)).at(folder).map(drop)
}
