//! A proof in a form that the stock toolchain checks again, and the folder that it is written to.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use rei_checker_support::atomic::Draft;
use serde::Deserialize;

const CHECKER: &str = "Check.lean";
const PROOF: &str = "certificate.json";
const STATEMENT: &str = "statement.txt";
const FILES: [&str; 3] = [CHECKER, PROOF, STATEMENT];

/// The content of the three files. A worker has no say in their names.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Certificate {
    #[serde(rename = "Check.lean")]
    checker: String,
    #[serde(rename = "certificate.json")]
    proof: String,
    #[serde(rename = "statement.txt")]
    statement: String,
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
        let files = FILES.iter().map(|name| folder.join(name));
        let present: Vec<_> = files
            .filter(|file| file.is_symlink() || file.exists())
            .collect();
        match present.first() {
            Some(file) if present.len() < FILES.len() => {
                Err(CertificateError::InTheWay(file.clone()))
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
            quoted(&text(&sysroot.join("bin/lean"))),
            quoted(&text(&self.0.join(CHECKER))),
            quoted(&text(&self.0.join(PROOF))),
        );
        match search_path.is_empty() {
            true => command,
            false => format!("env LEAN_PATH={} {command}", quoted(&search_path.join(":"))),
        }
    }
}

fn quoted(word: &str) -> String {
    // Quoting fails only on a NUL byte, which no path has.
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
