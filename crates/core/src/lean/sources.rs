//! The harness sources that this binary was compiled with.

/// Each file of the Lake package: its relative path and its content.
pub(super) const FILES: &[(&str, &[u8])] =
    include!(concat!(env!("OUT_DIR"), "/harness_sources.rs"));

/// The SHA-256 of the listing of [`FILES`].
pub(super) const HASH: &str = env!("HARNESS_SOURCE_HASH");
