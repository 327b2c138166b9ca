//! A proof in a form that stock Lean or another kernel checks again, and the folder for it.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use rei_checker_support::atomic::Draft;
use rei_checker_support::text::shell_word;
use serde::Deserialize;

const CHECKER: &str = "Check.lean";
const PROOF: &str = "certificate.json";
const STATEMENT: &str = "statement.txt";
const EXPORT: &str = "export.ndjson";
/// What shows that a folder holds a certificate. Not every one has an export.
const REQUIRED: [&str; 3] = [CHECKER, PROOF, STATEMENT];

/// The content of the four files. A worker has no say in their names.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Certificate {
    #[serde(rename = "Check.lean")]
    checker: String,
    #[serde(rename = "certificate.json")]
    proof: String,
    #[serde(rename = "statement.txt")]
    statement: String,
    /// The declarations and all that they depend on, in lean4export's format.
    #[serde(rename = "export.ndjson")]
    pub(crate) export: String,
}

#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    #[error("cannot write a certificate to {}", folder.display())]
    Unwritable { folder: PathBuf, source: io::Error },
    #[error("{} is not part of a certificate and would be replaced; name another folder", .0.display())]
    InTheWay(PathBuf),
    #[error("the harness gave no certificate; run `rei-checker setup`")]
    NotGiven,
}

/// A folder in which a certificate would replace nothing but an earlier certificate.
#[derive(Debug)]
pub struct Destination(PathBuf);

impl Destination {
    /// Changes nothing on disk.
    pub fn new(folder: &Path) -> Result<Self, CertificateError> {
        let unwritable = |source| CertificateError::Unwritable {
            folder: folder.into(),
            source,
        };
        let folder = path::absolute(folder).map_err(unwritable)?;
        if folder.exists() && !folder.is_dir() {
            return Err(unwritable(io::ErrorKind::NotADirectory.into()));
        }
        let is_present = |name: &&str| folder.join(name).symlink_metadata().is_ok();
        match REQUIRED.into_iter().chain([EXPORT]).find(is_present) {
            Some(name) if !REQUIRED.iter().all(is_present) => {
                Err(CertificateError::InTheWay(folder.join(name)))
            }
            _ => Ok(Self(folder)),
        }
    }

    pub fn holds_certificate(&self) -> bool {
        self.0.join(PROOF).exists()
    }

    pub fn write(&self, certificate: &Certificate) -> Result<(), CertificateError> {
        let written = self.replace_files(certificate);
        written.map_err(|source| CertificateError::Unwritable {
            folder: self.0.clone(),
            source,
        })
    }

    /// All are written before any is renamed, so a full disk leaves an earlier certificate whole.
    fn replace_files(&self, certificate: &Certificate) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut staged = Vec::new();
        for (name, content) in [
            (CHECKER, &certificate.checker),
            (PROOF, &certificate.proof),
            (STATEMENT, &certificate.statement),
            (EXPORT, &certificate.export),
        ] {
            staged.push((Draft::unique_in(&self.0, content)?, self.0.join(name)));
        }
        for (draft, path) in staged {
            draft.replace(&path)?;
        }
        Ok(())
    }

    /// The shell command that checks the certificate.
    pub fn command(&self, sysroot: &Path, library_folders: &[PathBuf]) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let folders = library_folders.iter();
        let search_path: Vec<String> = folders.map(|folder| text(folder)).collect();
        let command = format!(
            "{} --run {} {}",
            shell_word(&text(&sysroot.join("bin/lean"))),
            shell_word(&text(&self.0.join(CHECKER))),
            shell_word(&text(&self.0.join(PROOF))),
        );
        match search_path.is_empty() {
            true => command,
            false => format!(
                "env LEAN_PATH={} {command}",
                shell_word(&search_path.join(":"))
            ),
        }
    }
}
