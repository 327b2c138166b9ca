//! The Lean side: finding and building the harness, and running it.

mod files;
pub(crate) mod harness;
pub(crate) mod identity;
mod sources;
mod store;
mod toolchain;
