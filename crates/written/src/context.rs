//! What a Lean context means for written mathematics, as far as its text shows.

use std::cell::LazyCell;

use crate::lex::{self, Kind};

/// The names that a context's definitions may give to numbers and functions.
pub(crate) fn defined_names(context: &str) -> Vec<&str> {
    let words: Vec<_> = context
        .split(|c: char| !c.is_alphanumeric() && !"_.'".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let definitions = words
        .windows(2)
        .filter(|pair| ["def", "abbrev", "opaque", "notation"].contains(&pair[0]));
    // These are not in scope in a claim, but their writer does not mean them to be real either.
    let declarations = context
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("variable"));
    let variables = declarations
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| word.len() == 1);
    definitions
        .filter_map(|pair| pair[1].rsplit('.').next())
        .chain(variables)
        .collect()
}

/// Whether the text has something of the context's that would be read here with another meaning.
pub(crate) fn needs_lean(text: &str, context: &str, defined: &[&str]) -> bool {
    has_notation(text, context, defined) || has_unread_name(text, defined)
}

/// All the tokens of one notation. Its brackets and commas do not count, nor does a word that is
/// read as one of the [`defined_names`].
fn has_notation(text: &str, context: &str, defined: &[&str]) -> bool {
    let commands = ["notation", "infix", "prefix", "postfix"]
        .into_iter()
        .flat_map(|keyword| context.split(keyword).skip(1));
    let patterns = commands.filter_map(|rest| Some(rest.split_once("=>")?.0));
    let has = |token: &str| match token.chars().all(char::is_alphabetic) {
        true => (text.split(|it: char| !it.is_alphabetic())).any(|word| word == token),
        false => text.contains(token),
    };
    // The keyword may be a word of a comment.
    patterns.filter(|it| !it.contains("-/")).any(|pattern| {
        let tokens = pattern.split('"').skip(1).step_by(2).map(str::trim);
        let is_own = |token: &&str| {
            (token.len() > 1 || token.starts_with(char::is_alphabetic)) && !defined.contains(token)
        };
        let mut tokens = tokens.filter(is_own).peekable();
        tokens.peek().is_some() && tokens.all(has)
    })
}

/// Only a plain word is read as a defined name. `ε` and `x₀` would be variables, in any spelling.
fn has_unread_name(text: &str, defined: &[&str]) -> bool {
    let mut names = defined
        .iter()
        .filter(|name| !name.chars().all(|it| it.is_ascii_alphabetic()));
    let written = LazyCell::new(|| spelling(text));
    names.any(|name| {
        let name = spelling(name);
        matches!(name.first(), Some((Kind::Letter(_) | Kind::Symbol("π"), _)))
            && written.windows(name.len()).any(|run| run == name)
    })
}

/// The tokens with their digits, and without what only marks a subscript.
fn spelling(text: &str) -> Vec<(Kind, String)> {
    let text = lex::plain(text);
    let tokens = lex::tokens(&text, &[]).unwrap_or_default().into_iter();
    let kept = tokens.filter(|it| it.kind != Kind::End && !it.is_any(&["_", "{", "}"]));
    kept.map(|it| match it.kind {
        Kind::Digits => (it.kind, lex::decomposed(&text[it.span])),
        kind => (kind, String::new()),
    })
    .collect()
}
