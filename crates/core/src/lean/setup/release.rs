//! The pinned Lean release, shared with the Nix flake.

use std::collections::HashMap;
use std::env::consts::{ARCH, OS};
use std::sync::LazyLock;

use serde::Deserialize;

pub(super) static PINNED: LazyLock<Release> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../lean-release.json"))
        .expect("the pin is compiled in, and tests read it")
});

#[derive(Debug, Deserialize)]
pub(super) struct Release {
    pub(super) version: String,
    /// By Nix's name for the system.
    archives: HashMap<String, Archive>,
}

/// An official `.tar.zst`.
#[derive(Debug, Deserialize)]
pub(super) struct Archive {
    pub(super) url: String,
    pub(super) sha256: String,
}

impl Release {
    /// `4.33` for 4.33.1. The harness compiles with any release of the series.
    pub(super) fn series(&self) -> &str {
        let split = self.version.rsplit_once('.');
        split.map_or(&self.version, |(series, _)| series)
    }

    /// The patch number of a version in this series. Release candidates and nightlies have none.
    pub(super) fn patch_of(&self, version: &str) -> Option<u32> {
        let patch = version.strip_prefix(self.series())?.strip_prefix('.')?;
        patch.parse().ok()
    }

    /// Whether `version` is an earlier release of this series, and so lacks fixes to the kernel.
    pub(super) fn supersedes(&self, version: &str) -> bool {
        (self.patch_of(version)).is_some_and(|patch| Some(patch) < self.patch_of(&self.version))
    }

    pub(super) fn elan_name(&self) -> String {
        format!("leanprover/lean4:v{}", self.version)
    }

    pub(super) fn archive_for_this_system(&self) -> Option<&Archive> {
        let os = if OS == "macos" { "darwin" } else { OS };
        self.archives.get(&format!("{ARCH}-{os}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lean::sources;

    #[test]
    fn only_releases_of_the_series_match() {
        assert_eq!(PINNED.patch_of("4.33.0"), Some(0));
        assert_eq!(PINNED.patch_of("4.33.12"), Some(12));
        for other in ["4.3.3", "4.330.1", "4.34.0", "4.33.0-rc1", "4.33", ""] {
            assert_eq!(PINNED.patch_of(other), None, "{other}");
        }
    }

    #[test]
    fn the_lake_package_and_every_archive_name_the_pinned_version() {
        let mut files = sources::FILES.iter();
        let (_, named) = files.find(|(name, _)| *name == "lean-toolchain").unwrap();
        assert_eq!(named.trim_ascii(), PINNED.elan_name().as_bytes());
        assert_eq!(PINNED.archives.len(), 4);
        for archive in PINNED.archives.values() {
            let name = format!("/v{0}/lean-{0}-", PINNED.version);
            assert!(archive.url.contains(&name), "{archive:?}");
            assert_eq!(hex::decode(&archive.sha256).unwrap().len(), 32);
        }
    }
}
