//! Reading gzip, and the limit on what any packed file may grow to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

pub(crate) const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// Any file may unpack to this much.
const FREE_BYTES: u64 = 32 << 20;
/// Text shrinks to a tenth or so, and a bomb to a thousandth.
const MAX_GROWTH: u64 = 200;

#[derive(Debug, thiserror::Error)]
enum Unpacking {
    #[error("its gzip data is damaged or cut short")]
    Gzip(#[source] io::Error),
    #[error(
        "it unpacks to over {} MiB and over {MAX_GROWTH} times its size; \
         if that is as meant, give it unpacked, as plain text",
        FREE_BYTES >> 20
    )]
    Bomb,
}

impl From<Unpacking> for io::Error {
    fn from(cause: Unpacking) -> Self {
        Self::new(io::ErrorKind::InvalidData, cause)
    }
}

pub(crate) fn check_growth(packed: u64, unpacked: u64) -> io::Result<()> {
    match unpacked > FREE_BYTES.max(packed.saturating_mul(MAX_GROWTH)) {
        true => Err(Unpacking::Bomb.into()),
        false => Ok(()),
    }
}

/// A file's bytes, gzipped or not, whatever its name: some browsers unpack a download.
pub fn unpacked(path: &Path) -> io::Result<Box<dyn Read>> {
    read(File::open(path)?)
}

/// Growth is measured on the way, so a bomb is known by its start, however long it is.
pub(crate) fn read<'a>(mut bytes: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    // A pipe may give one byte at a time.
    let mut start = Vec::new();
    (bytes.by_ref().take(GZIP_MARK.len() as u64)).read_to_end(&mut start)?;
    let is_gzip = start == GZIP_MARK;
    let bytes = BufReader::new(io::Cursor::new(start).chain(bytes));
    if !is_gzip {
        return Ok(Box::new(bytes));
    }
    let decoder = MultiGzDecoder::new(bytes.take(u64::MAX));
    Ok(Box::new(Gzip { decoder, given: 0 }))
}

struct Gzip<R> {
    /// `Take` counts the packed bytes.
    decoder: MultiGzDecoder<Take<R>>,
    given: u64,
}

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).map_err(Unpacking::Gzip)?;
        self.given += length as u64;
        check_growth(u64::MAX - self.decoder.get_ref().limit(), self.given)?;
        Ok(length)
    }
}
