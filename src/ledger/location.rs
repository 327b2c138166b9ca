//! Which file is the ledger.

use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use directories::{BaseDirs, ProjectDirs};

use super::LedgerError;

const VARIABLE: &str = "REI_CHECKER_LEDGER";
const FILE_NAME: &str = "ledger.jsonl";

/// The absolute path that the user asked for, by flag or by variable.
pub(crate) fn named(explicit: Option<PathBuf>) -> Result<Option<PathBuf>, LedgerError> {
    let variable = || env::var_os(VARIABLE).filter(|value| !value.is_empty());
    explicit
        .or_else(|| variable().map(PathBuf::from))
        .map(|path| expand_home(path).and_then(path::absolute))
        .transpose()
        .map_err(LedgerError::Locate)
}

/// The path when the user names none. It is never within `read_only`.
pub(super) fn default(read_only: Option<&Path>) -> Result<PathBuf, LedgerError> {
    match env::current_dir() {
        Ok(folder) if read_only.is_some_and(|root| folder.starts_with(root)) => per_user(),
        Ok(folder) if can_hold_ledger(&folder) => Ok(folder.join(FILE_NAME)),
        _ => per_user(),
    }
}

/// The ledger in the per-user data folder.
fn per_user() -> Result<PathBuf, LedgerError> {
    ProjectDirs::from("", "", "rei-checker")
        .map(|folders| folders.data_dir().join(FILE_NAME))
        .ok_or_else(|| LedgerError::Locate(no_home()))
}

/// No shell expands `~` in an MCP client's configuration or in `--ledger=~/x`.
pub(crate) fn expand_home(path: PathBuf) -> io::Result<PathBuf> {
    match path.strip_prefix("~") {
        Ok(rest) => Ok(BaseDirs::new().ok_or_else(no_home)?.home_dir().join(rest)),
        Err(_) => Ok(path),
    }
}

/// Tries it, since permission bits say nothing of read-only mounts.
fn can_hold_ledger(folder: &Path) -> bool {
    let existing = fs::File::options()
        .append(true)
        .open(folder.join(FILE_NAME));
    existing.is_ok() || tempfile::tempfile_in(folder).is_ok()
}

fn no_home() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "this user has no home folder")
}
