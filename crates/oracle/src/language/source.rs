//! The lines of a measure's or a macro's text, after any line that asks for a version.

use std::fmt;

use super::{Cursor, Place, SyntaxError, lines};

const MAX_TEXT_BYTES: usize = 64 << 10;

pub(crate) const SYNTAX: Version = Version(1, 1);

/// Major and minor.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Version(pub(crate) u32, pub(crate) u32);

impl Version {
    pub(crate) fn satisfies(self, wanted: &str) -> bool {
        let numbers = wanted.split_once('.');
        numbers.is_some_and(|(major, minor)| {
            major.parse() == Ok(self.0) && minor.parse().is_ok_and(|minor: u32| minor <= self.1)
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

pub(super) fn check_length(text: &str) -> Result<(), SyntaxError> {
    let complaint = format!("the text is longer than {MAX_TEXT_BYTES} bytes");
    match text.len() > MAX_TEXT_BYTES {
        true => Err(Place::default().error(complaint)),
        false => Ok(()),
    }
}

pub(super) fn header_and_body(
    text: &str,
) -> Result<(Cursor<'_>, impl Iterator<Item = Cursor<'_>>), SyntaxError> {
    let mut lines = lines(text);
    let mut header = lines.next();
    if let Some(mut line) = header
        && line.word("a header").is_ok_and(|word| word == "sintaxis")
    {
        let start = line;
        if !SYNTAX.satisfies(line.word("a version")?) {
            return Err(start.expected(format_args!("a syntax that {SYNTAX} includes")));
        }
        line.end()?;
        header = lines.next();
    }
    let header = header.ok_or_else(|| Place::default().error("the text is empty"))?;
    Ok((header, lines))
}
