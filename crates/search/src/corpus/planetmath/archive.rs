//! The entries in a repository's archive. Nothing is unpacked to disk.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use rei_checker_support::hash::hash_bytes;
use rei_checker_support::packed::unpacked;

/// Ten times the largest subject's entries.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum ArchiveError {
    #[error("it is not a whole tar archive")]
    Unreadable,
    #[error("its entries are larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("its entries have the digest {0}, not the pinned {1}")]
    Digest(String, String),
}

/// tar's messages quote the bytes that it could not read.
impl From<io::Error> for ArchiveError {
    fn from(_: io::Error) -> Self {
        Self::Unreadable
    }
}

/// The texts of the `.tex` files at the repository's top, by name. The digest is of those files,
/// since GitHub keeps an archive's contents the same, but not its compression.
pub(super) fn entries(archive: &Path, pinned: &str) -> Result<Vec<String>, ArchiveError> {
    let (mut files, mut total) = (BTreeMap::new(), 0_u64);
    for file in tar::Archive::new(unpacked(archive)?).entries()? {
        let mut file = file?;
        let path = String::from_utf8_lossy(&file.path_bytes()).into_owned();
        let name = path.split_once('/').map_or("", |(_, name)| name);
        if name.ends_with(".tex") && !name.contains('/') {
            total = total.saturating_add(file.size());
            if total > MAX_BYTES {
                return Err(ArchiveError::TooLarge);
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            files.insert(name.to_owned(), bytes);
        }
    }
    let listing = (files.iter()).map(|(name, bytes)| format!("{}  {name}\n", hash_bytes(bytes)));
    let digest = hash_bytes(listing.collect::<String>());
    if digest != pinned {
        return Err(ArchiveError::Digest(digest, pinned.into()));
    }
    let texts = files.values().map(|bytes| String::from_utf8_lossy(bytes));
    Ok(texts.map(Into::into).collect())
}
