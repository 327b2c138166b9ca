//! What can go wrong with a ledger.

use std::io;
use std::path::PathBuf;

use super::Skipped;

/// A ledger could not be found, written or read, or a query makes no sense.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LedgerError {
    /// No absolute path could be worked out.
    #[error("cannot choose a ledger file; give an absolute path in --ledger or REI_CHECKER_LEDGER")]
    Locate(#[source] io::Error),
    /// A row was not written.
    #[error("cannot write the ledger {}", path.display())]
    Write {
        /// The ledger's file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The file exists but could not be read.
    #[error("cannot read the ledger {}", path.display())]
    Read {
        /// The ledger's file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The file has lines, but none of them is a row.
    #[error("cannot read the ledger {}: no line of it can be counted; {skipped}", path.display())]
    #[non_exhaustive]
    NoRows {
        /// The ledger's file.
        path: PathBuf,
        /// Its lines, and the first one's fault.
        skipped: Skipped,
    },
    /// A bound of a query is not a time.
    #[error(
        "{bound}: {text:?} is neither a date (2026-08-22) nor an RFC 3339 time with its offset \
         (2026-08-22T10:15:30Z)"
    )]
    #[non_exhaustive]
    Time {
        /// `since` or `until`.
        bound: &'static str,
        /// What was given.
        text: String,
    },
    /// A query ends before it starts.
    #[error("since is later than until, so no row could match")]
    ReversedWindow,
}
