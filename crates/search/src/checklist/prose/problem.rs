//! What a problem gives, and what it asks for.

use super::lexicon::is_word;
use super::phrases::{after, around, sentences, trimmed};
use super::tokens::{Token, render};
use super::{Condition, Reader, claims, conditions, read_tokens};

const PROVING: &str = "show that|prove that|verify that|check that|deduce that|show|prove|\
    we want to show that|i want to show that|we need to show that|i need to show that|we claim that";
const ASKING: &str =
    "solve|find|compute|calculate|evaluate|determine|decide|estimate|simplify|classify";

#[derive(Default)]
pub(crate) struct Problem {
    pub(crate) objects: Vec<String>,
    pub(crate) givens: Vec<Condition>,
    pub(crate) goal: Option<String>,
}

impl Problem {
    pub(crate) fn read(text: &str) -> Self {
        let tokens = read_tokens(text);
        let mut reader = Reader::default();
        let (mut goals, mut remarks) = (Vec::new(), Vec::new());
        for sentence in sentences(&tokens) {
            let is_question = sentence.last().is_some_and(|last| last.is("?"));
            let start = (0..sentence.len()).find(|&at| {
                let is_opening = at == 0 || sentence[at - 1].is(", ; : then and");
                is_opening
                    && [PROVING, ASKING]
                        .iter()
                        .any(|verbs| after(&sentence[at..], verbs).is_some())
            });
            let start = start.or(is_question.then_some(0)).unwrap_or(sentence.len());
            let (setting, task) = sentence.split_at(start);
            let rest = reader.assume(trimmed(setting));
            match task {
                [] if rest.is_empty() => {}
                [] => remarks.push(rest),
                _ => {
                    reader.assumed.extend(conditions::split(rest));
                    goals.push(read_task(trimmed(task), &mut reader.assumed));
                }
            }
        }
        // With no task, the last thing said is what is to be shown.
        if goals.is_empty()
            && let Some(last) = remarks.pop()
        {
            goals.push(read_claim(last, &mut reader.assumed));
        }
        let mut givens = reader.assumed;
        givens.extend(remarks.into_iter().flat_map(conditions::split));
        givens.extend(
            reader
                .notation
                .into_iter()
                .map(|text| Condition::new("", text)),
        );
        Self {
            objects: variables(&tokens),
            givens,
            goal: (!goals.is_empty()).then(|| goals.join(". ")),
        }
    }
}

fn read_claim(tokens: &[Token], givens: &mut Vec<Condition>) -> String {
    let claim = claims::read(tokens);
    givens.extend(claim.conditions);
    claim.conclusion
}

fn read_task(task: &[Token], givens: &mut Vec<Condition>) -> String {
    if let Some(claim) = after(task, PROVING) {
        return read_claim(claim, givens);
    }
    let (goal, given) = around(task, "where|given that|assuming").unwrap_or((task, &[]));
    givens.extend(conditions::split(given));
    render(trimmed(goal))
}

/// The letters that stand alone, in the order of their first use. No verb is ever one.
fn variables(tokens: &[Token]) -> Vec<String> {
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_article = token.is("a") || (at == 0 && token.is("i"));
        let names = match token {
            Token::List(items) => variables(&items.concat()),
            _ if is_article || is_word(token) => Vec::new(),
            _ => {
                let pieces = token
                    .text()
                    .split(|c: char| !c.is_alphabetic() && c != '\\');
                let is_letter =
                    |piece: &&str| piece.chars().count() == 1 && !"\\ℕℤℚℝℂ".contains(*piece);
                pieces.filter(is_letter).map(String::from).collect()
            }
        };
        for name in names {
            if !found.contains(&name) {
                found.push(name);
            }
        }
    }
    found
}
