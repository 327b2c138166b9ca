//! Optional sets of tools. The core imports none of them.

pub(crate) mod education;
#[cfg(feature = "funsearch")]
pub(crate) mod funsearch;
#[cfg(feature = "numeric")]
pub(crate) mod numeric;
