//! Optional sets of tools. The core imports none of them.

#[cfg(feature = "numeric")]
pub(crate) mod numeric;
