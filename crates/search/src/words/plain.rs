//! A text as an encoder should see it. Markup would take most of its tokens, and mean nothing to it.

use super::scan::{command_name, group};
use super::vocabulary::{self, Command};

/// Keeps the sentences, the variables and the names of symbols.
pub(crate) fn without_markup(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        plain.push_str(before);
        let (name, after) = command_name(after);
        rest = after;
        let word = match vocabulary::command(name) {
            Command::Accent => {
                rest = rest.trim_start();
                let (letter, after) = group(rest).unwrap_or(("", rest));
                plain.push_str(letter);
                rest = after;
                continue;
            }
            Command::Reference => {
                rest = group(rest).map_or(rest, |(_, rest)| rest);
                ""
            }
            _ if matches!(name, "to" | "in") => name,
            Command::Bold | Command::Layout => "",
            Command::Symbol(word) => word,
            Command::Other if name.len() > 1 => name,
            Command::Other => "",
        };
        plain.extend([" ", word, " "]);
    }
    plain.push_str(rest);
    let is_markup = |c: char| c.is_whitespace() || r"\${}_^&~[]()*".contains(c);
    let pieces = plain.split(is_markup).filter(|piece| !piece.is_empty());
    pieces.collect::<Vec<_>>().join(" ")
}
