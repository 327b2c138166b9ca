//! Splitting a hypothesis into conditions that can each be checked alone.
//!
//! It splits only conjunctions. What stands under "or", "not" or a quantifier stays whole.

use super::Condition;
use super::lexicon::{
    adjective_length, has_relation, is_plural, is_symbol, is_verb, is_word, main_verb,
};
use super::nouns::{as_clause, describing, qualifying, stack_length};
use super::phrases::{after, around_list, has, sentences, skipping, trimmed};
use super::tokens::{Token, render};

const OPENERS: &str = "let|suppose|assume|that|also|further|furthermore|moreover|in addition|\
    additionally|given|we are given|we have|consider|fix|if|both|,|:|and";
/// From one of these on, the rest of the hypothesis is in its scope.
const BINDING: &str =
    "there|for|if|whenever|when|either|neither|every|any|each|all|no|some|given|the following";
const LIST_LEADS: &str = "the following|conditions|properties|assumptions|hypotheses|hold|holds|are satisfied|are true|:";

/// The subject and the verb that a fragment such as "and flat" takes from the clause before it.
#[derive(Default)]
struct Splitter {
    conditions: Vec<Condition>,
    subject: String,
    copula: Option<&'static str>,
}

pub(super) fn split(tokens: &[Token]) -> Vec<Condition> {
    let mut splitter = Splitter::default();
    splitter.hypothesis(tokens);
    splitter.conditions
}

/// The same for "every …" or "a …", with a name for what it introduces.
pub(super) fn split_noun(tokens: &[Token]) -> Option<(Vec<Condition>, String)> {
    let (clause, name) = as_clause(tokens)?;
    Some((split(&clause), name))
}

impl Splitter {
    fn whole(&mut self, tokens: &[Token]) {
        self.conditions.push(Condition::new("", render(tokens)));
    }

    fn hypothesis(&mut self, tokens: &[Token]) {
        let tokens = trimmed(skipping(tokens, OPENERS));
        let Some((lead, items, rest)) = around_list(tokens) else {
            return self.clauses(tokens);
        };
        let is_choice = has(lead, "either one or")
            || items
                .iter()
                .any(|item| item.last().is_some_and(|last| last.is("or")));
        if is_choice || has(lead, "there for every any each if equivalent") {
            return self.whole(tokens);
        }
        let mut lead = trimmed(lead);
        while let [before @ .., last] = lead
            && last.is("such that which with where satisfying")
        {
            lead = before;
        }
        if !skipping(lead, LIST_LEADS).is_empty() {
            self.clauses(lead);
        }
        let subject = self.subject.clone();
        for sentence in items.iter().flat_map(|item| sentences(item)) {
            self.subject.clone_from(&subject);
            self.copula = None;
            match after(sentence, "if|given") {
                Some(_) => self.whole(trimmed(sentence)),
                None => self.hypothesis(sentence),
            }
        }
        self.clauses(skipping(trimmed(rest), LIST_LEADS));
    }

    fn clauses(&mut self, mut rest: &[Token]) {
        while !rest.is_empty() {
            let (clause, after) = self.next_clause(rest);
            match trimmed(clause) {
                [] => {}
                clause => self.clause(clause),
            }
            rest = after;
        }
    }

    /// The first clause, and what follows the words that end it.
    fn next_clause<'a>(&self, tokens: &'a [Token]) -> (&'a [Token], &'a [Token]) {
        let tokens = skipping(tokens, "let|suppose|assume|that|both|also|,|;|and");
        let statement = tokens.split(|token| token.is(";")).next().unwrap_or(tokens);
        let (mut at, mut is_bound) = (0, after(tokens, BINDING).is_some());
        while at < statement.len() {
            let (before, here) = statement.split_at(at);
            let restart = after(here, "and let|, let|and assume|and suppose|and that");
            let restart =
                restart.or_else(|| after(here, "and if").filter(|rest| !has(rest, "then ,")));
            if let Some(rest) = restart.filter(|_| at > 0) {
                return (before, &tokens[statement.len() - rest.len()..]);
            }
            if !is_bound
                && at > 0
                && let Some(rest) = self.after_break(before, here)
            {
                return (before, &tokens[statement.len() - rest.len()..]);
            }
            is_bound |= here[0].is("or if whenever exists exist");
            at += 1;
            if here[0].is("a an are be") {
                at += stack_length(&here[1..]);
            }
        }
        tokens.split_at(statement.len())
    }

    /// What follows the words at the start of `here`, if they part two clauses.
    fn after_break<'a>(&self, before: &[Token], here: &'a [Token]) -> Option<&'a [Token]> {
        if has(before, "not no") && !here[0].is(", and but") {
            return None;
        }
        if let Some(rest) = after(here, "such that|, where|where") {
            return Some(rest);
        }
        let is_described = self.copula.is_some() || is_elliptic(before) || has(before, "be is are");
        if let Some(rest) = after(here, "which|that|, which").filter(|_| is_described) {
            let agrees = |verb: &Token| !verb.is("are have") || has(before, "are");
            return rest
                .first()
                .is_some_and(|verb| is_verb(verb) && agrees(verb))
                .then_some(rest);
        }
        if let Some(rest) = after(here, "with|satisfying") {
            let formula = rest.iter().take_while(|token| !is_word(token)).count();
            return has_relation(&rest[..formula]).then_some(rest);
        }
        let rest = after(here, ", and|, but|and|but|,")?;
        let next = rest.split(|token| token.is(", and")).next()?;
        let says_something = main_verb(before).is_some()
            || has_relation(before)
            || before[0].is("a an")
            || is_elliptic(before)
            || (self.copula.is_some() && is_word(&before[0]));
        let is_choice = has(rest, "or") && after(rest, BINDING).is_none();
        let starts_clause = main_verb(next).is_some()
            || after(rest, BINDING).is_some()
            || (has_relation(next) && !has(&before[before.len() - 1..], "... …"))
            || (is_described && is_elliptic(next))
            || (is_described && after(next, "of finite|not|of characteristic").is_some())
            || (is_described && adjective_length(next).is_some())
            || (before[0].is("a an") && next.first().is_some_and(|first| first.is("a an")));
        let is_range = has(before, "between") && !has(before, "and") && main_verb(next).is_none();
        let is_quantified = has(before, "for") && main_verb(next).is_none() && here[0].is(",");
        let is_list = matches!(before, [.., word, symbol] if word.is("with") && is_symbol(symbol));
        let goes_on =
            is_choice || is_range || is_quantified || is_list || after(rest, "resp.").is_some();
        (says_something && starts_clause && !goes_on).then_some(rest)
    }

    fn clause(&mut self, tokens: &[Token]) {
        if after(tokens, BINDING).is_some() {
            let introduced =
                as_clause(tokens).filter(|_| main_verb(tokens).is_none() && !tokens[0].is("some"));
            return match introduced {
                Some((clause, _)) => self.clauses(&clause),
                None => self.whole(tokens),
            };
        }
        let (subject, predicate) = match main_verb(tokens) {
            Some(at) => tokens.split_at(at),
            None if is_elliptic(tokens) => {
                tokens.split_at(tokens.iter().take_while(|token| is_symbol(token)).count())
            }
            None if tokens[0].is("a an")
                && let Some((clause, _)) = as_clause(tokens) =>
            {
                return self.clauses(&clause);
            }
            None if self.copula.is_some()
                && is_word(&tokens[0])
                && !has_relation(&tokens[..tokens.len().min(3)]) =>
            {
                tokens.split_at(0)
            }
            None => {
                self.copula = None;
                return self.whole(tokens);
            }
        };
        if !subject.is_empty() {
            self.subject = render(subject);
        }
        self.predicate(subject, predicate);
    }

    fn predicate(&mut self, subject: &[Token], tokens: &[Token]) {
        let complement = after(tokens, "be|is|are");
        if complement.is_none() && tokens.first().is_some_and(is_verb) {
            self.copula = None;
            return self
                .conditions
                .push(Condition::new(&self.subject, render(tokens)));
        }
        let complement = complement.unwrap_or(tokens);
        let phrase =
            after(complement, "a|an|any").filter(|phrase| phrase.first().is_some_and(is_word));
        let is_plural = match tokens.first().map(Token::text) {
            Some("is") => false,
            Some("are") => true,
            _ if subject.is_empty() => self.copula == Some("are"),
            _ => {
                phrase.is_none()
                    && (has(subject, ", and")
                        || (self.subject.contains(',') && complement.iter().any(is_plural)))
            }
        };
        let copula = if is_plural { "are" } else { "is" };
        self.copula = Some(copula);
        let is_conjunction = !has(complement, "or") && after(complement, "not").is_none();
        match phrase.or(is_plural.then_some(complement)) {
            Some(phrase) if is_conjunction => {
                self.conditions
                    .extend(describing(&self.subject, copula, phrase));
            }
            _ => self
                .conditions
                .extend(qualifying(&self.subject, copula, complement)),
        }
    }
}

/// "Y a scheme", after "let X be a space and".
fn is_elliptic(tokens: &[Token]) -> bool {
    let symbols = tokens.iter().take_while(|token| is_symbol(token)).count();
    let rest = &tokens[symbols..];
    let is_described =
        after(rest, "a|an|the").is_some_and(|rest| rest.first().is_some_and(is_word));
    symbols > 0 && (is_described || adjective_length(rest).is_some())
}
