//! Optional sets of tools. The core imports none of them.

pub(crate) mod education;
#[cfg(feature = "numeric")]
pub(crate) mod numeric;
#[cfg(feature = "search")]
pub(crate) mod search;
