//! Building the embedded sources with lake, in a folder that is kept from one version to the next.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use rei_checker_support::files::{At, FileError, files_under, remove_folder};

use super::publish::is_imported;
use super::session::Session;
use super::{SetupError, Step, find};
use crate::lean::sources;

const LAKE_FOLDER: &str = ".lake";
/// Exists while lake runs, and holds the hash of the sources that it runs on.
const UNFINISHED: &str = ".unfinished";

/// Builds in `package`, which no other toolchain uses. Returns the folder with `bin` and `lib`.
pub(super) fn build(
    session: &Session,
    package: &Path,
    sysroot: &Path,
) -> Result<PathBuf, SetupError> {
    let marker = package.join(UNFINISHED);
    // Lake redoes a half-written output of the same sources. After a change back to earlier
    // sources, that output could pass for finished.
    if fs::read_to_string(&marker).is_ok_and(|hash| hash != sources::HASH) {
        remove_folder(&package.join(LAKE_FOLDER))?;
    }
    write_sources(package, sources::FILES)?;
    fs::write(&marker, sources::HASH).at(&marker)?;
    let expected = expected_jobs();
    session.follow(lake(sysroot).arg("build").current_dir(package), |line| {
        (session.report)(match jobs_in(line) {
            Some((done, found)) => Step::Compiled {
                done,
                total: found.max(expected),
            },
            None => Step::LakeSaid(line),
        });
    })?;
    fs::remove_file(&marker).at(&marker)?;
    Ok(package.join(LAKE_FOLDER).join("build"))
}

/// Lake counts only the jobs that it has found so far, which is half of them when half are done.
/// Each module is one, and each that goes into the executable is another.
fn expected_jobs() -> u64 {
    let names = sources::FILES.iter().map(|(name, _)| name);
    let modules = names.filter(|name| name.ends_with(".lean"));
    modules.map(|name| 2 - u64::from(is_imported(name))).sum()
}

/// The two numbers of a line such as `✔ [7/115] Built Main (2.1s)`.
fn jobs_in(line: &str) -> Option<(u64, u64)> {
    let (counts, _) = line.strip_prefix("✔ [")?.split_once(']')?;
    let (done, found) = counts.split_once('/')?;
    Some((done.parse().ok()?, found.parse().ok()?))
}

/// The toolchain's own lake, deaf to the settings of any other Lean on this machine.
pub(super) fn lake(sysroot: &Path) -> Command {
    let bin = sysroot.join("bin");
    let mut command = Command::new(bin.join("lake"));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        let is_leans = ["LEAN", "LAKE", "ELAN"].iter().any(|p| text.starts_with(p));
        // These say only which tools compile, and how many at once.
        if is_leans && !matches!(&*text, "LEAN_CC" | "LEAN_AR" | "LEAN_NUM_THREADS") {
            command.env_remove(&name);
        }
    }
    // conda-forge's Lean finds its C compiler on PATH.
    if let Ok(path) = env::join_paths(iter::once(bin).chain(find::search_path())) {
        command.env("PATH", path);
    }
    command
}

/// Leaves exactly these sources in the package. Lake goes by content, so it rebuilds what differs.
fn write_sources(package: &Path, files: &[(&str, &[u8])]) -> Result<(), FileError> {
    fs::create_dir_all(package).at(package)?;
    for file in files_under(package)? {
        let is_kept = file.starts_with(package.join(LAKE_FOLDER)) || file.ends_with(UNFINISHED);
        if !is_kept {
            fs::remove_file(&file).at(&file)?;
        }
    }
    for (name, content) in files {
        let file = package.join(name);
        let folder = file.parent().unwrap_or(package);
        fs::create_dir_all(folder).at(folder)?;
        fs::write(&file, content).at(&file)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_sources_replace_the_old_and_keep_the_cache() {
        let scratch = tempfile::tempdir().unwrap();
        let package = scratch.path();
        let old: &[(&str, &[u8])] = &[("A.lean", b"1"), ("Old/B.lean", b"2"), (".lake/x", b"3")];
        write_sources(package, old).unwrap();

        write_sources(package, &[("A.lean", b"4")]).unwrap();

        let expected = [package.join(".lake/x"), package.join("A.lean")];
        assert_eq!(files_under(package).unwrap(), expected);
        assert_eq!(fs::read(package.join("A.lean")).unwrap(), b"4");
    }
}
