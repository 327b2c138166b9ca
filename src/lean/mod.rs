//! The Lean side: finding and building the harness, and running it.

pub(crate) mod harness;
pub(crate) mod identity;
pub(crate) mod installation;
pub(crate) mod library;
#[cfg(feature = "search")]
pub(crate) mod lookups;
pub(crate) mod pool;
pub(crate) mod protocol;
pub(crate) mod questions;
pub(crate) mod setup;
pub(crate) mod snapshot;
mod sources;
pub(crate) mod store;
mod toolchain;
pub(crate) mod worker;
