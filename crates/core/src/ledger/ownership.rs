//! Whether a file that nobody named may be taken for this user's ledger.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::entry::Entry;
use super::lines::Lines;
use super::row::{Fault, parse};

/// How much is searched for a row. A ledger's first line is one, unless it was torn or edited.
const MAX_LINES: usize = 100;
const MAX_BYTES: u64 = 32 << 20;
const ROW_START: &[u8] = br#"{"ts_utc":""#;

#[derive(Debug, thiserror::Error)]
enum Foreign {
    #[error("it belongs to another user")]
    Owner,
    #[error("it is not a regular file")]
    Kind,
    #[error("it is a link to a file that does not exist")]
    DanglingLink,
    #[error("it holds something other than a ledger's rows")]
    Content,
}

impl From<Foreign> for io::Error {
    fn from(cause: Foreign) -> Self {
        Self::other(format!(
            "{cause}, so it is left alone; name a ledger with --ledger or REI_CHECKER_LEDGER"
        ))
    }
}

/// Before opening, which would create a link's target.
pub(super) fn check_link(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(link) if link.is_symlink() && !path.exists() => Err(Foreign::DanglingLink.into()),
        Ok(link) if link.is_symlink() => check_owner(&link, path),
        _ => Ok(()),
    }
}

/// `file` was just opened from `path`.
pub(super) fn check_file(file: &File, path: &Path) -> io::Result<()> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(Foreign::Kind.into());
    }
    check_owner(&metadata, path)?;
    match holds_a_ledger(file)? {
        true => Ok(()),
        false => Err(Foreign::Content.into()),
    }
}

/// The folder's owner counts too, since some mounts give every file to one user.
fn check_owner(metadata: &Metadata, path: &Path) -> io::Result<()> {
    // SAFETY: the call has no arguments and cannot fail.
    let user = unsafe { libc::geteuid() };
    let folder = fs::metadata(path.parent().unwrap_or(path))?;
    match [user, folder.uid()].contains(&metadata.uid()) {
        true => Ok(()),
        false => Err(Foreign::Owner.into()),
    }
}

/// It has a row, or nothing but what a kill or a power cut leaves of one.
fn holds_a_ledger(file: &File) -> io::Result<bool> {
    let mut lines = Lines::new(file.take(MAX_BYTES));
    let mut is_all_torn = true;
    for _ in 0..MAX_LINES {
        let Some(line) = lines.next()? else { break };
        is_all_torn &= match line.text.map(|text| (text, parse::<Entry>(text))) {
            Some((_, Ok(row))) if row.expression_normalized.is_some() => return Ok(true),
            Some((text, Err(Fault::NotJson))) => is_torn(text),
            _ => false,
        };
    }
    Ok(is_all_torn)
}

fn is_torn(line: &[u8]) -> bool {
    let mut start = line.iter().zip(ROW_START);
    start.all(|(found, wanted)| found == wanted) || line.iter().all(|byte| *byte == 0)
}
