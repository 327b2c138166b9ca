//! What each line of a solution is.

use std::collections::BTreeSet;

use crate::claim::readings;
use crate::doubt::Choices;
use crate::error::{Read, Reason, Span, Unread, quote};
use crate::lex::{self, Kind, Token};
use crate::parse::{Parser, assignment, lists_solutions};
use crate::tree::{Chain, Expr, Node, Relation};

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

#[derive(Clone)]
pub(super) struct Reading {
    pub(super) choices: Choices,
    pub(super) tree: Expr,
    pub(super) is_rival: bool,
    pub(super) caution: Option<String>,
    pub(super) doubt: Option<String>,
}

pub struct Statement {
    /// The usual one is the first.
    pub(super) readings: Vec<Reading>,
}

impl Statement {
    pub(super) fn read(text: &str, tokens: &[Token]) -> Read<Self> {
        let said = |span: &Span, cause: &str| format!("{} {cause}", quote(text, span));
        let all = readings(|choices| {
            let mut parser = Parser::new(text, tokens, choices);
            let tree = parser.whole()?;
            parser.check_line(&tree)?;
            Ok(tree)
        })?;
        let reading = |(position, (choices, tree)): (usize, (Choices, Expr))| Reading {
            is_rival: position > 0 && choices.is_rival(),
            caution: choices
                .caution
                .as_ref()
                .map(|(span, cause)| said(span, cause)),
            doubt: choices
                .last_pick()
                .map(|(doubt, span)| said(span, doubt.advice())),
            choices,
            tree,
        };
        Ok(Self {
            readings: all.into_iter().enumerate().map(reading).collect(),
        })
    }

    /// Each reading's tree, changed.
    fn map(&self, change: impl Fn(&Expr) -> Option<Expr>) -> Option<Self> {
        let readings = self.readings.iter().map(|it| {
            Some(Reading {
                tree: change(&it.tree)?,
                ..it.clone()
            })
        });
        Some(Self {
            readings: readings.collect::<Option<_>>()?,
        })
    }

    /// Under an equation in `x`, both `x = 2 and x = 3` and `x_1 = 2, x_2 = 3` list its solutions.
    fn merge_numbered(&mut self, known: &BTreeSet<String>) {
        for Reading { tree, caution, .. } in &mut self.readings {
            let gives_values = tree
                .conjuncts()
                .into_iter()
                .all(|it| assignment(it).is_some_and(|(_, value)| value.is_closed()));
            let merged = tree.replaced(&mut |part| {
                let (letter, _) = part
                    .name()
                    .filter(|name| gives_values && !known.contains(*name))?
                    .split_once('_')?;
                known
                    .contains(letter)
                    .then(|| Expr::new(Node::Variable(letter.into()), &part.span))
            });
            *tree = merged;
            if let Node::And(parts) = &mut *tree.node
                && lists_solutions(parts)
            {
                (*tree.node, *caution) = (Node::Or(std::mem::take(parts)), None);
            }
        }
    }

    fn first_premise(&self) -> Option<Self> {
        self.map(|tree| match &*tree.conjuncts().first()?.node {
            Node::Implies(first, _) | Node::Iff(first, _) => {
                Some(first.clone()).filter(|first| !first.is_closed())
            }
            _ => None,
        })
    }

    /// It says something of all values or of some, and so is no equation to solve.
    pub fn is_general(&self) -> bool {
        self.tree().has(|node| {
            matches!(
                node,
                Node::Implies(..) | Node::Iff(..) | Node::Quantified(..)
            )
        })
    }

    /// The variable to which it gives a value, if that is all it does.
    pub fn solves_for(&self) -> Option<&str> {
        assignment(self.tree())
            .filter(|(_, value)| value.is_closed())?
            .0
            .name()
    }

    fn tree(&self) -> &Expr {
        &self.readings[0].tree
    }

    pub(super) fn is_statement(&self) -> bool {
        self.tree().is_statement()
    }

    pub fn variables(&self) -> BTreeSet<String> {
        self.tree().variables()
    }

    /// How many relations it has that do more than restrict one variable, as `x > 0` and `x ≠ 1` do.
    pub fn constraints(&self) -> usize {
        let is_restriction = |part: &Expr| match &*part.node {
            Node::Chain(chain) => {
                !chain.relations.contains(&Relation::Equal)
                    && part.variables().len() == 1
                    && chain
                        .sides
                        .iter()
                        .all(|side| side.name().is_some() || side.is_closed())
            }
            node => matches!(node, Node::Is(subject, _) if subject.name().is_some()),
        };
        let count = |part: &Expr| match &*part.node {
            _ if part.is_closed() || is_restriction(part) => 0,
            Node::Chain(chain) if chain.relations.iter().all(|it| *it == Relation::Equal) => {
                chain.relations.len()
            }
            _ => 1,
        };
        self.tree().conjuncts().into_iter().map(count).sum()
    }

    pub fn has_inequality(&self) -> bool {
        self.tree().has(|node| matches!(node, Node::Chain(chain) if chain.relations.iter().any(|it| it.is_order())))
    }

    /// `y = …`, which may give a term a name.
    pub fn names_a_term(&self) -> bool {
        assignment(self.tree())
            .is_some_and(|(name, term)| name.variables().is_disjoint(&term.variables()))
    }

    /// `… = 0`, which may set a term to zero.
    pub fn ends_in_zero(&self) -> bool {
        matches!(&*self.tree().node, Node::Chain(chain) if chain.sides.last().and_then(Expr::digits) == Some(0))
    }

    /// Of `y = a = b`, the part after the name.
    pub fn without_name(&self) -> Option<Self> {
        let rest = self.map(|tree| {
            let Node::Chain(Chain {
                sides,
                relations,
                modulus,
            }) = &*tree.node
            else {
                return None;
            };
            let chain = Chain {
                sides: sides[1..].to_vec(),
                relations: relations[1..].to_vec(),
                modulus: modulus.clone(),
            };
            (relations.len() > 1).then(|| Expr::new(Node::Chain(chain), &tree.span))
        });
        rest.filter(|_| self.names_a_term())
    }

    /// Where the side is that a next line would go on from.
    fn last_side(&self) -> Option<Span> {
        match &*self.tree().node {
            Node::Chain(chain) => chain.sides.last().map(|side| side.span.clone()),
            _ => Some(self.tree().span.clone()).filter(|_| !self.is_statement()),
        }
    }
}

/// A line without its arrow, and without words that say what is done in it.
fn bare(mut tokens: &[Token]) -> (&[Token], Option<Arrow>) {
    if let Some(colon) = tokens
        .iter()
        .position(|token| token.is(":"))
        .filter(|_| tokens[0].kind == Kind::Word && tokens[0].span.len() > 2)
    {
        tokens = &tokens[colon + 1..];
    }
    let remark = tokens.iter().rposition(|token| token.is("(")).filter(|at| {
        let is_last =
            tokens[*at..].iter().position(|token| token.is(")")) == Some(tokens.len() - 1 - at);
        is_last
            && tokens[*at].spaced
            && tokens[at + 1].kind == Kind::Word
            && tokens[at + 1].span.len() > 2
    });
    tokens = &tokens[..remark.unwrap_or(tokens.len())];
    if let [rest @ .., last] = tokens
        && last.is_any(&[";", ",", "."])
    {
        tokens = rest;
    }
    match tokens {
        [first, comma, rest @ ..] if first.is_any(&["so", "then"]) && comma.is(",") => {
            (rest, Some(Arrow::Follows))
        }
        [first, rest @ ..] if first.is_any(&["⇒", "→", "so", "then"]) => {
            (rest, Some(Arrow::Follows))
        }
        [first, rest @ ..] if first.is("⇔") => (rest, Some(Arrow::Equivalent)),
        [first, rest @ ..] if first.is("_") => (rest, None),
        _ => (tokens, None),
    }
}

/// Removes the numbers of equations, if two or more lines end in `(1)`, `(2)` and so on.
fn drop_tags(text: &str, lines: Vec<&mut Vec<Token>>) {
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
        tagged
            .into_iter()
            .for_each(|tokens| drop(tokens.drain(tokens.len() - 4..tokens.len() - 1)));
    }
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

/// The lines, and whether one has a form that only written mathematics has.
pub(super) fn read(steps: &[String], defined: &[&str]) -> (Vec<Line>, bool) {
    let (mut text, mut lexed) = (String::new(), Vec::new());
    for step in steps {
        let (own, start) = (lex::plain(step), text.len());
        let shifted = |token: Token| Token {
            span: token.span.start + start..token.span.end + start,
            ..token
        };
        let tokens = lex::tokens(&own, defined).map_err(|fault| Unread::new(&own, &fault));
        lexed.push((
            start,
            tokens.map(|tokens| tokens.into_iter().map(shifted).collect::<Vec<_>>()),
        ));
        text += &own;
    }
    drop_tags(
        &text,
        lexed
            .iter_mut()
            .filter_map(|(_, tokens)| tokens.as_mut().ok())
            .collect(),
    );
    let split = |tokens: &'_ [Token]| {
        tokens
            .split_last()
            .map(|(end, rest)| (bare(rest).0.to_vec(), bare(rest).1, end.clone()))
    };
    let mut known = BTreeSet::new();
    let (mut lines, mut side) = (Vec::new(), None::<Vec<Token>>);
    for (position, (start, tokens)) in lexed.iter().enumerate() {
        let before = side.take();
        let line = tokens.as_ref().map_err(Clone::clone).and_then(|tokens| {
            let refusal = |cause| Unread::of_text(Reason::ParseFailure, cause);
            let (mut own, arrow, end) = split(tokens).ok_or_else(|| refusal("is empty"))?;
            own.iter_mut().take(1).for_each(|first| first.spaced = true);
            let has_arrows = own.iter().any(|token| token.is_any(&["⇒", "⇔", "→"]));
            let (links, dangles) = (is_link(&own), is_link(&own) && before.is_none());
            let all = if dangles {
                own[1..].to_vec()
            } else {
                [before.filter(|_| links).unwrap_or_default(), own].concat()
            };
            let read = Statement::read(&text, &[&all[..], &[end]].concat());
            let mut statement = read.map_err(|fault| Unread::within(&text, *start, &fault))?;
            side = statement.last_side().map(|span| {
                all.iter()
                    .filter(|it| it.span.end > span.start && it.span.start < span.end)
                    .cloned()
                    .collect()
            });
            let next = lexed
                .get(position + 1)
                .and_then(|(_, next)| split(next.as_ref().ok()?));
            if dangles {
                Err(refusal(
                    "continues a chain, but no relation or expression comes before it",
                ))
            } else if links && !matches!(*statement.tree().node, Node::Chain(_) | Node::Not(_)) {
                Err(refusal(
                    "starts with a relation, so it must be a relation and nothing more",
                ))
            } else if links {
                Ok(Line::Link(statement))
            } else if statement.is_statement() {
                statement.merge_numbered(&known);
                known.extend(statement.variables());
                match statement.first_premise().filter(|_| has_arrows) {
                    Some(first) => Ok(Line::Argument {
                        first,
                        arrow,
                        whole: statement,
                    }),
                    None => Ok(Line::Statement(statement, arrow)),
                }
            } else if next.is_some_and(|(next, ..)| is_link(&next)) {
                for Reading { tree, .. } in &mut statement.readings {
                    *tree = tree.clone().related(Relation::Equal, tree.clone());
                }
                Ok(Line::Opening(statement))
            } else {
                Err(refusal("is not a statement: it compares nothing"))
            }
        });
        lines.push(line.unwrap_or_else(Line::Unread));
    }
    (
        lines,
        lexed
            .iter()
            .any(|(_, tokens)| tokens.as_ref().is_ok_and(|tokens| has_written_form(tokens))),
    )
}
