//! Text from a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read {name}")]
    Unreadable { name: String, source: io::Error },
    #[error("{name} is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8")]
    NotText { name: String },
}

pub fn read_stdin(limit: usize) -> Result<String, InputError> {
    read(Ok(io::stdin()), "standard input".into(), limit)
}

pub fn read_file(path: &Path, limit: usize) -> Result<String, InputError> {
    read(File::open(path), path.display().to_string(), limit)
}

/// Text longer than `limit` bytes may be cut short, but stays longer than `limit`.
fn read(source: io::Result<impl Read>, name: String, limit: usize) -> Result<String, InputError> {
    // UTF-16 takes at most twice the bytes of UTF-8, after its mark.
    let enough = 2 * limit as u64 + 8;
    let mut bytes = Vec::new();
    if let Err(source) = source.and_then(|source| source.take(enough).read_to_end(&mut bytes)) {
        return Err(InputError::Unreadable { name, source });
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let cut_short = bytes.len() as u64 == enough;
    if !cut_short && (malformed || text.contains('\0')) {
        return Err(InputError::NotText { name });
    }
    Ok(text.into_owned())
}
