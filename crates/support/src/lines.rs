//! The one line reader: bytes up to a line break, in bounded memory.

use std::io::{self, BufRead, Read};
use std::mem;

use tokio::io::{AsyncBufRead, AsyncBufReadExt};

/// Where a read stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Break,
    /// The input ended, perhaps within a line.
    Input,
    /// The line is longer than the limit. Its rest is unread, since it may have no end.
    Limit,
}

pub struct LineReader<R> {
    source: R,
    splitter: Splitter,
}

struct Splitter {
    limit: usize,
    breaks_at_return: bool,
    is_after_return: bool,
}

impl Splitter {
    /// Moves bytes of `chunk` to `line`, up to `limit` there. Says how many were used up.
    fn split(&mut self, chunk: &[u8], line: &mut Vec<u8>, limit: usize) -> (usize, Option<End>) {
        match chunk.first() {
            None => return (0, Some(End::Input)),
            Some(first) if mem::take(&mut self.is_after_return) && *first == b'\n' => {
                return (1, None);
            }
            Some(_) => {}
        }
        let room = limit.saturating_sub(line.len());
        let window = &chunk[..chunk.len().min(room + 1)];
        let line_break = match self.breaks_at_return {
            true => memchr::memchr2(b'\n', b'\r', window),
            false => memchr::memchr(b'\n', window),
        };
        let length = line_break.unwrap_or(window.len().min(room));
        line.extend_from_slice(&window[..length]);
        match line_break {
            Some(place) => {
                self.is_after_return = window[place] == b'\r';
                (length + 1, Some(End::Break))
            }
            None => (length, (window.len() > room).then_some(End::Limit)),
        }
    }
}

impl<R> LineReader<R> {
    /// Lines end in LF. `limit` is the most bytes that one may have before that.
    pub fn new(source: R, limit: usize) -> Self {
        let splitter = Splitter {
            limit,
            breaks_at_return: false,
            is_after_return: false,
        };
        Self { source, splitter }
    }

    /// Lines end in LF, CRLF or CR.
    #[must_use]
    pub(crate) fn with_any_ending(mut self) -> Self {
        self.splitter.breaks_at_return = true;
        self
    }

    pub fn source(&mut self) -> &mut R {
        &mut self.source
    }
}

impl<R: BufRead> LineReader<R> {
    /// Appends the next line, without its break.
    pub fn read(&mut self, line: &mut Vec<u8>) -> io::Result<End> {
        self.read_within(line, self.splitter.limit)
    }

    /// What follows [`End::Limit`], through the line's break and no further.
    pub fn rest_of_line(&mut self) -> RestOfLine<'_, R> {
        RestOfLine {
            reader: self,
            end: End::Limit,
        }
    }

    fn read_within(&mut self, line: &mut Vec<u8>, limit: usize) -> io::Result<End> {
        loop {
            let (used, end) = match self.source.fill_buf() {
                Ok(chunk) => self.splitter.split(chunk, line, limit),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            self.source.consume(used);
            if let Some(end) = end {
                return Ok(end);
            }
        }
    }
}

impl<R: AsyncBufRead + Unpin> LineReader<R> {
    /// As [`Self::read`]. If the future is dropped, another call goes on with the same `line`.
    pub async fn read_async(&mut self, line: &mut Vec<u8>) -> io::Result<End> {
        loop {
            let chunk = self.source.fill_buf().await?;
            let (used, end) = self.splitter.split(chunk, line, self.splitter.limit);
            self.source.consume(used);
            if let Some(end) = end {
                return Ok(end);
            }
        }
    }
}

pub struct RestOfLine<'a, R> {
    reader: &'a mut LineReader<R>,
    end: End,
}

impl<R: BufRead> RestOfLine<'_, R> {
    /// Says how many bytes were left before the line's end, and which end that is.
    pub fn skip(mut self) -> io::Result<(u64, End)> {
        Ok((io::copy(&mut self, &mut io::sink())?, self.end))
    }
}

impl<R: BufRead> Read for RestOfLine<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut piece = Vec::new();
        if self.end == End::Limit {
            self.end = self.reader.read_within(&mut piece, buffer.len())?;
        }
        buffer[..piece.len()].copy_from_slice(&piece);
        Ok(piece.len())
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn a_line_is_cut_only_past_the_limit_wherever_chunks_end() {
        for capacity in 1..20 {
            let source = BufReader::with_capacity(capacity, &b"abc\nabcde\n\na\rb"[..]);
            let mut reader = LineReader::new(source, 3);
            let expect = |reader: &mut LineReader<_>, text: &str, end| {
                let mut line = Vec::new();
                assert_eq!(reader.read(&mut line).unwrap(), end);
                assert_eq!(line, text.as_bytes());
            };
            expect(&mut reader, "abc", End::Break);
            expect(&mut reader, "abc", End::Limit);
            assert_eq!(reader.rest_of_line().skip().unwrap(), (2, End::Break));
            expect(&mut reader, "", End::Break);
            expect(&mut reader, "a\rb", End::Input);
            expect(&mut reader, "", End::Input);
        }
    }
}
