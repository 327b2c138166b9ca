//! Cutting a text into words, with markup removed and symbols spelled out.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::vocabulary::{self, Command};

/// Anything longer is a hash or a run of digits, and is cut here.
const MAX_WORD_BYTES: usize = 64;

pub(super) enum Piece {
    /// In lower case.
    Word(String),
    /// The words for it.
    Symbol(&'static str),
    Punctuation,
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let text = text.nfc().collect::<String>();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.replace("if and only if", "iff");
    let mut scanner = Scanner::default();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        rest = scanner.step(rest);
    }
    scanner.end_word();
    scanner.pieces
}

#[derive(Default)]
struct Scanner {
    pieces: Vec<Piece>,
    word: String,
    /// The word's last character, before it was put in lower case.
    last: char,
}

impl Scanner {
    fn step<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((name, rest)) = vocabulary::leading_symbol(text) {
            self.symbol(name);
            return rest;
        }
        // BibTeX puts an accented letter in braces, which do not end the word: `G{\"o}del`.
        if let Some((inside, rest)) = group(text)
            && let Some(command) = inside.strip_prefix('\\')
            && matches!(
                vocabulary::command(command_name(command).0),
                Command::Accent
            )
        {
            let letters = self.command(command);
            letters.chars().for_each(|letter| self.character(letter));
            return rest;
        }
        let mut characters = text.chars();
        match characters.next() {
            Some('\\') => return self.command(characters.as_str()),
            // Soft hyphens and marks of no width stand inside words.
            Some('\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}') | None => {}
            Some(character) => decompose_compatible(character, |part| self.character(part)),
        }
        characters.as_str()
    }

    fn character(&mut self, character: char) {
        if is_combining_mark(character) {
            return;
        }
        if !character.is_alphanumeric() {
            self.end_word();
            let joins = matches!(character, '-' | '\u{2010}'..='\u{2013}' | '_' | '~');
            if !joins && !character.is_whitespace() {
                self.pieces.push(Piece::Punctuation);
            }
            return;
        }
        let camel_case = self.last.is_lowercase() && character.is_uppercase();
        if camel_case || self.last.is_numeric() != character.is_numeric() {
            self.end_word();
        }
        if self.word.len() < MAX_WORD_BYTES {
            self.word.extend(character.to_lowercase());
        }
        self.last = character;
    }

    /// Reads what follows a backslash.
    fn command<'a>(&mut self, text: &'a str) -> &'a str {
        let (name, rest) = command_name(text);
        match vocabulary::command(name) {
            Command::Accent => {
                let (letter, rest) = group(rest).unwrap_or(("", rest.trim_start()));
                letter.chars().for_each(|letter| self.character(letter));
                return rest;
            }
            Command::Reference => {
                self.character('.');
                return group(rest).map_or(rest, |(_, rest)| rest);
            }
            Command::Bold => {
                let letter = group(rest).or_else(|| rest.trim_start().split_at_checked(1));
                if let Some((letter, rest)) = letter
                    && let Some(name) = vocabulary::number_system(letter)
                {
                    self.symbol(name);
                    return rest;
                }
                self.end_word();
            }
            Command::Layout => self.end_word(),
            Command::Symbol(name) => self.symbol(name),
            Command::Other => {
                self.end_word();
                name.chars().for_each(|letter| self.character(letter));
                self.end_word();
            }
        }
        rest
    }

    fn symbol(&mut self, name: &'static str) {
        self.end_word();
        self.pieces.push(Piece::Symbol(name));
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() {
            self.pieces
                .push(Piece::Word(std::mem::take(&mut self.word)));
        }
    }
}

/// Splits what follows a backslash: a name is a run of letters, or one other character.
pub(super) fn command_name(text: &str) -> (&str, &str) {
    text.split_at(match text.find(|c: char| !c.is_ascii_alphabetic()) {
        Some(0) => text.chars().next().map_or(0, char::len_utf8),
        length => length.unwrap_or(text.len()),
    })
}

/// A short argument in braces with none inside it, and what follows.
pub(super) fn group(text: &str) -> Option<(&str, &str)> {
    const MAX_BYTES: usize = 200;
    let inside = text.strip_prefix('{')?;
    let mut bytes = inside.bytes().take(MAX_BYTES);
    let end = bytes.position(|byte| matches!(byte, b'{' | b'}'))?;
    Some((&inside[..end], inside[end..].strip_prefix('}')?))
}
