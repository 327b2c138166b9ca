//! Remembers how far each recent query has read, so that asking again reads only new rows.

use std::collections::VecDeque;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::Path;

use rei_checker_support::lock::{Lock, same_file};

use super::lines::Lines;
use super::pieces::count_bulk;
use super::query::Filter;
use super::stats::Tally;

const MAX_CURSORS: usize = 8;
/// How much of each end of the counted bytes is compared before the counts are reused.
const EDGE_BYTES: u64 = 4096;

/// Most recently used first.
#[derive(Debug, Default)]
pub(super) struct Cursors(VecDeque<Cursor>);

#[derive(Debug)]
struct Cursor {
    filter: Filter,
    progress: Progress,
    /// Kept open so that a replacement cannot be given the same inode number.
    _file: File,
    metadata: Metadata,
    edges: Vec<u8>,
}

/// The counts for the whole lines before `offset`.
#[derive(Debug, Default)]
struct Progress {
    offset: u64,
    tally: Tally,
}

impl Cursors {
    pub(super) fn tally(&mut self, path: &Path, filter: &Filter) -> io::Result<Tally> {
        let mut file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.0.clear();
                return Ok(Tally::default());
            }
            opened => opened?,
        };
        if !file.metadata()?.is_file() {
            return Progress::default().advance(file, filter);
        }
        let metadata = settled_metadata(&file)?;
        self.0.retain(|cursor| cursor.holds_for(&file, &metadata));
        let mut progress = self.take(filter).unwrap_or_default();
        let unread = progress.offset..metadata.len();
        progress.offset = count_bulk(&file, unread, filter, &mut progress.tally)?;

        file.seek(SeekFrom::Start(progress.offset))?;
        let unread = (&file).take(metadata.len().saturating_sub(progress.offset));
        let tally = progress.advance(unread, filter)?;

        // This fails if the file was truncated meanwhile, and then there is nothing to resume.
        if let Ok(edges) = edges(&file, progress.offset) {
            self.0.truncate(MAX_CURSORS - 1);
            self.0.push_front(Cursor {
                filter: filter.clone(),
                progress,
                _file: file,
                metadata,
                edges,
            });
        }
        Ok(tally)
    }

    fn take(&mut self, filter: &Filter) -> Option<Progress> {
        let index = self.0.iter().position(|cursor| cursor.filter == *filter)?;
        self.0.remove(index).map(|cursor| cursor.progress)
    }
}

impl Cursor {
    /// Whether `file` is the one that was counted, changed by nothing but appends.
    fn holds_for(&self, file: &File, now: &Metadata) -> bool {
        let before = &self.metadata;
        let untouched = now.len() == before.len() && now.modified().ok() == before.modified().ok();
        same_file(before, now)
            && (untouched || now.len() > before.len())
            && edges(file, self.progress.offset).is_ok_and(|edges| edges == self.edges)
    }
}

impl Progress {
    /// Reads `source` to its end. A last line with no newline is in the result but will be read
    /// again next time, since it may yet grow.
    fn advance(&mut self, source: impl Read, filter: &Filter) -> io::Result<Tally> {
        let mut lines = Lines::new(source);
        while let Some(line) = lines.next()? {
            if !line.ended {
                let mut tally = self.tally.clone();
                tally.add(line.text, filter);
                return Ok(tally);
            }
            self.tally.add(line.text, filter);
            self.offset += line.bytes;
        }
        Ok(self.tally.clone())
    }
}

/// The length at a moment when no row is half written. Writers are not held up by the reading.
pub(super) fn settled_metadata(file: &File) -> io::Result<Metadata> {
    // Without the lock the worst case is one row reported as skipped, so go on regardless.
    let _lock = Lock::shared(file);
    file.metadata()
}

/// The first and last bytes of the file up to `end`.
pub(super) fn edges(file: &File, end: u64) -> io::Result<Vec<u8>> {
    let length = end.min(EDGE_BYTES);
    let mut edges = vec![0; usize::try_from(2 * length).map_err(io::Error::other)?];
    let middle = edges.len() / 2;
    file.read_exact_at(&mut edges[..middle], 0)?;
    file.read_exact_at(&mut edges[middle..], end - length)?;
    Ok(edges)
}
