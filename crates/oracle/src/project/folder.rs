//! A folder that is only read, and that no symbolic link leads out of.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use rei_checker_support::folders::expand_home;
use walkdir::WalkDir;

const MAX_ENTRIES: usize = 100_000;

/// Its path is absolute and has no link in it.
#[derive(Debug, Clone)]
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub(crate) fn pin(path: &str) -> Result<Self, String> {
        match expand_home(path.into()).and_then(std::fs::canonicalize) {
            Ok(path) if path.is_dir() => Ok(Self(path)),
            Ok(_) => Err("it is not a folder".into()),
            Err(error) => Err(error.to_string()),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.join(name).symlink_metadata().is_ok()
    }

    /// The name of a path below this folder, as results give it.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.0).unwrap_or(path);
        relative.to_string_lossy().into_owned()
    }

    pub(crate) fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let resolved = path.canonicalize()?;
        if !resolved.starts_with(&self.0) {
            let complaint = format!("{} leads outside {self}", self.name_of(path));
            return Err(io::Error::new(io::ErrorKind::CrossesDevices, complaint));
        }
        Ok(resolved)
    }

    pub(crate) fn read(&self, path: &Path, mib: u64) -> io::Result<Vec<u8>> {
        // Opening a named pipe would otherwise wait for a writer.
        let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
        let mut options = File::options();
        let file = (options.read(true).custom_flags(flags)).open(self.resolve(path)?)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut bytes = Vec::new();
        if file.take((mib << 20) + 1).read_to_end(&mut bytes)? as u64 > mib << 20 {
            let complaint = format!("it is larger than {mib} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, complaint));
        }
        Ok(bytes)
    }

    /// All that is below a folder, if that exists, in order. Links are listed, not followed.
    pub(crate) fn entries(&self, name: &str) -> io::Result<Vec<walkdir::DirEntry>> {
        if !self.has(name) {
            return Ok(Vec::new());
        }
        let top = self.0.join(name);
        if !self.resolve(&top)?.is_dir() {
            return Err(io::Error::other("it is not a folder"));
        }
        let walk = WalkDir::new(top).min_depth(1).sort_by_file_name();
        let entries = walk.into_iter().take(MAX_ENTRIES + 1);
        match entries.collect::<Result<Vec<_>, _>>()? {
            entries if entries.len() <= MAX_ENTRIES => Ok(entries),
            _ => Err(io::Error::other(format!(
                "it has more than {MAX_ENTRIES} entries"
            ))),
        }
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
