//! `setup`: from the embedded sources to a harness that has decided a claim.

mod compile;
mod error;
mod fetch;
mod find;
mod library;
mod mathlib;
mod publish;
mod release;
mod session;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

use rei_checker_support::files::{At, remove_folder};
use rei_checker_support::hash::hash_bytes;
use rei_checker_support::json::{read_json, write_json};
use serde::Serialize;

use super::harness::{self, Harness, Origin};
use super::identity::short;
use super::library::Library;
use super::snapshot::Snapshot;
use super::sources;
use super::store::{self, Store};
use super::toolchain::{HashedToolchain, Toolchain};
use crate::Verdict;
pub(crate) use error::SetupError;
pub(crate) use find::program as find_program;
use release::PINNED;
use session::Session;

/// What the user asked of `setup`.
#[derive(Debug, Default)]
pub struct Request {
    /// The Lean installation to use, in place of the search.
    pub lean: Option<PathBuf>,
    /// Whether to forget the last toolchain and the build cache.
    pub force: bool,
    /// The project whose version of Lean to build with.
    pub library: Option<Library>,
}

/// Progress, for a person to read.
#[derive(Debug)]
pub enum Step<'a> {
    Waiting,
    Installing(&'a Path),
    InstallerFailed(&'a SetupError),
    UsingLean { version: &'a str, sysroot: &'a Path },
    Hashing,
    Building(&'a Path),
    Compiled { done: u64, total: u64 },
    LakeSaid(&'a str),
    Decided(&'a str, Verdict),
    FetchingMathlib(&'a str),
}

/// The harness that is now installed.
#[derive(Debug, Serialize)]
pub struct Installed {
    /// False if all was in place already.
    changed: bool,
    checker_version: String,
    lean_version: String,
    lean_sysroot: PathBuf,
    harness: PathBuf,
    /// Lake's package folder, kept to shorten the next build.
    #[serde(skip_serializing_if = "Option::is_none")]
    build_cache: Option<PathBuf>,
    /// The Mathlib that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub library: Option<PathBuf>,
}

/// The same as [`run`], and then fetches the Mathlib that goes with the harness's Lean.
pub fn with_mathlib(request: &Request, report: &dyn Fn(Step)) -> Result<Installed, SetupError> {
    let installed = run(request, report)?;
    let (folder, fetched) = mathlib::fetch(&installed, report)?;
    Ok(Installed {
        changed: installed.changed || fetched,
        library: Some(folder),
        ..installed
    })
}

/// Makes sure that this user has a working harness for this program.
pub fn run(request: &Request, report: &dyn Fn(Step)) -> Result<Installed, SetupError> {
    if let Some(library) = &request.library {
        return library::run(library, request, report);
    }
    if let Some(folder) = store::beside_program().filter(|folder| folder.exists()) {
        return match request.force || request.lean.is_some() {
            true => Err(SetupError::Packaged(folder)),
            false => Ok(Installed::new(open(&folder, Origin::Packaged)?, false)),
        };
    }
    let store = Store::of_user()?;
    let named = request.lean.as_deref().map(find::matching).transpose()?;
    let in_place = |store: &Store| {
        let harness = intact(&store.current_harness())?;
        let is_wanted = (named.as_ref()).is_none_or(|lean| lean.sysroot == harness.sysroot);
        (is_wanted && !request.force).then(|| Installed::in_store(store, harness, false))
    };

    if let Some(installed) = in_place(&store) {
        return Ok(installed);
    }
    let session = Session::begin(store, report)?;
    // The run that held the lock may have done the work.
    if let Some(installed) = in_place(&session.store) {
        return Ok(installed);
    }
    let toolchain = choose_toolchain(&session, named, request.force)?;
    let link = session.store.current_harness();
    build_and_install(&session, &toolchain, request.force, &link)?;
    // Only a toolchain that has worked is remembered.
    write_json(&session.store.toolchain_file(), &toolchain)?;
    let harness = open(&link, Origin::Setup)?;
    Ok(Installed::in_store(&session.store, harness, true))
}

/// For packagers: installs beside this program a harness that lake has built from the same sources.
/// `built` holds lake's `bin` and `lib`, and the sources in `src`.
pub fn install_prebuilt(
    built: &Path,
    lean: &Path,
    report: &dyn Fn(Step),
) -> Result<Installed, SetupError> {
    for (name, content) in sources::FILES {
        let file = built.join("src").join(name);
        if fs::read(&file).at(&file)? != *content {
            return Err(SetupError::OtherSources(file));
        }
    }
    let folder = store::beside_program().ok_or(SetupError::NoProgramFolder)?;
    let toolchain = find::matching(lean)?;
    report(Step::Hashing);
    publish::install(built, &toolchain.hash()?, &folder, report)?;
    Ok(Installed::new(open(&folder, Origin::Packaged)?, true))
}

/// The Lean that was named, else the last one used, else one that is installed, else a new one.
/// One with known soundness bugs comes last, unless it may have been named in an earlier run.
fn choose_toolchain(
    session: &Session,
    named: Option<Toolchain>,
    force: bool,
) -> Result<HashedToolchain, SetupError> {
    fetch::discard_unfinished(session)?;
    let last = session.store.last_toolchain().filter(|_| !force);
    let is_older = |lean: &Toolchain| PINNED.supersedes(&lean.version);
    let ours = session.store.toolchains().canonicalize().ok();
    let was_fallback =
        |lean: &Toolchain| is_older(lean) && lean.sysroot.parent() == ours.as_deref();
    let remembered = (last.as_ref()).and_then(|last| find::matching(&last.sysroot).ok());
    let toolchain = match named.or(remembered.filter(|lean| !was_fallback(lean))) {
        Some(chosen) => chosen,
        None => match find::installed(&session.store) {
            Some(installed) if !is_older(&installed) => installed,
            older => fetch::install(session, older)?,
        },
    };
    session.hashed(&toolchain, last)
}

/// What to tell the user of a Lean that is not the pinned one.
pub fn caution(lean_version: &str) -> Option<String> {
    let pinned = &PINNED.version;
    if PINNED.supersedes(lean_version) {
        return Some(format!(
            "Lean {lean_version} lacks the kernel soundness fixes of {pinned} (lean4 #14806, \
             #14807, #14838), so what could reach those bugs is refused; run \
             `rei-checker setup --force` where elan or curl can download {pinned}, or use the \
             Nix flake"
        ));
    }
    (lean_version != pinned).then(|| format!("Lean {lean_version} is not the pinned {pinned}"))
}

pub(crate) fn pinned_version() -> &'static str {
    &PINNED.version
}

fn build_and_install(
    session: &Session,
    toolchain: &HashedToolchain,
    force: bool,
    link: &Path,
) -> Result<(), SetupError> {
    let key = toolchain_key(toolchain);
    let folder = link.with_file_name(format!("{}-{key}", short(sources::HASH)));
    let package = build_cache(&session.store, &key);
    if force {
        remove_folder(&package)?;
    }
    if force || intact(&folder).is_none() {
        (session.report)(Step::Building(&package));
        let built = compile::build(session, &package, &toolchain.sysroot)?;
        publish::install(&built, toolchain, &folder, session.report)?;
    }
    Ok(publish::link(link, &folder)?)
}

/// The executable names its toolchain's folder, so the place is part of the key.
fn toolchain_key(toolchain: &HashedToolchain) -> String {
    let HashedToolchain { hash, sysroot, .. } = toolchain;
    short(&hash_bytes(format!("{hash}{}", sysroot.display()))).into()
}

fn build_cache(store: &Store, toolchain_key: &str) -> PathBuf {
    store.root.join("build").join(toolchain_key)
}

/// The harness in this folder, unless any part of it needs to be made again.
fn intact(folder: &Path) -> Option<Harness> {
    let harness = harness::open(folder, Origin::Setup).ok();
    harness.filter(|harness| harness.snapshot != Snapshot::Damaged)
}

fn open(folder: &Path, origin: Origin) -> Result<Harness, SetupError> {
    harness::open(folder, origin).map_err(|cause| SetupError::Unusable {
        folder: folder.into(),
        cause,
    })
}

impl Installed {
    fn new(harness: Harness, changed: bool) -> Self {
        Self {
            changed,
            checker_version: harness.checker_version,
            lean_version: harness.lean_version,
            lean_sysroot: harness.sysroot,
            harness: harness.binary,
            build_cache: None,
            library: None,
        }
    }

    fn in_store(store: &Store, harness: Harness, changed: bool) -> Self {
        let record = read_json(&store.current_harness().join(store::RECORD));
        let key = record.map(|store::Record { toolchain, .. }| toolchain_key(&toolchain));
        let cache = key.ok().map(|key| build_cache(store, &key));
        Self {
            build_cache: cache.filter(|folder| folder.exists()),
            ..Self::new(harness, changed)
        }
    }
}
