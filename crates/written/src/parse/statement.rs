//! Connectives, and lists of statements.

use std::collections::BTreeSet;

use super::Parser;
use crate::MAX_PARTS;
use crate::doubt::Doubt;
use crate::error::{Read, Span, unclear, unsupported};
use crate::functions::GCD;
use crate::lex::Kind;
use crate::tree::{Chain, Expr, Node, Relation};

const ARROWS: &[&str] = &["→", "⇒", "⇔", "implies"];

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
fn lists_solutions(parts: &[Expr]) -> bool {
    let first = parts
        .first()
        .and_then(assignment)
        .map(|(variable, _)| variable);
    parts.iter().all(|part| {
        assignment(part).is_some_and(|(own, value)| Some(own) == first && value.is_closed())
    })
}

/// `x = 2 or 3` and `a, b > 0` with each statement written out.
fn completed(mut parts: Vec<Expr>, shares_predicate: bool) -> Read<Vec<Expr>> {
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

fn has_arrow(part: &Expr) -> bool {
    part.has(|node| {
        matches!(
            node,
            Node::Implies(..) | Node::Iff(..) | Node::Quantified(..)
        )
    })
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
fn shares_bounds(pair: &[Expr]) -> bool {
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
                    "has a comma that could group digits, mark decimals or separate two numbers",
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
                .any(|part| !has_arrow(part) && !part.is_closed())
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
        let (Node::Implies(given, then) | Node::Iff(given, then), false) =
            (&*arrow.node, parts.iter().chain(&after).any(has_arrow))
        else {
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

    /// What a quantifier or a condition governs: all the rest.
    pub(super) fn body(&mut self, may_have_conditions: bool) -> Read<Expr> {
        let body = self.statements()?;
        let parts = if body.bracketed {
            Vec::new()
        } else {
            body.conjuncts()
        };
        if let Some(next) = parts
            .iter()
            .skip(1)
            .find(|part| !part.bracketed && self.uses.conditionals.contains(&part.span.start))
        {
            return unclear(
                &next.span,
                "could be inside the condition before it, or stand by itself; use parentheses",
            );
        }
        if may_have_conditions && parts.len() > 1 && self.uses.last_list == body.span {
            self.choices.beware(&body.span, "could list conditions or claims; write `if … then …`, or join the claims with `and`");
        }
        Ok(body)
    }

    /// A condition that follows its statement.
    fn trailing_condition(&mut self, body: Expr) -> Read<Node> {
        let word = self.previous.clone();
        let given = self.listed(Self::disjunction, &[","])?;
        let is_equation =
            matches!(&*body.node, Node::Chain(chain) if chain.relations.contains(&Relation::Equal));
        if self.spelling(&word) == "where"
            || is_equation && !body.variables().is_subset(&given.variables())
        {
            self.choices.beware(
                &body.span,
                "may only say what its variables are; write `for all …` or `there exists …`",
            );
        }
        if self.peek().is_any(&["if", "for"]) && !self.ahead_is_binder() {
            return self.unexpected(
                "starts a second condition, which may be that of another claim; use parentheses",
            );
        }
        Ok(Node::Implies(given, body))
    }

    /// A statement with any conditions and quantifiers that follow it.
    pub(super) fn statement(&mut self) -> Read<Expr> {
        let (start, depth) = (self.start(), self.depth);
        let mut body = self.arrows()?;
        let mut quantifiers = 0;
        loop {
            let node = if self.eat_after_comma("defined") {
                Node::WhereDefined(body)
            } else if self.eat_after_comma("if")
                || !self.ahead_is_binder() && self.eat_after_comma("for")
            {
                self.trailing_condition(body)?
            } else if ["∀", "for", "∃"]
                .iter()
                .any(|symbol| self.eat_after_comma(symbol))
            {
                quantifiers += 1;
                let binders = self.binders(!self.previous.is("∃"), true)?;
                *self.bind(binders, body, start).node
            } else {
                break;
            };
            body = self.made(node, start);
            self.deepen()?;
        }
        self.depth = depth;
        let is_kind = |universal| {
            body.has(|it| matches!(it, Node::Quantified(own, _) if own.is_universal == universal))
        };
        if quantifiers > 0 && is_kind(true) && is_kind(false) {
            return unclear(
                &body.span,
                "does not say which quantifier comes first; put them all at the start",
            );
        }
        Ok(body)
    }

    fn arrows(&mut self) -> Read<Expr> {
        let (start, depth) = (self.start(), self.depth);
        let (mut parts, mut arrows) = (vec![self.disjunction()?], Vec::new());
        while self.peek().is_any(ARROWS) {
            arrows.push(self.advance());
            self.deepen()?;
            parts.push(self.disjunction()?);
        }
        self.depth = depth;
        let span = self.since(start);
        if arrows.is_empty() {
            return Ok(parts.remove(0));
        }
        if arrows.iter().any(|it| it.is("→")) && !arrows.iter().all(|it| it.is("→")) {
            return unclear(
                &span,
                "could be `p → (q ↔ r)` or `(p → q) ↔ r`; use parentheses",
            );
        }
        let made = |node| Expr::new(node, &span);
        let is_arrow = !arrows[0].is_any(&["implies", "⇔"]);
        let is_conditional = arrows[0].is("→") && self.mentions.typed_variable;
        if is_arrow
            && !is_conditional
            && parts[0].is_closed()
            && self.choices.otherwise(Doubt::Arrows, &span)
        {
            return Ok(made(Node::And(parts)));
        }
        if arrows.len() > 1
            && arrows[0].is("→")
            && (is_conditional || !self.choices.otherwise(Doubt::Arrows, &span))
        {
            let nested = parts
                .into_iter()
                .rev()
                .reduce(|then, given| made(Node::Implies(given, then)));
            return nested.map_or_else(|| self.unexpected("is not expected here"), Ok);
        }
        let accumulates = arrows.len() > 1 && self.choices.otherwise(Doubt::Premises, &span);
        let step = |(index, arrow): (usize, &crate::lex::Token)| {
            let (given, then) = (parts[index].clone(), parts[index + 1].clone());
            made(match arrow.is("⇔") {
                true => Node::Iff(given, then),
                false if accumulates => {
                    Node::Implies(made(Node::And(parts[..=index].to_vec())), then)
                }
                false => Node::Implies(given, then),
            })
        };
        let mut steps: Vec<_> = arrows.iter().enumerate().map(step).collect();
        self.within_size(if steps.len() == 1 {
            steps.remove(0)
        } else {
            made(Node::And(steps))
        })
    }

    pub(super) fn disjunction(&mut self) -> Read<Expr> {
        let start = self.start();
        let mut parts = vec![self.conjunction()?];
        while self.eat_after_comma("or") {
            parts.push(self.conjunction()?);
        }
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            self.made(Node::Or(completed(parts, false)?), start)
        })
    }

    fn conjunction(&mut self) -> Read<Expr> {
        let start = self.start();
        let mut parts = vec![self.negation()?];
        while self.eat_after_comma("and") {
            parts.push(self.negation()?);
        }
        let span = self.since(start);
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        if parts.len() > MAX_PARTS {
            return unsupported(&span, "has more parts than the limit of 200");
        }
        if parts.len() == 2 && self.peek().is("is") {
            let is_denied = self.ahead(1).is("not");
            (0..2 + usize::from(is_denied)).for_each(|_| drop(self.advance()));
            let coprime = Expr::new(Node::Call(&GCD, parts), &span)
                .related(Relation::Equal, Expr::integer(1, &span));
            return Ok(if is_denied {
                self.made(Node::Not(coprime), start)
            } else {
                coprime
            });
        }
        let parts = completed(parts, true)?;
        if lists_solutions(&parts) {
            self.choices
                .beware(&span, "may list solutions; join them with `or`");
        }
        Ok(self.made(Node::And(parts), start))
    }

    fn negation(&mut self) -> Read<Expr> {
        let start = self.start();
        if self.eat("not") {
            let denied = self.nested(Self::negation)?;
            Ok(self.made(Node::Not(denied), start))
        } else if self.eat("if") {
            self.nested(Self::conditional)
        } else if self.peek().is_any(&["∀", "∃", "∄", "for"]) {
            self.nested(Self::quantified)
        } else {
            self.relation()
        }
    }

    /// After `if`. With no `then`, the first comma ends the condition.
    pub(super) fn conditional(&mut self) -> Read<Expr> {
        let start = self.previous.span.start;
        let has_then = self
            .upcoming()
            .find(|token| token.is_any(&["then", "if"]))
            .is_some_and(|it| it.is("then"));
        let given = self.listed(Self::arrows, if has_then { &[",", ";"] } else { &[] })?;
        let has_then = self.eat_after_comma("then");
        if !has_then && !self.eat(",") {
            return self.unexpected("stands where `then` should be");
        }
        let then = self.body(!has_then)?;
        self.uses.conditionals.push(start);
        Ok(self.made(Node::Implies(given, then), start))
    }
}
