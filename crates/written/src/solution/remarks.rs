//! What stands around the formula in a line: arrows, words and the numbers of equations.

use super::Arrow;
use crate::lex::{Kind, Token};

/// The starts of words that only say how a line was reached.
const OPERATIONS: &str = "add subtract divid multipl expand factor simplif distribut combin collect squar substitut \
    rearrang isolat cancel solv step given";

/// A line's formula.
pub(super) struct Bare {
    pub(super) tokens: Vec<Token>,
    pub(super) arrow: Option<Arrow>,
    /// Words were dropped that may say why the line need not follow, such as "since x > 0".
    pub(super) has_remark: bool,
}

pub(super) fn bare(text: &str, mut tokens: &[Token]) -> Bare {
    let is_word = |token: &Token| token.kind == Kind::Word && token.span.len() > 2;
    let is_operation = |token: &Token| {
        let word = text[token.span.clone()].to_lowercase();
        OPERATIONS.split(' ').any(|start| word.starts_with(start))
    };
    let mut has_remark = false;
    if let Some(colon) = tokens
        .iter()
        .position(|token| token.is(":"))
        .filter(|_| is_word(&tokens[0]))
    {
        has_remark = !is_operation(&tokens[0]);
        tokens = &tokens[colon + 1..];
    }
    if let Some(column) = tokens.iter().position(|token| token.is("&&"))
        && !tokens[column..]
            .iter()
            .any(|it| matches!(it.kind, Kind::Relation(_)))
    {
        has_remark |= tokens[column..]
            .iter()
            .find(|token| is_word(token))
            .is_some_and(|word| !is_operation(word));
        tokens = &tokens[..column];
    }
    let in_brackets = tokens.iter().rposition(|token| token.is("(")).filter(|at| {
        let is_last =
            tokens[*at..].iter().position(|token| token.is(")")) == Some(tokens.len() - 1 - at);
        is_last && tokens[*at].spaced && is_word(&tokens[at + 1])
    });
    has_remark |= in_brackets.is_some_and(|at| !is_operation(&tokens[at + 1]));
    let in_text = tokens
        .iter()
        .position(|token| token.prose && is_word(token) && is_operation(token))
        .filter(|at| *at > 2);
    tokens = &tokens[..in_brackets.or(in_text).unwrap_or(tokens.len())];
    if let [rest @ .., last] = tokens
        && last.is_any(&[";", ",", "."])
    {
        tokens = rest;
    }
    let (tokens, arrow) = match tokens {
        [first, comma, rest @ ..] if first.is_any(&["so", "then"]) && comma.is(",") => {
            (rest, Some(Arrow::Follows))
        }
        [first, rest @ ..] if first.is_any(&["⇒", "→", "so", "then"]) => {
            (rest, Some(Arrow::Follows))
        }
        [first, rest @ ..] if first.is("⇔") => (rest, Some(Arrow::Equivalent)),
        [first, rest @ ..] if first.is_any(&["_", "or", "and"]) => (rest, None),
        _ => (tokens, None),
    };
    Bare {
        tokens: tokens.to_vec(),
        arrow,
        has_remark,
    }
}

/// Removes the numbers of equations, if two or more lines end in `(1)`, `(2)` and so on.
pub(super) fn drop_tags(text: &str, lines: Vec<&mut Vec<Token>>) {
    let tag = |tokens: &[Token]| match tokens {
        [.., open, number, close, _] if open.is("(") && open.spaced && close.is(")") => {
            text[number.span.clone()].parse::<usize>().ok()
        }
        _ => None,
    };
    let tagged: Vec<_> = lines
        .into_iter()
        .filter(|tokens| tag(tokens).is_some())
        .collect();
    if tagged.len() > 1
        && tagged
            .iter()
            .zip(1..)
            .all(|(tokens, number)| tag(tokens) == Some(number))
    {
        for tokens in tagged {
            tokens.drain(tokens.len() - 4..tokens.len() - 1);
        }
    }
}
