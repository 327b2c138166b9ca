//! The little English that it takes to find a statement's parts.

use super::phrases::after;
use super::tokens::Token;

/// On each line a class of words, and some of them. A `noun` is one that looks like an adjective, or
/// an adjective that cannot leave its noun. A `compound` is one adjective, and a `term` one noun.
const LEXICON: &str = include_str!("lexicon.txt");

const ADJECTIVE_ENDINGS: &str = "ed ive ous able ible al ic ian ean ent ant ary ing less free";
const ADJECTIVE_STARTS: &str = "non quasi- semi- pseudo- pro- ind-";
const RELATIONS: &str =
    "= < > ≤ ≥ ≠ ∈ ∉ ⊂ ⊆ ∣ ∤ ≡ ≅ \\in \\le \\ge \\ne \\not \\sub \\sup \\mid \\nmid \\equiv \\cong";

fn class(name: &'static str) -> impl Iterator<Item = &'static str> {
    let lines = LEXICON.lines();
    lines.filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "))
}

fn belongs(token: &Token, name: &'static str) -> bool {
    class(name).any(|words| token.is(words))
}

pub(super) fn is_verb(token: &Token) -> bool {
    belongs(token, "verb")
}

/// Whether a noun phrase's head ends before this token.
pub(super) fn ends_head(token: &Token) -> bool {
    !is_word(token) || belongs(token, "preposition") || is_verb(token)
}

/// `module`, and also `$R$-module`.
pub(super) fn is_word(token: &Token) -> bool {
    let last = token.text().rsplit('-').next().unwrap_or_default();
    let is_letter = |c: char| c.is_alphabetic() || "'’".contains(c) || last.contains("\\'");
    last.chars().count() > 1 && last.chars().all(is_letter) && !last.ends_with('$')
}

/// A variable or a formula. The article is not one.
pub(super) fn is_symbol(token: &Token) -> bool {
    matches!(token, Token::Text(text) if text != "a") && !is_word(token)
}

/// Whether it is a formula that says something by itself, as `n > 0` does.
pub(super) fn has_relation(tokens: &[Token]) -> bool {
    let relates = |token: &Token| RELATIONS.split(' ').any(|sign| token.text().contains(sign));
    let mut formulas = tokens.iter().filter(|token| !is_word(token));
    formulas.any(|token| relates(token) || token.is("|"))
}

fn is_adjective(token: &Token) -> bool {
    let word = token.text().to_lowercase();
    let last = Token::new(word.rsplit('-').next().unwrap_or_default());
    let has_ending = |ending: &str| word.len() > ending.len() + 2 && word.ends_with(ending);
    !ends_head(token)
        && !belongs(&last, "noun")
        && (belongs(token, "adjective")
            || belongs(&last, "adjective")
            || ADJECTIVE_ENDINGS.split(' ').any(has_ending)
            || ADJECTIVE_STARTS.split(' ').any(|start| {
                word.starts_with(start) && !word.ends_with("isor") && !word.ends_with("ism")
            }))
}

fn is_adverb(token: &Token) -> bool {
    let is_noun = token.is("family subfamily");
    (token.text().ends_with("ly") && !is_noun)
        || token.is("pairwise nowhere everywhere twice almost")
}

/// The length of the adjective that the tokens start with, with its adverbs: `locally finite`.
pub(super) fn adjective_length(tokens: &[Token]) -> Option<usize> {
    let adverbs = tokens.iter().take_while(|token| is_adverb(token)).count();
    let rest = &tokens[adverbs..];
    if let Some(after) = class("compound").find_map(|phrases| after(rest, phrases)) {
        return Some(tokens.len() - after.len());
    }
    is_adjective(rest.first()?).then_some(adverbs + 1)
}

/// Whether the tokens start with a name such as `integral domain`, whose adjective is no condition.
pub(super) fn starts_with_term(tokens: &[Token]) -> bool {
    class("term").any(|phrases| after(tokens, phrases).is_some())
}

/// Where the first verb stands that is not in a relative clause.
pub(super) fn main_verb(tokens: &[Token]) -> Option<usize> {
    let mut relatives = 0_usize;
    for (at, token) in tokens.iter().enumerate() {
        let continues = at > 0 && (is_verb(&tokens[at - 1]) || tokens[at - 1].is("to and not"));
        if token.is("that which whose where") {
            relatives += 1;
        } else if is_verb(token) && !continues {
            match relatives.checked_sub(1) {
                Some(fewer) => relatives = fewer,
                None => return Some(at),
            }
        } else if relatives > 0 && has_relation(&tokens[at..=at]) && tokens[at - 1].is("that where")
        {
            relatives -= 1;
        }
    }
    None
}
