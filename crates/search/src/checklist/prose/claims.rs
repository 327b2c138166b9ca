//! What one sentence concludes, and on which conditions.

use super::Condition;
use super::conditions::{split, split_noun};
use super::lexicon::{adjective_length, has_relation, is_plural, is_symbol, is_word, main_verb};
use super::phrases::{after, around, around_list, has, skipping, trimmed};
use super::tokens::{Token, render};

pub(super) const CONNECTIVES: &str = "then|hence|thus|moreover|furthermore|also|conversely|similarly|\
    finally|in particular|in this case|in this situation|in addition|in fact|more precisely|we have that|we have|,|:";
const IFF: &str =
    "if and only if|if , and only if|iff|if and only when|exactly when|precisely when|⇔|⟺";
const LEADING: &str = "if|whenever|when|provided that|provided|assuming|as long as";
const TRAILING: &str = "provided that|provided|whenever|as long as|as soon as|so long as|assuming that|\
    assuming|on condition that|given that|if|when";

/// Conditions may be nested, as in "for all x, if …". Past this depth the rest is the conclusion.
const MAX_DEPTH: usize = 8;

#[derive(Default)]
pub(super) struct Claim {
    pub(super) conditions: Vec<Condition>,
    pub(super) conclusion: String,
    /// If the conclusion is an equivalence, its sides.
    pub(super) sides: Vec<Vec<Token>>,
}

pub(super) fn read(sentence: &[Token]) -> Claim {
    let (mut claim, mut rest) = (Claim::default(), sentence);
    for _ in 0..MAX_DEPTH {
        rest = trimmed(skipping(rest, CONNECTIVES));
        let Some((conditions, conclusion)) = leading_conditions(rest) else {
            break;
        };
        claim.conditions.extend(conditions);
        rest = conclusion;
    }
    if let Some(sides) = equivalent_sides(rest) {
        claim.sides = sides;
        if around_list(rest).is_none()
            && let Some(left) = claim.sides.first().cloned()
        {
            claim.sides[0] = claim.without_general_subject(&left);
        }
        claim.conclusion = render(rest);
        return claim;
    }
    let trailing = trailing_conditions(rest);
    let (conclusion, conditions) = trailing.unwrap_or((rest, Vec::new()));
    claim.conclusion = render(&claim.without_general_subject(trimmed(conclusion)));
    claim.conditions.extend(conditions);
    claim
}

impl Claim {
    /// In "every bounded sequence has …", the subject holds the conditions.
    fn without_general_subject(&mut self, tokens: &[Token]) -> Vec<Token> {
        let general = main_verb(tokens).and_then(|at| {
            let (subject, predicate) = tokens.split_at(at);
            let is_bare_plural = adjective_length(subject).is_some() && predicate[0].is("are have");
            let all = is_bare_plural.then(|| Token::new("all"));
            Some((split_noun(&[all.as_slice(), subject].concat())?, predicate))
        });
        let Some(((conditions, name), predicate)) = general else {
            return tokens.to_vec();
        };
        self.conditions.extend(conditions);
        [&[Token::new(&name)], predicate].concat()
    }
}

fn leading_conditions(tokens: &[Token]) -> Option<(Vec<Condition>, &[Token])> {
    if let Some(rest) = after(tokens, LEADING) {
        let (hypothesis, conclusion) = around(rest, "then").or_else(|| around_main_clause(rest))?;
        return Some((split(hypothesis), conclusion));
    }
    if let Some(rest) = after(tokens, "for|given|in|on|over") {
        let (range, conclusion) = around_main_clause(rest)?;
        let conditions = split_noun(range).map(|(conditions, _)| conditions);
        let bare = || {
            after(tokens, "for|given").map(|_| {
                match trimmed(skipping(range, "all|every|any|each")) {
                    lone @ [_] if !has_relation(lone) => Vec::new(),
                    range => split(range),
                }
            })
        };
        return Some((conditions.or_else(bare)?, conclusion));
    }
    let is_plain = !has(tokens, "iff there") && around(tokens, IFF).is_none();
    let (hypothesis, conclusion) = around(tokens, "implies that|implies|only if|⇒|⟹")?;
    is_plain.then(|| (split(hypothesis), conclusion))
}

/// Where an opening phrase ends and the main clause starts, when no "then" says so.
pub(super) fn around_main_clause(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let starts_clause = |at: &usize| {
        let (before, rest) = tokens.split_at(*at);
        let (previous, first) = (&before[at - 1], &rest[0]);
        let next = rest.split(|token| token.is(", and")).next().unwrap_or(rest);
        let is_clause = main_verb(next).is_some() || has_relation(next);
        if previous.is(", :") {
            // The comma of "for all integers a, b with b > 0, …".
            let is_listed = matches!(before, [.., noun, symbol, _] if is_symbol(symbol) && (is_plural(noun) || noun.is("all ,")));
            let is_inner =
                rest.get(next.len()).is_some_and(|mark| mark.is(",")) && !has(next, "there we");
            let goes_on = is_inner && (is_listed || has(rest, "and"));
            return first.is("if")
                || (is_clause && !goes_on && !first.is("and or with where such which i.e."));
        }
        let is_subject = first.is("the every") && is_symbol(previous) && is_clause;
        let is_opener = after(rest, "there|we").is_some() && !previous.is("that and which");
        is_opener || is_subject || (matches!(first, Token::List(_)) && !is_word(previous))
    };
    Some(tokens.split_at((1..tokens.len()).find(starts_clause)?))
}

fn trailing_conditions(tokens: &[Token]) -> Option<(&[Token], Vec<Condition>)> {
    if around_list(tokens).is_some_and(|(lead, ..)| around(lead, TRAILING).is_none()) {
        return None;
    }
    // After "such that", a condition belongs to what is said to exist.
    let is_own = |(conclusion, hypothesis): &(&[Token], &[Token])| {
        around(conclusion, "such that|so that").is_none()
            && !has(hypothesis, "then otherwise")
            && !conclusion
                .last()
                .is_some_and(|last| last.is("even only and"))
    };
    if let Some((conclusion, exception)) = around(tokens, "unless").filter(is_own) {
        let text = format!("it is not the case that {}", render(exception));
        return Some((conclusion, vec![Condition::new("", text)]));
    }
    if let Some((conclusion, hypothesis)) = around(tokens, TRAILING).filter(is_own) {
        return Some((conclusion, split(hypothesis)));
    }
    let (conclusion, _) = around(tokens, "for all|for every|for each|for any").filter(is_own)?;
    let range = &tokens[conclusion.len() + 1..];
    if has(conclusion, "there some exists") || main_verb(range).is_some() {
        return None;
    }
    let bare = || has_relation(range).then(|| split(&range[1..]));
    Some((
        conclusion,
        split_noun(range)
            .map(|(conditions, _)| conditions)
            .or_else(bare)?,
    ))
}

fn equivalent_sides(tokens: &[Token]) -> Option<Vec<Vec<Token>>> {
    if let Some((lead, items, _)) = around_list(tokens)
        && has(lead, "equivalent tfae")
    {
        return Some(items.iter().map(|item| trimmed(item).to_vec()).collect());
    }
    let (left, right) = around(tokens, IFF)?;
    let is_own = around(left, "such that").is_none() || !has(left, "there");
    is_own.then(|| vec![trimmed(left).to_vec(), trimmed(right).to_vec()])
}
