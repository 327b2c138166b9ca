//! Which file is the ledger.

use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use directories::ProjectDirs;
use rei_checker_support::folders::{expand_home, no_home};

use super::LedgerError;

const VARIABLE: &str = "REI_CHECKER_LEDGER";
const FILE_NAME: &str = "ledger.jsonl";

/// The absolute path that the user asked for, by flag or by variable.
pub fn named(explicit: Option<PathBuf>) -> Result<Option<PathBuf>, LedgerError> {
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

/// The `usual` path, unless it leads into `read_only`. One that the user named is then refused.
pub(crate) fn outside(
    usual: &Path,
    is_named: bool,
    read_only: &Path,
) -> Result<PathBuf, LedgerError> {
    let is_inside = |path: &Path| resolved(path, &mut 64).starts_with(read_only);
    let path = match is_inside(usual) && !is_named {
        true => per_user()?,
        false => usual.into(),
    };
    if is_inside(&path) {
        return Err(LedgerError::Locate(io::Error::other(format!(
            "{} is in the project, which is never written",
            path.display()
        ))));
    }
    Ok(path)
}

/// The path with its links followed, though the file and its folders may be yet to be made.
fn resolved(path: &Path, links_left: &mut u8) -> PathBuf {
    let mut so_far = PathBuf::new();
    for component in path.components() {
        match (component, fs::read_link(so_far.join(component))) {
            (path::Component::ParentDir, _) => _ = so_far.pop(),
            (_, Ok(target)) if *links_left > 0 => {
                *links_left -= 1;
                so_far = resolved(&so_far.join(target), links_left);
            }
            _ => so_far.push(component),
        }
    }
    so_far
}

/// The ledger in the per-user data folder.
pub fn per_user() -> Result<PathBuf, LedgerError> {
    ProjectDirs::from("", "", "rei-checker")
        .map(|folders| folders.data_dir().join(FILE_NAME))
        .ok_or_else(|| LedgerError::Locate(no_home()))
}

/// Tries it, since permission bits say nothing of read-only mounts.
fn can_hold_ledger(folder: &Path) -> bool {
    // Opening a pipe only to write would wait for a reader.
    let existing = fs::File::options()
        .read(true)
        .append(true)
        .open(folder.join(FILE_NAME));
    existing.is_ok() || tempfile::tempfile_in(folder).is_ok()
}
