//! What each line of a solution is.

use std::collections::BTreeSet;

use super::Statement;
use super::remarks::{Bare, bare, drop_tags};
use crate::error::{Reason, Unread};
use crate::lex::{self, Kind, Token};
use crate::tree::{Node, Relation};

pub enum Line {
    /// A term that the next line goes on from, as the statement that it equals itself.
    Opening(Statement),
    /// A line that starts with a relation, with the side before it put back.
    Link(Statement),
    Statement(Statement, Option<Arrow>),
    /// Steps in one line, as in `2x = 4 ⇒ x = 2`. The first is a line like any other.
    Argument {
        first: Statement,
        arrow: Option<Arrow>,
        whole: Statement,
    },
    Unread(Unread),
}

/// What a line starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrow {
    Follows,
    Equivalent,
}

fn is_link(tokens: &[Token]) -> bool {
    tokens
        .first()
        .is_some_and(|first| matches!(first.kind, Kind::Relation(_)) || first.is("!="))
}

/// A product with no sign, or LaTeX, neither of which Lean reads.
fn has_written_form(tokens: &[Token]) -> bool {
    let is_product = |pair: &[Token]| {
        (pair[0].kind == Kind::Digits || pair[0].is(")"))
            && (matches!(pair[1].kind, Kind::Letter(_)) || pair[1].is("("))
    };
    tokens.iter().any(|token| token.tex) || tokens.windows(2).any(is_product)
}

/// What the lines so far leave for the next.
struct Sorter<'a> {
    /// All lines, end to end.
    text: &'a str,
    /// The side that a link would go on from.
    side: Option<Vec<Token>>,
    variables: BTreeSet<String>,
}

impl Sorter<'_> {
    /// The line starts at the byte `start`.
    fn line(&mut self, start: usize, line: &Bare, is_continued: bool) -> Result<Line, Unread> {
        let refusal = |cause| Err(Unread::of_text(Reason::ParseFailure, cause));
        let (before, links) = (self.side.take(), is_link(&line.tokens));
        let dangles = links && before.is_none();
        let own = line.tokens.iter().enumerate().map(|(at, token)| Token {
            spaced: token.spaced || at == 0,
            ..token.clone()
        });
        let mut all: Vec<_> = before
            .filter(|_| links)
            .into_iter()
            .flatten()
            .chain(own.skip(dangles.into()))
            .collect();
        all.push(Token::end(self.text));
        let mut statement = Statement::read(self.text, &all)
            .map_err(|fault| Unread::within(self.text, start, &fault))?;
        self.side = statement.last_side().map(|span| {
            all.iter()
                .filter(|token| token.span.end > span.start && token.span.start < span.end)
                .cloned()
                .collect()
        });
        for reading in statement.readings.iter_mut().filter(|_| line.has_remark) {
            reading.caution =
                Some("the line has a remark in words, which may be why it does not follow".into());
        }
        if dangles {
            refusal("continues a chain, but no relation or expression comes before it")
        } else if links && !matches!(*statement.tree().node, Node::Chain(_) | Node::Not(_)) {
            refusal("starts with a relation, so it must be a relation and nothing more")
        } else if links {
            Ok(Line::Link(statement))
        } else if statement.tree().is_statement() {
            statement.list_cases(&self.variables);
            self.variables.extend(statement.variables());
            let has_arrows = line
                .tokens
                .iter()
                .any(|token| token.is_any(&["⇒", "⇔", "→"]));
            Ok(match statement.first_premise().filter(|_| has_arrows) {
                Some(first) => Line::Argument {
                    first,
                    arrow: line.arrow,
                    whole: statement,
                },
                None => Line::Statement(statement, line.arrow),
            })
        } else {
            let same = statement.map(|term| {
                is_continued.then(|| term.clone().related(Relation::Equal, term.clone()))
            });
            same.map(Line::Opening)
                .map_or_else(|| refusal("is not a statement: it compares nothing"), Ok)
        }
    }
}

/// The lines, and whether one has a form that only written mathematics has.
pub(super) fn read(steps: &[String], defined: &[&str]) -> (Vec<Line>, bool) {
    let (mut text, mut starts, mut lexed) = (String::new(), Vec::new(), Vec::new());
    for step in steps {
        let (own, start) = (lex::plain(step), text.len());
        let shifted = |token: Token| Token {
            span: token.span.start + start..token.span.end + start,
            ..token
        };
        let tokens = lex::tokens(&own, defined).map_err(|fault| Unread::new(&own, &fault));
        lexed.push(tokens.map(|tokens| tokens.into_iter().map(shifted).collect::<Vec<_>>()));
        starts.push(start);
        text += &own;
    }
    drop_tags(&text, lexed.iter_mut().flatten().collect());
    let formulas: Vec<_> = lexed
        .iter()
        .map(|line| {
            line.as_ref()
                .map(|tokens| bare(&text, &tokens[..tokens.len() - 1]))
        })
        .collect();
    let mut sorter = Sorter {
        text: &text,
        side: None,
        variables: BTreeSet::new(),
    };
    let lines = formulas
        .iter()
        .zip(starts)
        .enumerate()
        .map(|(position, (formula, start))| {
            let is_continued =
                matches!(formulas.get(position + 1), Some(Ok(next)) if is_link(&next.tokens));
            let line = formula
                .as_ref()
                .map_err(|unread| (*unread).clone())
                .inspect_err(|_| sorter.side = None);
            line.and_then(|line| sorter.line(start, line, is_continued))
                .unwrap_or_else(Line::Unread)
        });
    (
        lines.collect(),
        lexed
            .iter()
            .flatten()
            .any(|tokens| has_written_form(tokens)),
    )
}
