//! What symbols, LaTeX commands and abbreviations mean, and which words mean nothing to a search.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// On each line, words, a colon, and the ways to write them.
const SYMBOLS: &str = include_str!("symbols.txt");
const ABBREVIATIONS: &str = include_str!("abbreviations.txt");
const STOP_WORDS: &str = include_str!("stop_words.txt");

/// The characters in the longest symbol that is not a command.
const LONGEST_SYMBOL: usize = 4;

type Table = LazyLock<HashMap<&'static str, &'static str>>;

fn table(text: &'static str) -> HashMap<&'static str, &'static str> {
    let rows = text.lines().filter_map(|line| line.split_once(':'));
    rows.flat_map(|(name, forms)| forms.split_whitespace().map(move |form| (form, name)))
        .collect()
}

static SYMBOL_NAMES: Table = LazyLock::new(|| table(SYMBOLS));

/// All three tables, for [`super::fingerprint`].
pub(super) const TABLES: [&str; 3] = [SYMBOLS, ABBREVIATIONS, STOP_WORDS];

pub(super) enum Command {
    /// `\'e`: part of a word.
    Accent,
    /// `\ref{…}`: its argument is not text.
    Reference,
    /// `\mathbb`, which may name a number system.
    Bold,
    /// Fonts, spaces and sizes.
    Layout,
    Symbol(&'static str),
    /// An operator such as `\Spec`, whose name is a word.
    Other,
}

pub(super) fn command(name: &str) -> Command {
    match name {
        "'" | "`" | "\"" | "^" | "~" | "=" | "." | "-" | "v" | "H" | "c" | "u" => Command::Accent,
        "ref" | "eqref" | "cref" | "Cref" | "label" | "cite" | "begin" | "end" | "url" => {
            Command::Reference
        }
        "mathbb" | "mathbf" | "Bbb" => Command::Bold,
        _ => match SYMBOL_NAMES.get(format!("\\{name}").as_str()) {
            Some(&"") => Command::Layout,
            Some(name) => Command::Symbol(name),
            None => Command::Other,
        },
    }
}

pub(super) fn number_system(letter: &str) -> Option<&'static str> {
    Some(match letter {
        "N" => "natural",
        "Z" => "integer",
        "Q" => "rational",
        "R" => "real",
        "C" => "complex",
        _ => return None,
    })
}

/// The name of the longest symbol that starts the text, and what follows it.
pub(super) fn leading_symbol(text: &str) -> Option<(&'static str, &str)> {
    if text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == ' ' || c == '\\') {
        return None;
    }
    let starts = text.char_indices().take(LONGEST_SYMBOL);
    let splits = starts.map(|(at, character)| text.split_at(at + character.len_utf8()));
    // `^25` is no square.
    let is_digit = |c: char| c.is_ascii_digit();
    let splits =
        splits.filter(|(form, rest)| !(form.ends_with(is_digit) && rest.starts_with(is_digit)));
    let named = splits.filter_map(|(form, rest)| Some((*SYMBOL_NAMES.get(form)?, rest)));
    named.last()
}

/// Authors write "nonzero" and "non-zero", "semisimple" and "semi-simple".
pub(super) fn split_prefix(word: &str) -> impl Iterator<Item = &str> {
    let is_prefix = |prefix: &&str| word.starts_with(prefix) && word.len() > prefix.len() + 3;
    let prefix = ["non", "semi", "quasi", "pseudo"]
        .into_iter()
        .find(is_prefix);
    prefix
        .into_iter()
        .chain([&word[prefix.map_or(0, str::len)..]])
}

/// The word spelled out, unless it is a variable or too common to tell statements apart.
pub(super) fn meaning(word: &str) -> Option<&str> {
    static FULL: Table = LazyLock::new(|| table(ABBREVIATIONS));
    static STOP: LazyLock<HashSet<&str>> =
        LazyLock::new(|| STOP_WORDS.split_whitespace().collect());
    let variable = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_alphabetic());
    (!variable && !STOP.contains(word)).then(|| FULL.get(word).copied().unwrap_or(word))
}
