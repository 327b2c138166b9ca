//! Reads the OEIS's two files: `A000045 ,0,1,1,2,` in `stripped`, and `A000045 Name` in `names`.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use rei_checker_support::lines::{End, LineReader};
use rei_checker_support::packed::unpacked;

const MAX_LINE_BYTES: usize = 1 << 20;
/// Several times the whole OEIS, and little enough for the index's 32-bit positions.
const MAX_FILE_BYTES: usize = 512 << 20;

/// Text by A-number.
pub(super) type Lines = BTreeMap<u32, String>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DownloadError {
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{}, line {}: {}", .0.display(), .1, .2)]
    Line(PathBuf, usize, Fault),
    #[error("{} lists no sequence", .0.display())]
    Empty(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("expected an A-number, such as `A000045`, and a space")]
    NoNumber,
    #[error("expected terms as in the OEIS's stripped.gz, such as `A000045 ,0,1,1,2,`")]
    NoTerms,
    #[error("the terms do not end with a comma, so the last may be cut short")]
    CutShort,
    #[error("expected a name as in the OEIS's names.gz, but these are terms")]
    NoName,
    #[error("A{0:06} was listed before, with other content")]
    Repeated(u32),
    #[error("a line may hold 1 MiB, and a file 512 MiB")]
    TooLong,
    #[error("lines must end with LF or CRLF, not with CR alone")]
    BareReturn,
}

/// Each sequence's terms, as `,0,1,1,2,`.
pub(super) fn read_terms(path: &Path) -> Result<Lines, DownloadError> {
    read(path, terms)
}

pub(super) fn read_names(path: &Path) -> Result<Lines, DownloadError> {
    read(path, |text| match terms(text) {
        Ok(terms) if terms != "," => Err(Fault::NoName),
        _ => Ok(text),
    })
}

/// Only one spelling of each integer passes, since runs are also compared as text.
fn terms(text: &str) -> Result<&str, Fault> {
    if text.bytes().all(|byte| byte == b',') {
        return Ok(",");
    }
    let is_integer = |term: &str| {
        let digits = term.strip_prefix('-').unwrap_or(term).as_bytes();
        term == "0" || matches!(digits, [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit)
    };
    let listed = text.strip_prefix(',').ok_or(Fault::NoTerms)?;
    let listed = listed.strip_suffix(',').ok_or(Fault::CutShort)?;
    listed
        .split(',')
        .all(is_integer)
        .then_some(text)
        .ok_or(Fault::NoTerms)
}

fn read(path: &Path, check: fn(&str) -> Result<&str, Fault>) -> Result<Lines, DownloadError> {
    let unreadable = |error| DownloadError::Unreadable(path.into(), error);
    let mut input = LineReader::new(open(path).map_err(unreadable)?, MAX_LINE_BYTES);
    let (mut lines, mut line, mut total) = (Lines::new(), Vec::new(), 0);
    for place in 1.. {
        line.clear();
        let end = input.read(&mut line).map_err(unreadable)?;
        total += line.len() + usize::from(end == End::Break);
        let added = match String::from_utf8_lossy(&line).trim() {
            _ if end == End::Input && line.is_empty() => break,
            _ if end == End::Limit || total > MAX_FILE_BYTES => Err(Fault::TooLong),
            line if line.contains('\r') => Err(Fault::BareReturn),
            line if line.is_empty() || line.starts_with('#') => Ok(()),
            line => split(line).and_then(|(number, text)| add(&mut lines, number, check(text)?)),
        };
        added.map_err(|fault| DownloadError::Line(path.into(), place, fault))?;
    }
    match lines.is_empty() {
        true => Err(DownloadError::Empty(path.into())),
        false => Ok(lines),
    }
}

fn split(line: &str) -> Result<(u32, &str), Fault> {
    let (label, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let number = label
        .strip_prefix('A')
        .and_then(|digits| digits.parse().ok());
    Ok((number.ok_or(Fault::NoNumber)?, text.trim_start()))
}

fn add(lines: &mut Lines, number: u32, text: &str) -> Result<(), Fault> {
    match lines.insert(number, text.into()) {
        Some(earlier) if earlier != text => Err(Fault::Repeated(number)),
        _ => Ok(()),
    }
}

fn open(path: &Path) -> io::Result<impl BufRead> {
    let bytes = unpacked(path)?;
    let mut decoding = DecodeReaderBytesBuilder::new();
    let decoding = decoding
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true);
    Ok(BufReader::new(decoding.build(bytes)))
}
