//! Splits a ledger into lines, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

/// More than the longest row that is ever written.
const MAX_LINE_BYTES: u64 = 16 * 1024 * 1024;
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
    reader: BufReader<R>,
    buffer: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, source),
            buffer: Vec::new(),
        }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let mut bytes = 0;
        let ended = loop {
            self.buffer.clear();
            let mut piece = (&mut self.reader).take(MAX_LINE_BYTES);
            let read = piece.read_until(b'\n', &mut self.buffer)? as u64;
            bytes += read;
            let ended = self.buffer.ends_with(b"\n");
            if ended || read < MAX_LINE_BYTES {
                break ended;
            }
        };
        // Joining files with `cat` leaves a byte-order mark at the start of any line.
        let text = self.buffer.strip_prefix(BOM).unwrap_or(&self.buffer);
        Ok((bytes > 0).then(|| Line {
            text: (bytes < MAX_LINE_BYTES).then(|| text.trim_ascii()),
            bytes,
            ended,
        }))
    }
}
