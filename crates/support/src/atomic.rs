//! Replacing a file or a folder in one step, so that no reader and no crash finds half of it.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::files::if_found;

/// Replaces the file. The caller holds a lock, so the draft's name is its own.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    Draft::beside(path).write(content)?.replace(path)
}

/// Puts a finished file, link or folder in another's place, once it is on disk. No system can
/// rename over a folder that holds something, so that one is missing for a moment.
pub fn replace(finished: &Path, destination: &Path) -> io::Result<()> {
    File::open(finished)?.sync_all()?;
    if finished.symlink_metadata()?.is_dir() {
        if_found(fs::remove_dir_all(destination))?;
    }
    fs::rename(finished, destination)
}

/// A file that is yet to take another's place. Dropping it deletes it, whoever wrote it.
pub struct Draft(PathBuf);

impl Draft {
    /// For the holder of a lock, who thereby takes over what a killed process left.
    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    /// The same, under the usual name for a draft of this file.
    pub fn beside(destination: &Path) -> Self {
        Self(destination.with_extension("partial"))
    }

    /// For a folder that no lock guards.
    pub fn unique_in(folder: &Path, content: impl AsRef<[u8]>) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        let shareable = builder.permissions(Permissions::from_mode(0o666));
        let mut file = shareable.tempfile_in(folder)?;
        file.write_all(content.as_ref())?;
        Ok(Self(file.into_temp_path().keep()?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(self, content: impl AsRef<[u8]>) -> io::Result<Self> {
        fs::write(&self.0, content).map(|()| self)
    }

    pub fn replace(self, destination: &Path) -> io::Result<()> {
        replace(&self.0, destination)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::files_under;

    #[test]
    fn a_file_never_replaces_a_folder_and_leaves_no_draft() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("taken");
        fs::create_dir(&folder).unwrap();
        write(&folder.join("kept"), "1").unwrap();
        assert!(write(&folder, "2").is_err());
        assert_eq!(files_under(scratch.path()).unwrap(), [folder.join("kept")]);
    }

    #[test]
    fn a_folder_replaces_a_folder_whole() {
        let scratch = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| {
            let folder = scratch.path().join(name);
            fs::create_dir(&folder).unwrap();
            write(&folder.join(name), name).unwrap();
            folder
        });
        replace(&new, &old).unwrap();
        assert_eq!(files_under(scratch.path()).unwrap(), [old.join("new")]);
    }
}
