//! What a noun phrase demands: "a non-empty complete metric space" is three things.

use super::Condition;
use super::lexicon::{adjective_length, ends_head, has_relation, is_symbol, starts_with_term};
use super::phrases::{after, skipping};
use super::tokens::{Token, render};

const DETERMINERS: &str = "a|an|every|each|any|all|some";

struct NounPhrase<'a> {
    adjectives: Vec<&'a [Token]>,
    /// The noun with any words that belong to it.
    head: &'a [Token],
    tail: &'a [Token],
}

/// The adjectives that the tokens start with, and what follows them, if that is a noun.
fn stacked_adjectives(mut rest: &[Token]) -> (Vec<&[Token]>, &[Token]) {
    let (mut adjectives, mut settled) = (Vec::new(), (0, rest));
    while !starts_with_term(rest)
        && let Some(length) = adjective_length(rest)
    {
        let (adjective, after) = rest.split_at(length);
        adjectives.push(adjective);
        rest = skipping(after, ",|and");
        if after.first().is_some_and(|next| !ends_head(next)) {
            settled = (adjectives.len(), rest);
        }
    }
    adjectives.truncate(settled.0);
    (adjectives, settled.1)
}

/// How many tokens are stacked adjectives, with the commas and conjunctions between them.
pub(super) fn stack_length(tokens: &[Token]) -> usize {
    tokens.len() - stacked_adjectives(tokens).1.len()
}

impl<'a> NounPhrase<'a> {
    /// The tokens start after the determiner.
    fn read(tokens: &'a [Token]) -> Self {
        let (adjectives, rest) = stacked_adjectives(tokens);
        let is_participle = |at: usize| {
            let word = rest[at].text();
            let is_last = rest.get(at + 1).is_none_or(ends_head);
            at > 0 && is_last && word.ends_with("ed")
        };
        let end = (0..rest.len()).find(|&at| ends_head(&rest[at]) || is_participle(at));
        let (head, tail) = rest.split_at(end.unwrap_or(rest.len()));
        Self {
            adjectives,
            head,
            tail,
        }
    }

    /// The formula after the noun, as in "every prime p".
    fn symbol(&self) -> &'a [Token] {
        let length = self
            .tail
            .iter()
            .take_while(|token| is_symbol(token))
            .count();
        &self.tail[..length]
    }

    fn name(&self) -> String {
        match self.symbol() {
            [] => format!("the {}", render(self.head)),
            [first, ..] if has_relation(self.symbol()) => render(std::slice::from_ref(first)),
            symbol => render(symbol),
        }
    }

    fn properties(&self, subject: &str, copula: &str) -> impl Iterator<Item = Condition> {
        // A finite `R`-module need not be finite.
        let head = render(self.head);
        let is_relative = self
            .head
            .last()
            .is_some_and(|noun| noun.text().contains('-'));
        let respect = match (is_relative, copula) {
            (false, _) => String::new(),
            (true, "is") => format!(" as {} {head}", article(&head)),
            (true, _) => format!(" as {head}"),
        };
        self.adjectives.iter().map(move |adjective| {
            Condition::new(subject, format!("{copula} {}{respect}", render(adjective)))
        })
    }
}

fn article(noun: &str) -> &'static str {
    let is_vowel = match noun.strip_prefix('$').unwrap_or(noun).as_bytes() {
        [letter, b'$' | b'-', ..] => b"AEFHILMNORSX".contains(&letter.to_ascii_uppercase()),
        [b'u', b'n', b'i', ..] => false,
        [letter, ..] => b"aeiouAEIOU".contains(letter),
        [] => false,
    };
    if is_vowel { "an" } else { "a" }
}

/// The conditions of "`subject` is a `phrase`", or of "`subject` are `phrase`".
pub(super) fn describing(subject: &str, copula: &str, phrase: &[Token]) -> Vec<Condition> {
    let noun = NounPhrase::read(phrase);
    let mut properties: Vec<_> = noun.properties(subject, copula).collect();
    let (mut kind, mut rest) = (noun.head.to_vec(), noun.tail);
    // "On a compact set" has a condition of its own. Under a quantifier it would not be one.
    while let Some((first, others)) = rest.split_first() {
        let inner = after(
            rest,
            "on a|on an|of a|of an|over a|over an|in a|in an|from a|from an|to a|to an",
        );
        match inner.map(NounPhrase::read) {
            Some(inner) if !inner.head.is_empty() => {
                properties.extend(inner.properties(&inner.name(), "is"));
                kind.extend([first.clone(), Token::new(article(&render(inner.head)))]);
                kind.extend_from_slice(inner.head);
                rest = inner.tail;
            }
            _ if first.is("for every each any all some no not if or") => break,
            _ => {
                kind.push(first.clone());
                rest = others;
            }
        }
    }
    kind.extend_from_slice(rest);
    let kind = render(&kind);
    let predicate = match copula {
        "is" => format!("is {} {kind}", article(&kind)),
        _ => format!("{copula} {kind}"),
    };
    properties.insert(0, Condition::new(subject, predicate));
    properties
}

/// A phrase such as "every bounded sequence", as a clause that says as much, and a name for the thing.
pub(super) fn as_clause(tokens: &[Token]) -> Option<(Vec<Token>, String)> {
    let phrase = after(tokens, DETERMINERS)?;
    let noun = NounPhrase::read(phrase);
    let last = noun.head.last()?.text();
    let is_plural =
        last.ends_with('s') && !["ss", "us", "is"].iter().any(|end| last.ends_with(end));
    let (name, symbol) = (noun.name(), noun.symbol());
    let mut clause = vec![Token::new(&name)];
    let verb: &[&str] = if is_plural { &["are"] } else { &["is", "a"] };
    clause.extend(verb.iter().map(|word| Token::new(word)));
    clause.extend_from_slice(&phrase[..phrase.len() - noun.tail.len()]);
    clause.extend_from_slice(&noun.tail[symbol.len()..]);
    if symbol.len() > 1 && has_relation(symbol) {
        clause.push(Token::Punctuation(';'));
        clause.extend_from_slice(symbol);
    }
    Some((clause, name))
}
