//! File errors that name their file, and hashes of sets of files.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

/// An I/O error and the file that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct FileError {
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
pub(crate) trait At<T> {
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

pub(crate) fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Every file under a folder, in a fixed order.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// The SHA-256 of a file, in hexadecimal.
pub(crate) fn hash_file(path: &Path) -> Result<String, FileError> {
    let sink = fed(HashSink(Sha256::new()), path)?;
    Ok(hex::encode(sink.0.finalize()))
}

/// The XXH3 of a file, for what every start reads again to notice an accident.
/// SHA-256 would double a cold start on a processor with no instructions for it.
pub(super) fn checksum_file(path: &Path) -> Result<String, FileError> {
    Ok(format!("{:032x}", fed(Xxh3::new(), path)?.digest128()))
}

fn fed<W: Write>(mut hasher: W, path: &Path) -> Result<W, FileError> {
    let mut reader = BufReader::with_capacity(1 << 18, File::open(path).at(path)?);
    io::copy(&mut reader, &mut hasher).at(path)?;
    Ok(hasher)
}

/// The SHA-256 of some bytes, in hexadecimal.
pub(crate) fn hash_bytes(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// One hash over a line per file: what `describe` says of it, and its path below `root`.
pub(crate) fn hash_listing(
    root: &Path,
    files: &[PathBuf],
    describe: impl Fn(&Path) -> Result<String, FileError>,
) -> Result<String, FileError> {
    let mut hasher = Sha256::new();
    for file in files {
        let name = file.strip_prefix(root).unwrap_or(file);
        hasher.update(format!("{}  {}\n", describe(file)?, name.display()));
    }
    Ok(hex::encode(hasher.finalize()))
}

/// Removes a folder that may not exist.
pub(crate) fn remove_folder(folder: &Path) -> Result<(), FileError> {
    if_found(fs::remove_dir_all(folder)).at(folder).map(drop)
}

struct HashSink(Sha256);

impl Write for HashSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
