//! Reads one line, whatever its spacing, and knows where it is.

use std::fmt::{self, Display};

use crate::data::Value;

/// Counted from 1, in characters. A JSON file's clauses have no place of their own.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Place(Option<(usize, usize)>);

#[derive(Debug, thiserror::Error)]
#[error("{place}{complaint}")]
pub(crate) struct SyntaxError {
    place: Place,
    complaint: String,
}

impl Place {
    pub(crate) fn error(self, complaint: impl Display) -> SyntaxError {
        SyntaxError {
            place: self,
            complaint: complaint.to_string(),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((line, column)) => write!(f, "line {line}, column {column}: "),
            None => Ok(()),
        }
    }
}

impl From<serde_json::Error> for SyntaxError {
    fn from(error: serde_json::Error) -> Self {
        Place::default().error(error)
    }
}

/// The lines that are neither blank nor comments.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Cursor<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let cursors = (1..).zip(lines).map(|(number, line)| Cursor {
        number,
        line,
        rest: line.trim_start_matches(is_space),
    });
    cursors.filter(|cursor| !cursor.is_at_end())
}

/// Where the text first calls a function, outside its strings and comments.
pub(crate) fn place_of_call(text: &str, function: &str) -> Place {
    for mut line in lines(text) {
        while !line.is_at_end() {
            let start = line;
            match line.name("a name") {
                Ok(name) if name == function && line.eat("(") => return start.place(),
                Ok(_) => {}
                Err(_) if line.rest.starts_with('"') && line.json("a text").is_ok() => {}
                Err(_) => _ = line.advance(line.rest.ceil_char_boundary(1)),
            }
        }
    }
    Place::default()
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor<'a> {
    number: usize,
    line: &'a str,
    /// Never starts with a space.
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub(crate) fn place(&self) -> Place {
        let read = &self.line[..self.line.len() - self.rest.len()];
        Place(Some((self.number, read.chars().count() + 1)))
    }

    pub(crate) fn indentation(&self) -> usize {
        let spaces = self.line.chars().take_while(|c| is_space(*c));
        spaces.map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    pub(crate) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(crate) fn expected(&self, wanted: impl Display) -> SyntaxError {
        let found = match self.is_at_end() {
            true => "the line ends".into(),
            false => format!("found `{:.30}`", self.rest.trim_end()),
        };
        (self.place()).error(format_args!("expected {wanted}, but {found}"))
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub(crate) fn end(&self) -> Result<(), SyntaxError> {
        match self.is_at_end() {
            true => Ok(()),
            false => Err(self.expected("the end of the line")),
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (read, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start_matches(is_space);
        read
    }

    fn run(&self, belongs: impl Fn(char) -> bool) -> usize {
        self.rest.len() - self.rest.trim_start_matches(belongs).len()
    }

    /// Passes a symbol, or a whole word, if it comes next.
    pub(crate) fn eat(&mut self, token: &str) -> bool {
        let is_cut = |after: &str| token.ends_with(is_in_name) && after.starts_with(is_in_name);
        let found = (self.rest.strip_prefix(token)).is_some_and(|after| !is_cut(after));
        if found {
            self.advance(token.len());
        }
        found
    }

    pub(crate) fn expect(&mut self, token: &str) -> Result<(), SyntaxError> {
        match self.eat(token) {
            true => Ok(()),
            false => Err(self.expected(format_args!("`{token}`"))),
        }
    }

    /// A name as expressions have them: ASCII letters, digits and `_`.
    pub(crate) fn name(&mut self, what: &str) -> Result<&'a str, SyntaxError> {
        let length = self.run(is_in_name);
        let is_cut = self.rest[length..].starts_with(char::is_alphabetic);
        match length {
            1.. if !is_cut && !self.rest.starts_with(|c: char| c.is_ascii_digit()) => {
                Ok(self.advance(length))
            }
            _ => Err(self.expected(what)),
        }
    }

    /// An id, or the name of a macro or a relation, which may have dots and hyphens too.
    pub(crate) fn word(&mut self, what: &str) -> Result<&'a str, SyntaxError> {
        match self.run(|c| is_in_name(c) || matches!(c, '.' | '-')) {
            0 => Err(self.expected(what)),
            length => Ok(self.advance(length)),
        }
    }

    /// A name that evidence may have, in any alphabet. It ends at a space or at one of `stops`.
    pub(crate) fn label(&mut self, what: &str, stops: &str) -> Result<&'a str, SyntaxError> {
        match self.run(|c| !is_space(c) && !stops.contains(c)) {
            0 => Err(self.expected(what)),
            length => Ok(self.advance(length)),
        }
    }

    /// One or more items, with commas between them.
    pub(crate) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, SyntaxError>,
    ) -> Result<Vec<T>, SyntaxError> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(crate) fn json(&mut self, what: &str) -> Result<Value<'static>, SyntaxError> {
        if self
            .rest
            .starts_with(|c: char| c.is_ascii_digit() || c == '-')
        {
            return self.number();
        }
        let length = match self.rest.starts_with(['"', '[', '{']) {
            true => self.rest.len(),
            false => self.run(is_in_name),
        };
        let mut values = serde_json::Deserializer::from_str(&self.rest[..length]).into_iter();
        let Some(Ok(value)) = values.next() else {
            return Err(self.expected(what));
        };
        self.advance(values.byte_offset());
        Ok(Value::into_owned(value))
    }

    /// A number ends where JSON's syntax for one does, so `1-2` is a subtraction.
    fn number(&mut self) -> Result<Value<'static>, SyntaxError> {
        let mut start = *self;
        let sign = if start.eat("-") { "-" } else { "" };
        let mut previous = ' ';
        let digits = start.rest.chars().take_while(|&c| {
            let is_sign = matches!((previous, c), ('e' | 'E', '+' | '-'));
            previous = c;
            is_sign || c.is_ascii_digit() || matches!(c, '.' | 'e' | 'E')
        });
        let number = format!("{sign}{}", start.advance(digits.count()));
        if serde_json::from_str::<serde::de::IgnoredAny>(&number).is_err() {
            return Err(self.expected("a number, such as 12, -0.5 or 1e-07"));
        }
        let value = Value::number(&number).map_err(|cause| self.place().error(cause))?;
        *self = start;
        Ok(value)
    }
}
