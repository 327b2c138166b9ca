//! `checker_version`: the string that says which checker gave a verdict.

/// The program's package, and the version that all its crates share.
pub const PROGRAM: &str = concat!("rei-checker-mcp/", env!("CARGO_PKG_VERSION"));

/// One hashed thing that a verdict depends on. The label keeps the kinds of hash apart.
#[derive(Debug, Clone, Copy)]
pub(super) enum Part<'a> {
    /// The content of the Lean toolchain.
    Toolchain(&'a str),
    /// Only the sizes and times of a toolchain that `setup` has not read.
    Unhashed(&'a str),
    /// The sources of the bundled harness.
    Harness(&'a str),
    /// The bytes of a harness that the environment names.
    Override(&'a str),
}

/// The identity of a checker that can decide claims.
pub(super) fn checker_version(lean_version: &str, parts: &[Part]) -> String {
    let mut version = format!("{PROGRAM}+lean-{lean_version}");
    for part in parts {
        let (label, hash) = match *part {
            Part::Toolchain(hash) => ("toolchain", hash),
            Part::Unhashed(hash) => ("unhashed", hash),
            Part::Harness(hash) => ("harness", hash),
            Part::Override(hash) => ("override", hash),
        };
        version += &format!(".{label}-{}", short(hash));
    }
    version
}

/// The identity of a checker once a library takes its prelude's place.
pub(super) fn with_library(version: &str, hash: &str, imports: &[String]) -> String {
    format!(
        "{version}.library-{}.imports-{}",
        short(hash),
        imports.join(",")
    )
}

/// The part of an identity that names its library and imports, if it has one.
pub fn library_in(version: &str) -> Option<&str> {
    version.find(".library-").map(|dot| &version[dot + 1..])
}

/// The identity to report when there is no harness.
pub(crate) fn without_harness() -> String {
    format!("{PROGRAM}+no-harness")
}

/// The first 64 bits of a hash.
pub(super) fn short(hash: &str) -> &str {
    hash.get(..16).unwrap_or(hash)
}
