//! Why a call gave no recorded answer.

use crate::Verification;

/// A failure of the checker itself. A claim that cannot be decided is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The claim was answered, but the ledger has no row for it.
    #[error("the answer was not recorded")]
    #[non_exhaustive]
    Unrecorded {
        /// The answer, as sound as a recorded one.
        verification: Verification,
        /// Why the row could not be written.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
}

/// An error followed by its chain of causes, on one line.
pub(crate) fn with_causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(|e| e.to_string()).collect::<Vec<_>>().join(": ")
}
