//! The little English that it takes to find a statement's parts.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::phrases::after;
use super::tokens::Token;

/// On each line a class of words, and some of them. A `noun` is one that looks like an adjective, or
/// an adjective that cannot leave its noun. A `compound` is one adjective, and a `term` one noun.
const LEXICON: &str = include_str!("lexicon.txt");

const ADJECTIVE_ENDINGS: &str = "ed ive ous able ible al ic ian ean ent ant ary ing less free";
const ADJECTIVE_STARTS: &str = "non quasi- semi- pseudo- pro- ind-";
const RELATIONS: &str =
    "= < > ≤ ≥ ≠ ∈ ∉ ⊂ ⊆ ∣ ∤ ≡ ≅ \\in \\le \\ge \\ne \\not \\sub \\sup \\mid \\nmid \\equiv \\cong";

fn class(name: &str) -> &'static [&'static str] {
    static CLASSES: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut classes = HashMap::<_, Vec<_>>::new();
        for (name, entries) in LEXICON.lines().filter_map(|line| line.split_once(": ")) {
            let separator = if entries.contains('|') { '|' } else { ' ' };
            classes
                .entry(name)
                .or_default()
                .extend(entries.split(separator));
        }
        classes
            .values_mut()
            .for_each(|entries| entries.sort_unstable());
        classes
    });
    CLASSES.get(name).map_or(&[], Vec::as_slice)
}

fn belongs(token: &Token, name: &str) -> bool {
    let word = token.text().to_lowercase();
    class(name).binary_search(&word.as_str()).is_ok()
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
    !token.text().is_empty() && !token.is("a") && !is_word(token)
}

/// Tells the letter in "a divides b" and "let A be" from the article, by what follows it.
pub(super) fn mark_variables(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let starts_noun = tokens.get(at + 1).is_some_and(|next| {
            let is_operand = next
                .text()
                .starts_with(|c: char| c.is_alphanumeric() || "$(\\{`\"".contains(c));
            is_operand
                && !is_verb(next)
                && !belongs(next, "preposition")
                && !next.is("a an the not")
        });
        match &mut tokens[at] {
            Token::List(items) => items.iter_mut().for_each(|item| mark_variables(item)),
            token if token.is("a") && !starts_noun => *token = Token::Variable(token.text().into()),
            _ => {}
        }
    }
}

pub(super) fn is_plural(noun: &Token) -> bool {
    let (noun, mut singular) = (noun.text(), ["ss", "us", "is"].into_iter());
    noun.ends_with('s') && !singular.any(|ending| noun.ends_with(ending))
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
    let has_start =
        |start: &str| word.starts_with(start) && !has_ending("or") && !has_ending("ism");
    !ends_head(token)
        && (!belongs(&last, "noun") || word.starts_with("non-"))
        && (belongs(token, "adjective")
            || belongs(&last, "adjective")
            || ADJECTIVE_ENDINGS.split(' ').any(has_ending)
            || ADJECTIVE_STARTS.split(' ').any(has_start))
}

/// Whether the tokens start with a word that hangs on the noun before it: "a prime dividing n".
pub(super) fn starts_with_participle(tokens: &[Token]) -> bool {
    tokens.split_first().is_some_and(|(first, rest)| {
        let has_ending = ["ed", "ing", "able", "ible"]
            .iter()
            .any(|end| first.text().ends_with(end));
        has_ending && is_adjective(first) && rest.first().is_some_and(ends_head)
    })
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
    if let Some(after) = class("compound")
        .iter()
        .find_map(|phrases| after(rest, phrases))
    {
        return Some(tokens.len() - after.len());
    }
    is_adjective(rest.first()?).then_some(adverbs + 1)
}

/// Whether the tokens start with a name such as `integral domain`, whose adjective is no condition.
pub(super) fn starts_with_term(tokens: &[Token]) -> bool {
    class("term")
        .iter()
        .any(|phrases| after(tokens, phrases).is_some())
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
