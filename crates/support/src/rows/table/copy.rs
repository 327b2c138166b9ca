//! Temporary copies of what cannot be read again as it is: pipes and gzip.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{first_bytes, rewound};
use crate::packed::{self, GZIP_MARK};

pub(super) fn rereadable(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    match file.metadata()?.is_file() {
        true => Ok(file),
        false => of_pipe(file),
    }
}

pub(super) fn of_pipe(mut pipe: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut pipe, &mut file)?;
    Ok(file)
}

/// The file itself, unless it is gzip.
pub(super) fn unpacked(file: File) -> io::Result<File> {
    match first_bytes(&file)?.starts_with(&GZIP_MARK) {
        true => of_pipe(packed::read(rewound(&file)?)?),
        false => Ok(file),
    }
}
