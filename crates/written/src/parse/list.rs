//! Statements between commas or in rows, and lists that leave words out.

use super::Parser;
use crate::MAX_PARTS;
use crate::doubt::Doubt;
use crate::error::{Read, Span, unclear, unsupported};
use crate::lex::Kind;
use crate::tree::{Chain, Expr, Node, Relation};
use std::collections::BTreeSet;

/// `x = 2` as `x` and `2`.
pub(crate) fn assignment(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let Node::Chain(Chain {
        sides, relations, ..
    }) = &*expr.node
    else {
        return None;
    };
    let is_equation = relations
        .iter()
        .all(|relation| *relation == Relation::Equal);
    Some((sides.first()?, sides.last()?)).filter(|(left, _)| is_equation && left.name().is_some())
}

/// The one variable that each of these statements compares by size with a constant.
fn bounded_variable(parts: &[Expr]) -> Option<&str> {
    let mut names = parts.iter().map(|part| match &*part.node {
        Node::Chain(chain)
            if chain.relations.iter().all(|it| it.is_order()) && part.variables().len() == 1 =>
        {
            chain.sides.iter().find_map(Expr::name)
        }
        _ => None,
    });
    let first = names.next()??;
    names.all(|name| name == Some(first)).then_some(first)
}

/// Values of one variable, as in `x = 2, x = 3`.
pub(super) fn lists_solutions(parts: &[Expr]) -> bool {
    let first = parts
        .first()
        .and_then(assignment)
        .map(|(variable, _)| variable);
    parts.iter().all(|part| {
        assignment(part).is_some_and(|(own, value)| Some(own) == first && value.is_closed())
    })
}

/// `x = 2 or 3` and `a, b > 0` with each statement written out.
pub(super) fn completed(mut parts: Vec<Expr>, shares_predicate: bool) -> Read<Vec<Expr>> {
    for index in 1..parts.len() {
        if let Some((variable, _)) =
            assignment(&parts[index - 1]).filter(|_| !parts[index].is_statement())
            && (!shares_predicate || parts[index].name().is_none())
        {
            let span = parts[index].span.clone();
            parts[index] = Expr {
                span,
                ..variable
                    .clone()
                    .related(Relation::Equal, parts[index].clone())
            };
        }
    }
    for index in (0..parts.len()).rev() {
        let subject = &parts[index];
        if subject.is_statement() {
            continue;
        }
        let shared = match parts
            .get(index + 1)
            .filter(|_| shares_predicate)
            .map(|next| &*next.node)
        {
            Some(Node::Is(_, properties)) => {
                Expr::new(Node::Is(subject.clone(), properties.clone()), &subject.span)
            }
            Some(Node::Chain(Chain {
                sides,
                relations,
                modulus: None,
            })) if subject.name().is_some()
                && sides[0].name().is_some()
                && sides.len() == 2
                && relations[0] != Relation::Equal
                && sides[1].parts().count() < 100 =>
            {
                subject.clone().related(relations[0], sides[1].clone())
            }
            _ => return unclear(&subject.span, "is a term where a statement should be"),
        };
        parts[index] = shared;
    }
    Ok(parts)
}

/// It starts with what an arrow leads from, and no brackets enclose it.
fn is_bare_arrow(part: &Expr) -> bool {
    !part.bracketed
        && match &*part.node {
            Node::Implies(given, _) | Node::Iff(given, _) => given.span.start == part.span.start,
            Node::And(steps) => steps.iter().any(is_bare_arrow),
            _ => false,
        }
}

fn is_bare_or(part: &Expr) -> bool {
    matches!(*part.node, Node::Or(_)) && !part.bracketed
}

/// `x = 1, y = 2 or x = 2, y = 1`: each case gives values to the same variables.
fn solution_sets(parts: Vec<Expr>, span: &Span) -> Option<Expr> {
    let mut cases = vec![Vec::new()];
    for part in &parts {
        let alternatives = if is_bare_or(part) {
            part.children()
        } else {
            vec![part]
        };
        for (position, alternative) in alternatives.into_iter().enumerate() {
            cases.extend((position > 0).then(Vec::new));
            cases.last_mut()?.push(alternative.clone());
        }
    }
    let names = |case: &[Expr]| {
        case.iter()
            .map(|it| assignment(it)?.0.name().map(String::from))
            .collect::<Option<BTreeSet<_>>>()
    };
    let first = names(&cases[0]).filter(|names| names.len() == cases[0].len())?;
    let is_alike = cases
        .iter()
        .all(|case| case.len() == first.len() && names(case).as_ref() == Some(&first));
    is_alike.then(|| {
        Expr::new(
            Node::Or(
                cases
                    .into_iter()
                    .map(|case| Expr::new(Node::And(case), span))
                    .collect(),
            ),
            span,
        )
    })
}

/// `0 < x, y < 1`.
pub(super) fn shares_bounds(pair: &[Expr]) -> bool {
    let (Node::Chain(left), Node::Chain(right)) = (&*pair[0].node, &*pair[1].node) else {
        return false;
    };
    let (end, start) = (
        left.sides.last().and_then(Expr::name),
        right.sides[0].name(),
    );
    left.sides.len() == 2
        && left.relations[0].is_order()
        && right.relations[0].is_order()
        && end.is_some()
        && start.is_some()
        && end != start
}

impl Parser<'_> {
    /// Statements between commas or in rows.
    pub(super) fn statements(&mut self) -> Read<Expr> {
        self.listed(Self::statement, &[",", ";"])
    }

    pub(super) fn listed(
        &mut self,
        item: fn(&mut Self) -> Read<Expr>,
        separators: &[&str],
    ) -> Read<Expr> {
        let start = self.start();
        let mut parts = vec![item(self)?];
        let mut has_comma = false;
        while self.peek().is_any(separators) && !self.ahead(1).is("then") {
            let is_between_digits =
                self.previous.kind == Kind::Digits && self.ahead(1).kind == Kind::Digits;
            if is_between_digits && self.peek().is(",") && !self.ahead(1).spaced {
                let span = self.previous.span.start..self.ahead(1).span.end;
                return unclear(
                    &span,
                    "has a comma that could group digits, mark decimals or separate two numbers; write decimals with a point, as in `0.5`",
                );
            }
            has_comma |= self.advance().is(",");
            parts.push(item(self)?);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let span = self.since(start);
        if parts.len() > MAX_PARTS {
            return unsupported(&span, "has more parts than the limit of 200");
        }
        self.uses.last_list = span.clone();
        if parts.iter().any(is_bare_arrow)
            && parts
                .iter()
                .any(|part| !part.has_arrow() && !part.is_closed())
        {
            return self.around_arrow(parts, &span);
        }
        if has_comma && parts.windows(2).any(shares_bounds) {
            return unclear(
                &span,
                "does not say which variables each bound is on; write each inequality out",
            );
        }
        if has_comma && parts.iter().any(is_bare_or) {
            return solution_sets(parts, &span).map_or_else(
                || unclear(&span, "mixes commas with `or`; use parentheses"),
                Ok,
            );
        }
        let has_modulus =
            |part: &Expr| matches!(&*part.node, Node::Chain(chain) if chain.modulus.is_some());
        if parts.last().is_some_and(has_modulus) && !parts.iter().all(has_modulus) {
            self.choices.beware(
                &span,
                "may have one modulus for all its parts; write it after each",
            );
        }
        let parts = if has_comma || parts.iter().all(Expr::is_statement) {
            completed(parts, true)?
        } else {
            return unclear(&span, "has a row or a column that is no statement");
        };
        let is_either = lists_solutions(&parts)
            || bounded_variable(&parts).is_some() && self.choices.otherwise(Doubt::Comma, &span);
        Ok(self.made(
            if is_either {
                Node::Or(parts)
            } else {
                Node::And(parts)
            },
            start,
        ))
    }

    /// `a < b, b < c ⇒ a < c`: the arrow joins all before it to all after it.
    fn around_arrow(&mut self, mut parts: Vec<Expr>, span: &Span) -> Read<Expr> {
        const CAUSE: &str = "does not say which of its parts the arrow joins; write `if … then …`";
        let position = parts.iter().position(is_bare_arrow).unwrap_or_default();
        let mut after = parts.split_off(position);
        let arrow = after.remove(0);
        let (Node::Implies(given, then) | Node::Iff(given, then), false) = (
            &*arrow.node,
            parts.iter().chain(&after).any(Expr::has_arrow),
        ) else {
            return unclear(span, CAUSE);
        };
        let has_more = !after.is_empty();
        parts.push(given.clone());
        after.insert(0, then.clone());
        let [given, then] = [completed(parts, true)?, completed(after, true)?].map(|side| {
            Expr::new(
                if lists_solutions(&side) {
                    Node::Or(side)
                } else {
                    Node::And(side)
                },
                span,
            )
        });
        if has_more
            && !matches!(*then.node, Node::Or(_))
            && !then
                .conjuncts()
                .into_iter()
                .all(|it| assignment(it).is_some())
        {
            self.choices.beware(span, CAUSE);
        }
        Ok(Expr::new(
            if let Node::Iff(..) = *arrow.node {
                Node::Iff(given, then)
            } else {
                Node::Implies(given, then)
            },
            span,
        ))
    }
}
