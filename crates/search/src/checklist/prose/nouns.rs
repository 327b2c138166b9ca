//! What a noun phrase demands: "a non-empty complete metric space" is three things.

use super::Condition;
use super::lexicon::{
    adjective_length, ends_head, has_relation, is_plural, is_symbol, starts_with_participle,
    starts_with_term,
};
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
        if after.first().is_some_and(|next| !ends_head(next)) && !starts_with_participle(after) {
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
        let is_participle = |at: usize| at > 0 && starts_with_participle(&rest[at..]);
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
        let is_list = self.head.last().is_some_and(is_plural);
        let belongs = |token: &&Token| is_symbol(token) || (is_list && token.is(", and"));
        let length = self.tail.iter().take_while(belongs).count();
        let last = self.tail[..length].iter().rposition(is_symbol);
        &self.tail[..last.map_or(0, |last| last + 1)]
    }

    fn name(&self) -> String {
        match self.symbol() {
            [] => format!("the {}", render(self.head)),
            symbol => {
                let relation = (1..symbol.len()).find(|&at| has_relation(&symbol[at..=at]));
                render(&symbol[..relation.unwrap_or(symbol.len())])
            }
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

/// The tokens without the adjectives in phrases such as "on a compact set", and what those demand.
fn without_inner_adjectives(mut rest: &[Token]) -> (Vec<Token>, Vec<Condition>) {
    let (mut plain, mut conditions) = (Vec::new(), Vec::new());
    // Under a quantifier, such an adjective is no condition.
    while let Some((first, others)) = rest.split_first()
        && !first.is("for every each any all some no not if or by")
    {
        let inner = after(others, "a|an").filter(|_| first.is("on of over in from to"));
        plain.push(first.clone());
        rest = others;
        if let Some(inner) = inner
            .map(NounPhrase::read)
            .filter(|inner| !inner.head.is_empty())
        {
            conditions.extend(inner.properties(&inner.name(), "is"));
            plain.push(Token::new(article(&render(inner.head))));
            plain.extend_from_slice(inner.head);
            rest = inner.tail;
        }
    }
    plain.extend_from_slice(rest);
    (plain, conditions)
}

/// The conditions of "`subject` is a `phrase`", or of "`subject` are `phrase`".
pub(super) fn describing(subject: &str, copula: &str, phrase: &[Token]) -> Vec<Condition> {
    let noun = NounPhrase::read(phrase);
    let (tail, inner) = without_inner_adjectives(noun.tail);
    let kind = render(&[noun.head, &tail].concat());
    let predicate = match copula {
        "is" => format!("is {} {kind}", article(&kind)),
        _ => format!("{copula} {kind}"),
    };
    let kind = std::iter::once(Condition::new(subject, predicate));
    kind.chain(noun.properties(subject, copula))
        .chain(inner)
        .collect()
}

/// The conditions of "`subject` is `complement`", where that is no noun phrase.
pub(super) fn qualifying(subject: &str, copula: &str, complement: &[Token]) -> Vec<Condition> {
    let (plain, mut conditions) = without_inner_adjectives(complement);
    conditions.insert(
        0,
        Condition::new(subject, format!("{copula} {}", render(&plain))),
    );
    conditions
}

/// A phrase such as "every bounded sequence", as a clause that says as much, and a name for the thing.
pub(super) fn as_clause(tokens: &[Token]) -> Option<(Vec<Token>, String)> {
    let phrase = after(tokens, DETERMINERS)?;
    let noun = NounPhrase::read(phrase);
    let is_plural = is_plural(noun.head.last()?);
    let (name, symbol) = (noun.name(), noun.symbol());
    let mut clause = vec![Token::new(&name)];
    let verb: &[&str] = if is_plural {
        &["are"]
    } else {
        &["is", article(&render(phrase))]
    };
    clause.extend(verb.iter().map(|word| Token::new(word)));
    clause.extend_from_slice(&phrase[..phrase.len() - noun.tail.len()]);
    clause.extend_from_slice(&noun.tail[symbol.len()..]);
    if symbol.len() > 1 && has_relation(symbol) {
        clause.push(Token::Punctuation(';'));
        clause.extend_from_slice(symbol);
    }
    Some((clause, name))
}
