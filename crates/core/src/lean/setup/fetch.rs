//! Installing Lean: the pinned release by elan or from the official archive, or else conda-forge's.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use rei_checker_support::atomic;
use rei_checker_support::curl::curl;
use rei_checker_support::files::{At, remove_folder};
use rei_checker_support::hash::hash_file;

use super::release::{Archive, PINNED};
use super::session::Session;
use super::{SetupError, Step, find};
use crate::lean::toolchain::Toolchain;

const CONDA_FOLDER: &str = "conda-forge";
/// Exists while conda writes. Its environments cannot be made elsewhere and renamed into place.
const CONDA_UNFINISHED: &str = "conda-forge.unfinished";
const DOWNLOAD_FOLDER: &str = "download";

type Installer = fn(&Session, &Path) -> Result<(), SetupError>;

/// The pinned release if it can be had. Otherwise `older`, or what conda-forge has, which may be
/// older too.
pub(super) fn install(
    session: &Session,
    older: Option<Toolchain>,
) -> Result<Toolchain, SetupError> {
    let official: [(_, Installer); 2] = [
        (find::elan(), with_elan),
        (find::program("curl"), with_curl),
    ];
    for (program, installer) in official {
        let installed = attempt(session, program, installer)?;
        if let Some(toolchain) = installed.filter(|lean| !PINNED.supersedes(&lean.version)) {
            return Ok(toolchain);
        }
    }
    match older {
        Some(toolchain) => Ok(toolchain),
        None => attempt(session, find::conda(), with_conda)?.ok_or(SetupError::NoLean),
    }
}

/// The newest matching Lean after an installer has run. One that is absent or fails gives none.
fn attempt(
    session: &Session,
    program: Option<PathBuf>,
    installer: Installer,
) -> Result<Option<Toolchain>, SetupError> {
    let Some(program) = program else {
        return Ok(None);
    };
    (session.report)(Step::Installing(&program));
    let outcome = installer(session, &program);
    discard_unfinished(session)?;
    let found = || find::installed(&session.store).ok_or(SetupError::NothingInstalled(program));
    let toolchain = outcome.and_then(|()| found());
    Ok(toolchain
        .inspect_err(|error| (session.report)(Step::InstallerFailed(error)))
        .ok())
}

/// Removes what a failed or interrupted installation left, before it can be taken for a Lean.
pub(super) fn discard_unfinished(session: &Session) -> Result<(), SetupError> {
    let toolchains = session.store.toolchains();
    let marker = toolchains.join(CONDA_UNFINISHED);
    if marker.exists() {
        remove_folder(&toolchains.join(conda_folder()))?;
        fs::remove_file(&marker).at(&marker)?;
    }
    Ok(remove_folder(&toolchains.join(DOWNLOAD_FOLDER))?)
}

fn conda_folder() -> String {
    format!("{CONDA_FOLDER}-{}", PINNED.series())
}

fn with_elan(session: &Session, elan: &Path) -> Result<(), SetupError> {
    session.run(Command::new(elan).args(["toolchain", "install", &PINNED.elan_name()]))
}

fn with_conda(session: &Session, conda: &Path) -> Result<(), SetupError> {
    let toolchains = session.store.toolchains();
    let (prefix, marker) = (
        toolchains.join(conda_folder()),
        toolchains.join(CONDA_UNFINISHED),
    );
    if prefix.to_string_lossy().contains(char::is_whitespace) {
        return Err(SetupError::SpaceInCondaPath(prefix));
    }
    fs::create_dir_all(&toolchains).at(&toolchains)?;
    File::create(&marker).at(&marker)?;
    remove_folder(&prefix)?;
    session.run(
        Command::new(conda)
            .args(["create", "--yes", "--prefix"])
            .arg(&prefix)
            .args(["--quiet", "--override-channels", "--channel", "conda-forge"])
            .arg(format!("lean4={}", PINNED.series())),
    )?;
    Ok(fs::remove_file(&marker).at(&marker)?)
}

fn with_curl(session: &Session, program: &Path) -> Result<(), SetupError> {
    let Some(archive) = PINNED.archive_for_this_system() else {
        return Err(SetupError::NothingInstalled(program.into()));
    };
    let toolchains = session.store.toolchains();
    let folder = toolchains.join(DOWNLOAD_FOLDER);
    fs::create_dir_all(&folder).at(&folder)?;
    let file = folder.join("lean.tar.zst");
    session.run(
        curl(program, &archive.url, &file, true)
            .args(["--fail", "--retry", "1"])
            // A network that drops packets, or stalls, must not keep the next source waiting.
            .args(["--connect-timeout", "10"])
            .args(["--speed-limit", "1000", "--speed-time", "15"]),
    )?;
    unpack(archive, &file, &toolchains)
}

/// Checks the download, unpacks it beside itself, and moves its one folder into `toolchains`.
fn unpack(archive: &Archive, file: &Path, toolchains: &Path) -> Result<(), SetupError> {
    let found = hash_file(file)?;
    if found != archive.sha256 {
        return Err(SetupError::WrongDownload {
            url: archive.url.clone(),
            expected: archive.sha256.clone(),
            found,
        });
    }
    let unpacked = file.with_file_name("unpacked");
    let extract = || -> io::Result<()> {
        tar::Archive::new(zstd::Decoder::new(File::open(file)?)?).unpack(&unpacked)
    };
    extract().at(file)?;
    for entry in fs::read_dir(&unpacked).at(&unpacked)? {
        let entry = entry.at(&unpacked)?;
        let destination = toolchains.join(entry.file_name());
        atomic::replace(&entry.path(), &destination).at(&destination)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn an_archive_with_its_pinned_hash_is_unpacked_with_its_modes() {
        let scratch = tempfile::tempdir().unwrap();
        let file = scratch.path().join("lean.tar.zst");
        let mut header = tar::Header::new_gnu();
        header.set_size(4);
        header.set_mode(0o755);
        let mut tar = tar::Builder::new(Vec::new());
        tar.append_data(&mut header, "lean-x/bin/lake", &b"lake"[..])
            .unwrap();
        let tar = tar.into_inner().unwrap();
        fs::write(&file, zstd::encode_all(&tar[..], 0).unwrap()).unwrap();
        let archive = Archive {
            url: String::new(),
            sha256: hash_file(&file).unwrap(),
        };

        unpack(&archive, &file, scratch.path()).unwrap();

        let lake = scratch.path().join("lean-x/bin/lake");
        assert_eq!(fs::read(&lake).unwrap(), b"lake");
        assert_ne!(fs::metadata(&lake).unwrap().permissions().mode() & 0o100, 0);
    }
}
