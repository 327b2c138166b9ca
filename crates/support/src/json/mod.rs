//! JSON files that this program stores, and a scanner for long texts.

mod scanner;

use std::path::Path;
use std::{fs, io};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::atomic;
use crate::files::{At, FileError};
pub use scanner::Scanner;

/// A stored file's JSON. An editor may have given it a byte order mark, or saved it as UTF-16.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let text = decoder.utf8_passthru(true).strip_bom(true).build(bytes);
    serde_json::from_reader(io::BufReader::new(text))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let read = || -> io::Result<T> { Ok(parse_json(&fs::read(path)?)?) };
    read().at(path)
}

/// Replaces the file in one step. The caller holds the lock.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<(), FileError> {
    let write = || atomic::write(path, serde_json::to_string_pretty(value)? + "\n");
    write().at(path)
}
