//! Hashes of bytes, of files and of sets of files.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use xxhash_rust::xxh3::Xxh3;

use crate::files::{At, FileError};

/// The SHA-256 of a file, in hexadecimal.
pub fn hash_file(path: &Path) -> Result<String, FileError> {
    let sink = fed(HashSink(Sha256::new()), path)?;
    Ok(hex::encode(sink.0.finalize()))
}

/// The XXH3 of a file, for what every start reads again to notice an accident.
/// SHA-256 would double a cold start on a processor with no instructions for it.
pub fn checksum_file(path: &Path) -> Result<String, FileError> {
    Ok(format!("{:032x}", fed(Xxh3::new(), path)?.digest128()))
}

fn fed<W: Write>(mut hasher: W, path: &Path) -> Result<W, FileError> {
    let mut reader = BufReader::with_capacity(1 << 18, File::open(path).at(path)?);
    io::copy(&mut reader, &mut hasher).at(path)?;
    Ok(hasher)
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn hash_bytes(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// One hash over a line per file: what `describe` says of it, and its path below `root`.
pub fn hash_listing(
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
