//! Counts a long stretch of a ledger on every core.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::panic::resume_unwind;
use std::thread;

use rei_checker_support::machine::cores;

use super::lines::Lines;
use super::query::Filter;
use super::stats::Tally;

/// Less than this is counted in about the time that a thread takes to start.
const LEAST_PIECE_BYTES: u64 = 256 * 1024;

/// Adds whole lines from the start of `unread`, nearly all of them if they are many, and returns
/// the offset of the first one left.
pub(super) fn count_bulk(
    file: &File,
    unread: Range<u64>,
    filter: &Filter,
    tally: &mut Tally,
) -> io::Result<u64> {
    // Which groups of gaps are kept depends on the order in which they come.
    if filter.gaps {
        return Ok(unread.start);
    }
    let pieces = split(file, unread.clone())?;
    thread::scope(|scope| {
        let start = |piece| thread::Builder::new().spawn_scoped(scope, || count(piece, filter));
        let readers = (pieces.iter().cloned()).map(|bytes| Piece { file, bytes });
        for counting in readers.map(start).collect::<io::Result<Vec<_>>>()? {
            tally.append(
                counting
                    .join()
                    .unwrap_or_else(|panic| resume_unwind(panic))?,
            );
        }
        Ok(pieces.last().map_or(unread.start, |piece| piece.end))
    })
}

/// Adjacent ranges of whole lines, at most one for each core.
fn split(file: &File, unread: Range<u64>) -> io::Result<Vec<Range<u64>>> {
    let bulk = (unread.end.saturating_sub(unread.start)).saturating_sub(LEAST_PIECE_BYTES);
    if bulk < LEAST_PIECE_BYTES {
        return Ok(Vec::new());
    }
    let count = (cores().get() as u64).min(bulk / LEAST_PIECE_BYTES);
    let (mut pieces, mut start) = (Vec::new(), unread.start);
    for _ in 0..count {
        let cut = start + bulk / count;
        let bytes = cut..unread.end;
        match Lines::new(Piece { file, bytes }).next()? {
            Some(rest_of_line) if rest_of_line.ended => {
                pieces.push(start..cut + rest_of_line.bytes);
                start = cut + rest_of_line.bytes;
            }
            _ => break,
        }
    }
    Ok(pieces)
}

fn count(piece: Piece, filter: &Filter) -> io::Result<Tally> {
    let (mut lines, mut tally) = (Lines::new(piece), Tally::default());
    while let Some(line) = lines.next()? {
        tally.add(line.text, filter);
    }
    Ok(tally)
}

/// Reads by position, so that threads can share the file.
struct Piece<'a> {
    file: &'a File,
    bytes: Range<u64>,
}

impl Read for Piece<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.bytes.end.saturating_sub(self.bytes.start);
        let wanted = usize::try_from(left).map_or(buffer.len(), |left| left.min(buffer.len()));
        let read = self.file.read_at(&mut buffer[..wanted], self.bytes.start)?;
        self.bytes.start += read as u64;
        Ok(read)
    }
}
