//! The user's home, and this program's folder in it.

use std::io;
use std::path::PathBuf;

use directories::BaseDirs;

#[derive(Debug, thiserror::Error)]
#[error("there is no per-user data folder; set HOME to an absolute path")]
pub struct NoFolder;

/// A relative home would put the folder under the working directory.
pub fn user_folder() -> Result<PathBuf, NoFolder> {
    let folders = directories::ProjectDirs::from("", "", "rei-checker");
    let root = folders.map(|folders| folders.data_dir().to_path_buf());
    root.filter(|root| root.is_absolute()).ok_or(NoFolder)
}

/// No shell expands `~` in an MCP client's configuration or in `--ledger=~/x`.
pub fn expand_home(path: PathBuf) -> io::Result<PathBuf> {
    match path.strip_prefix("~") {
        Ok(rest) => Ok(BaseDirs::new().ok_or_else(no_home)?.home_dir().join(rest)),
        Err(_) => Ok(path),
    }
}

pub fn no_home() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "this user has no home folder")
}
