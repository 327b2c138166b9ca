//! `setup --library`: a harness built by the Lean that built the library.
//!
//! It stands beside the usual harness, which it never replaces.

use super::{Installed, Request, Session, SetupError, Step, build_and_install, find};
use crate::lean::harness::{self, Origin};
use crate::lean::library::Library;
use crate::lean::store::Store;
use crate::lean::toolchain::Toolchain;

/// Installs no Lean: a project that is built has had its own.
pub(super) fn run(
    library: &Library,
    request: &Request,
    report: &dyn Fn(Step),
) -> Result<Installed, SetupError> {
    let version = library.built()?.lean_version;
    let named = request.lean.as_deref().map(Toolchain::at).transpose()?;
    if let Some(lean) = named.as_ref().filter(|lean| lean.version != version) {
        return Err(SetupError::NotLibraryLean {
            folder: lean.sysroot.clone(),
            found: lean.version.clone(),
            wanted: version,
        });
    }
    let in_place = harness::installed_for(&version).ok().filter(|harness| {
        let is_named = (named.as_ref()).is_none_or(|lean| lean.sysroot == harness.sysroot);
        harness.lean_version == version && is_named && !request.force
    });
    if let Some(harness) = in_place {
        return Ok(Installed::new(harness, false));
    }

    let session = Session::begin(Store::of_user()?, report)?;
    let last = session.store.last_toolchain();
    let remembered = (last.as_ref()).and_then(|last| Toolchain::at(&last.sysroot).ok());
    let mut known = remembered.into_iter().chain(find::all(&session.store));
    let toolchain = named
        .or_else(|| known.find(|lean| lean.version == version))
        .ok_or_else(|| SetupError::NoLibraryLean(version.clone()))?;
    let toolchain = session.hashed(&toolchain, last)?;

    let link = session.store.harness_for(&version);
    build_and_install(&session, &toolchain, request.force, &link).map_err(|error| match error {
        SetupError::Program { .. } => SetupError::NotPortable(version),
        other => other,
    })?;
    Ok(Installed::new(super::open(&link, Origin::Setup)?, true))
}
