//! What the data sets that `rei-checker data` keeps have in common.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use rei_checker_support::folders::{NoFolder, user_folder};

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// What `data add` does when other data is stored in its place. The same data may always be added again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfTaken {
    Refuse,
    Replace,
}

/// It need not exist.
pub(super) fn folder() -> Result<PathBuf, NoFolder> {
    Ok(user_folder()?.join("data"))
}

/// Makes the file and its folder, and leaves the locking to the caller.
pub(super) fn lock_file(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::create(path)
}

/// A file's bytes, gzipped or not, whatever its name: some browsers unpack a download.
pub(super) fn unpacked(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut file = BufReader::new(File::open(path)?);
    Ok(match file.fill_buf()?.starts_with(&GZIP_MARK) {
        true => Box::new(MultiGzDecoder::new(file)),
        false => Box::new(file),
    })
}
