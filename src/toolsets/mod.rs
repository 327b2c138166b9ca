//! Optional sets of tools. The core imports none of them.

#[cfg(any(feature = "numeric", feature = "oracle"))]
mod budget;
pub(crate) mod education;
#[cfg(feature = "numeric")]
pub(crate) mod numeric;
#[cfg(feature = "oracle")]
pub(crate) mod oracle;
