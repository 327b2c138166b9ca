//! What the data sets that `rei-checker data` keeps have in common.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rei_checker_support::folders::{NoFolder, user_folder};
use serde_json::{Value, json};

use crate::cli::Commands;
use crate::cli::output::{Failure, Outcome, print_json};

/// A toolset's share of `rei-checker data`.
pub struct DataSets {
    /// Subcommands of `data add`.
    pub add: Commands<IfTaken>,
    /// Subcommands of `data remove`.
    pub remove: Commands<()>,
    /// Further subcommands of `data`.
    pub upkeep: Commands<()>,
    /// Its entries in `data list`.
    pub list: fn() -> Result<Vec<Value>, Failure>,
}

/// What `data add` does when other data is stored in its place. The same data may always be added again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfTaken {
    Refuse,
    Replace,
}

/// The answer of `data remove`.
pub fn print_removal(kind: &str, removed: bool) -> Outcome {
    print_json(&json!({"kind": kind, "removed": removed}))?;
    Ok(ExitCode::SUCCESS)
}

/// It need not exist.
pub fn folder() -> Result<PathBuf, NoFolder> {
    Ok(user_folder()?.join("data"))
}

/// Makes the file and its folder, and leaves the locking to the caller.
pub fn lock_file(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::create(path)
}
