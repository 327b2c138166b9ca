//! The ledger: an append-only JSON Lines file with one row for each call.

mod bookmark;
mod cursor;
mod entry;
mod error;
mod gaps;
mod lines;
mod location;
mod ownership;
mod page;
mod pieces;
mod query;
mod row;
mod selection;
mod stats;
mod syncer;
mod timing;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

pub use entry::Entry;
pub use error::LedgerError;
pub use gaps::Gap;
pub(crate) use location::outside;
pub use location::{named, per_user};
pub use page::{DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS, Page, PageRequest};
pub use query::{StatsQuery, Tool};
pub(crate) use row::Row;
pub use selection::Selection;
pub use stats::{Skipped, Stats};
pub use timing::Timing;

use cursor::Cursors;
use writer::Writer;

/// A ledger file, which any number of threads and processes may share.
///
/// Clones are cheap and refer to the same ledger. Dropping the last one syncs its rows to disk.
///
/// ```
/// # use rei_checker_core as rei_checker_mcp;
/// use rei_checker_mcp::{Ledger, StatsQuery};
///
/// let folder = tempfile::tempdir()?;
/// let ledger = Ledger::locate(Some(folder.path().join("ledger.jsonl")))?;
/// let stats = ledger.stats(&StatsQuery::new().since("2026-08-01")?)?;
/// assert_eq!(stats.total, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Ledger(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    writer: Mutex<Writer>,
    cursors: Mutex<Cursors>,
}

impl Ledger {
    /// Chooses the file: `explicit`, else `REI_CHECKER_LEDGER`, else `./ledger.jsonl`, else, where
    /// the working directory cannot be written, `ledger.jsonl` in the per-user data folder.
    ///
    /// The first row creates the folder, and a file that only this user can read. A file that was
    /// not named takes rows only if it is this user's ledger.
    pub fn locate(explicit: Option<PathBuf>) -> Result<Self, LedgerError> {
        Self::locate_outside(explicit, None)
    }

    /// A working directory within `read_only` counts as one that cannot be written.
    pub(crate) fn locate_outside(
        explicit: Option<PathBuf>,
        read_only: Option<&Path>,
    ) -> Result<Self, LedgerError> {
        let (path, is_named) = match location::named(explicit)? {
            Some(path) => (path, true),
            None => (location::default(read_only)?, false),
        };
        Ok(Self(Arc::new(Shared {
            path,
            writer: Mutex::new(Writer::new(is_named)),
            cursors: Mutex::default(),
        })))
    }

    /// The file's absolute path.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Appends the row for one call. Blocks while another process holds the file's lock.
    pub(crate) fn append(&self, row: &Row) -> Result<(), LedgerError> {
        let started = Instant::now();
        row.encode()
            .and_then(|line| guard(&self.0.writer).append(self.path(), line, started))
            .map_err(|source| LedgerError::Write {
                path: self.path().to_owned(),
                source,
            })
    }

    /// Waits until every row appended so far is on disk.
    #[doc(hidden)]
    pub fn sync(&self) {
        guard(&self.0.writer).sync();
    }

    /// Counts the rows that `query` selects. A file that does not exist has none, and one that has
    /// only other lines is an error.
    ///
    /// Memory does not grow with the file, and repeating a query reads only the rows added since.
    pub fn stats(&self, query: &StatsQuery) -> Result<Stats, LedgerError> {
        query.check_order()?;
        let tally = guard(&self.0.cursors)
            .tally(self.path(), &query.filter)
            .map_err(|source| LedgerError::Read {
                path: self.path().to_owned(),
                source,
            })?;
        if let Some(skipped) = tally.only_skipped() {
            let path = self.path().to_owned();
            return Err(LedgerError::NoRows { path, skipped });
        }
        Ok(tally.into_stats(query))
    }
}

/// Both guarded values are checked against the file on each use, so poisoning can be ignored.
fn guard<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
