//! Why an expression has no value.

/// What stopped an evaluation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    /// More precision may cure this one.
    #[error("at the highest precision tried, {0}")]
    Imprecise(&'static str),
    #[error("no real value: {0}")]
    Undefined(&'static str),
    #[error("past a limit: {0}")]
    Limit(&'static str),
    #[error("the deadline passed")]
    Timeout,
}

impl Fault {
    pub(super) const OUT_OF_RANGE: Self = Self::Limit("a number is too large or too small");
    pub(super) const DIVISION_BY_ZERO: Self = Self::Undefined("division by zero");
}
