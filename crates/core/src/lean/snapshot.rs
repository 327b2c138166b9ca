//! The saved environment that lets a worker start without importing.
//!
//! A worker maps it as raw memory, so one that differs by a byte from what `setup` saved is not used.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rei_checker_support::files::files_under;
use rei_checker_support::hash::{checksum_file, hash_listing};

use super::store::{BINARY, PRELUDE};

/// Within a harness's folder.
const FOLDER: &str = "snapshot";
/// Within [`FOLDER`]. The harness writes a list of modules beside it.
const FILE: &str = "base";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Snapshot {
    /// The file to start from.
    Ready(PathBuf),
    Damaged,
    /// None was saved, as for an overridden harness.
    Absent,
}

impl Snapshot {
    /// `recorded` is what [`save`] returned for this harness.
    pub(super) fn of(harness: &Path, recorded: Option<&str>) -> Self {
        match recorded {
            None => Self::Absent,
            Some(_) if checksum(harness).as_deref() == recorded => {
                Self::Ready(harness.join(FOLDER).join(FILE))
            }
            Some(_) => Self::Damaged,
        }
    }
}

/// Has the harness in this folder save its snapshot, and returns the checksum if it did.
pub(super) fn save(harness: &Path, sysroot: &Path) -> Option<String> {
    let folder = harness.join(FOLDER);
    fs::create_dir_all(&folder).ok()?;
    let mut command = Command::new(harness.join(BINARY));
    command.arg("--sysroot").arg(sysroot);
    command.arg("--prelude").arg(harness.join(PRELUDE));
    command.arg("--save-snapshot").arg(folder.join(FILE));
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).status();
    (status.ok()?.success() && folder.join(FILE).exists()).then(|| checksum(harness))?
}

fn checksum(harness: &Path) -> Option<String> {
    let folder = harness.join(FOLDER);
    hash_listing(&folder, &files_under(&folder).ok()?, checksum_file).ok()
}
