//! The cursor between two pages: a position, tied to the filters and to the bytes before it.

use std::fmt;
use std::fs::File;
use std::io;

use xxhash_rust::xxh3::xxh3_64;

use super::cursor::edges;

const FORMAT: &str = "1";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Bookmark {
    pub(super) offset: u64,
    pub(super) query_hash: u64,
    content_hash: u64,
}

impl Bookmark {
    pub(super) fn new(file: &File, offset: u64, query_hash: u64) -> io::Result<Self> {
        let mut content = edges(file, offset)?;
        content.extend(offset.to_le_bytes());
        Ok(Self {
            offset,
            query_hash,
            content_hash: xxh3_64(&content),
        })
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let parts: Vec<_> = text.trim().split('-').collect();
        let [FORMAT, offset, query_hash, content_hash] = parts[..] else {
            return None;
        };
        let hash = |text: &str| {
            u64::from_str_radix(text, 16)
                .ok()
                .filter(|_| text.len() == 16)
        };
        Some(Self {
            offset: offset.parse().ok()?,
            query_hash: hash(query_hash)?,
            content_hash: hash(content_hash)?,
        })
    }

    /// Whether `file` still holds what it did before this position.
    pub(super) fn fits(&self, file: &File, length: u64) -> io::Result<bool> {
        Ok(self.offset <= length && Self::new(file, self.offset, self.query_hash)? == *self)
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (offset, query, content) = (self.offset, self.query_hash, self.content_hash);
        write!(f, "{FORMAT}-{offset}-{query:016x}-{content:016x}")
    }
}
