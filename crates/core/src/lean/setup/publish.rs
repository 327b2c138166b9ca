//! Turning lake's output into an installed harness, which appears whole or not at all.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use rei_checker_support::atomic;
use rei_checker_support::files::{At, FileError, remove_folder};
use rei_checker_support::json::write_json;

use super::{SetupError, Step, open, trial};
use crate::lean::compiler::MODULE_PARTS;
use crate::lean::harness::Origin;
use crate::lean::store::{self, BINARY, PRELUDE, RECORD, Record};
use crate::lean::toolchain::HashedToolchain;
use crate::lean::{snapshot, sources};

/// The modules that a worker imports. All others are compiled into the executable.
const IMPORTED_MODULES: [&str; 2] = ["ReiChecker/Prelude", "ReiChecker/Spelling"];

pub(super) fn is_imported(source: &str) -> bool {
    IMPORTED_MODULES.iter().any(|root| source.starts_with(root))
}

/// Copies what a worker needs from `built`, has it decide claims, and then names it `folder`.
pub(super) fn install(
    built: &Path,
    toolchain: &HashedToolchain,
    folder: &Path,
    report: &dyn Fn(Step),
) -> Result<(), SetupError> {
    let staging = folder.with_file_name("rei-checker.partial");
    remove_folder(&staging)?;
    let staged = stage(built, toolchain, &staging).map_err(SetupError::from);
    let tried = staged.and_then(|record| try_out(record, &staging, report));
    if tried.is_err() {
        remove_folder(&staging)?;
        return tried;
    }
    Ok(atomic::replace(&staging, folder).at(folder)?)
}

/// Points `link` at its sibling `folder`, in one step.
pub(super) fn link(link: &Path, folder: &Path) -> Result<(), FileError> {
    let partial = link.with_file_name("link.partial");
    remove_folder(&partial)?;
    symlink(folder.file_name().unwrap_or_default(), &partial).at(&partial)?;
    atomic::replace(&partial, link).at(link)
}

/// Lean's snapshots are experimental, so a harness that fails with one gets a trial without.
fn try_out(mut record: Record, staging: &Path, report: &dyn Fn(Step)) -> Result<(), SetupError> {
    write_json(&staging.join(RECORD), &record)?;
    let tried = trial::run(&open(staging, Origin::Setup)?, report);
    match tried.is_err() && record.snapshot_checksum.take().is_some() {
        true => try_out(record, staging, report),
        false => tried,
    }
}

fn stage(built: &Path, toolchain: &HashedToolchain, staging: &Path) -> Result<Record, FileError> {
    let copy = |name: &Path| {
        let (from, to) = (built.join(name), staging.join(name));
        let folder = to.parent().unwrap_or(staging);
        fs::create_dir_all(folder).at(folder)?;
        fs::copy(&from, &to).at(&from)
    };
    copy(Path::new(BINARY))?;
    // Going by the sources leaves behind the cached modules of earlier versions.
    for (source, _) in sources::FILES {
        if is_imported(source) {
            let parts = MODULE_PARTS.map(|e| Path::new(PRELUDE).join(source).with_extension(e));
            for part in parts.iter().filter(|part| built.join(part).exists()) {
                copy(part)?;
            }
        }
    }
    Ok(Record {
        source_hash: sources::HASH.into(),
        built_checksum: store::checksum_built(staging)?,
        toolchain: toolchain.clone(),
        snapshot_checksum: snapshot::save(staging, &toolchain.sysroot),
    })
}
