//! A ledger's lines, each with its length in the file.

use std::io::{self, BufReader, Read};

use rei_checker_support::lines::{End, LineReader};

/// More than the longest row that is ever written.
const MAX_LINE_BYTES: usize = 16 * 1024 * 1024;
const BUFFER_BYTES: usize = 128 * 1024;
const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Line<'a> {
    /// Without a byte-order mark or surrounding space. `None` for a line past the limit.
    pub(super) text: Option<&'a [u8]>,
    /// Its length in the file.
    pub(super) bytes: u64,
    /// False for a last line that has no newline yet.
    pub(super) ended: bool,
}

pub(super) struct Lines<R> {
    reader: LineReader<BufReader<R>>,
    buffer: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            reader: LineReader::new(
                BufReader::with_capacity(BUFFER_BYTES, source),
                MAX_LINE_BYTES,
            ),
            buffer: Vec::new(),
        }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        self.buffer.clear();
        let (skipped, end) = match self.reader.read(&mut self.buffer)? {
            End::Limit => self.reader.rest_of_line().skip()?,
            end => (0, end),
        };
        let ended = end == End::Break;
        let bytes = self.buffer.len() as u64 + skipped + u64::from(ended);
        // Joining files with `cat` leaves a byte-order mark at the start of any line.
        let text = self.buffer.strip_prefix(BOM).unwrap_or(&self.buffer);
        Ok((bytes > 0).then(|| Line {
            text: (bytes < MAX_LINE_BYTES as u64).then(|| text.trim_ascii()),
            bytes,
            ended,
        }))
    }
}
