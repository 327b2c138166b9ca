//! Optional sets of tools. The core imports none of them.

#[cfg(any(feature = "numeric", feature = "search"))]
pub(crate) mod data;
pub(crate) mod education;
#[cfg(feature = "funsearch")]
pub(crate) mod funsearch;
#[cfg(feature = "numeric")]
pub(crate) mod numeric;
#[cfg(feature = "oracle")]
pub(crate) mod oracle;
#[cfg(feature = "search")]
pub(crate) mod search;
