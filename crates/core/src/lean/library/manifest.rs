//! Where lake puts a project's compiled modules, going by `lake-manifest.json`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rei_checker_support::files::{At, FileError, if_found};
use serde::Deserialize;

pub(super) const FILE: &str = "lake-manifest.json";
/// Lake's default. A lakefile can choose another, but only running it would tell.
const MODULES: &str = ".lake/build/lib/lean";

/// The folders that exist. A package that nothing imports is never built.
pub(super) struct Layout {
    pub(super) own: Option<PathBuf>,
    pub(super) packages: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    packages_dir: Option<PathBuf>,
    #[serde(default)]
    packages: Vec<Package>,
}

/// The list is flat: it has the packages' own packages too, with paths from the project's root.
#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "snake_case",
    rename_all_fields = "camelCase"
)]
enum Package {
    Path {
        dir: PathBuf,
    },
    Git {
        name: String,
        sub_dir: Option<PathBuf>,
    },
}

/// `None` without a manifest, which the first `lake build` writes.
pub(super) fn layout(root: &Path) -> Result<Option<Layout>, FileError> {
    let file = root.join(FILE);
    let Some(bytes) = if_found(fs::read(&file)).at(&file)? else {
        return Ok(None);
    };
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let manifest: Manifest = (serde_json::from_str(&text).map_err(io::Error::from)).at(&file)?;

    let clones = manifest.packages_dir.unwrap_or(".lake/packages".into());
    let folders = manifest.packages.into_iter().map(|package| match package {
        Package::Path { dir } => dir,
        Package::Git { name, sub_dir } => {
            let clone = clones.join(name.replace(['«', '»'], ""));
            clone.join(sub_dir.unwrap_or_default())
        }
    });
    let modules = |package: PathBuf| root.join(package).join(MODULES).canonicalize().ok();
    Ok(Some(Layout {
        own: modules(PathBuf::new()),
        packages: folders.filter_map(modules).collect(),
    }))
}
