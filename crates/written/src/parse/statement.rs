//! Connectives and conditions.

use super::list::{completed, lists_solutions};

use super::Parser;
use crate::MAX_PARTS;
use crate::doubt::Doubt;
use crate::error::{Read, unclear, unsupported};
use crate::functions::GCD;
use crate::tree::{Expr, Node, Relation};

const ARROWS: &[&str] = &["→", "⇒", "⇔", "implies"];

impl Parser<'_> {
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
            self.skip(2 + usize::from(is_denied));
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
