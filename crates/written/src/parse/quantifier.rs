//! `for all real x and y`, `∃ n ∈ ℤ`, and the like.

use super::Parser;
use crate::error::{Read, unclear};
use crate::lex::Kind;
use crate::tree::{Binder, Expr, Node, Property, Relation};

pub(crate) const MOST_NAMES: usize = 26;

impl Parser<'_> {
    /// Whether a bare `for` goes on with a range, as opposed to a condition.
    pub(super) fn ahead_is_binder(&self) -> bool {
        let after = if self.peek().is(",") { 2 } else { 1 };
        matches!(self.ahead(after).kind, Kind::Property(_))
    }

    pub(super) fn properties(&mut self) -> Vec<Property> {
        let mut properties = Vec::new();
        while let Kind::Property(property) = self.peek().kind
            && !properties.contains(&property)
        {
            self.advance();
            properties.push(property);
        }
        properties
    }

    pub(super) fn quantified(&mut self) -> Read<Expr> {
        let start = self.start();
        let is_condition = self.peek().is("for") && !self.ahead_is_binder();
        let quantifier = self.advance();
        if is_condition {
            return self.conditional();
        }
        let is_universal = quantifier.is_any(&["∀", "for"]);
        let binders = self.binders(is_universal, false)?;
        let is_marked = self.eat_after_comma("with")
            || [",", ":", ".", ";"].iter().any(|symbol| self.eat(symbol));
        if !is_marked && !self.peek().is_any(&["∀", "∃", "∄", "(", "if"]) {
            return self.unexpected("stands where a comma should end the quantifier");
        }
        let body = self.body(true)?;
        let bound = self.bind(binders, body, start);
        Ok(if quantifier.is("∄") {
            self.made(Node::Not(bound), start)
        } else {
            bound
        })
    }

    pub(super) fn bind(&self, binders: Vec<Binder>, body: Expr, start: usize) -> Expr {
        (binders.into_iter().rev()).fold(body, |body, binder| {
            self.made(Node::Quantified(binder, body), start)
        })
    }

    /// How many tokens a variable takes, if one starts so many ahead.
    fn variable_length(&self, count: usize) -> Option<usize> {
        let length = if self.ahead(count + 1).is("_") {
            if self.ahead(count + 2).is("{") { 5 } else { 3 }
        } else {
            1
        };
        matches!(self.ahead(count).kind, Kind::Letter(_)).then_some(length)
    }

    /// Whether the comma or `and` that comes next is followed by one more name, and not by the body.
    fn has_more_names(&self, is_last: bool) -> bool {
        let skipped = if self.ahead(1).is("and") { 2 } else { 1 };
        let Some(length) = self
            .variable_length(skipped)
            .filter(|_| self.peek().is_any(&[",", "and"]))
        else {
            return false;
        };
        let after = self.ahead(skipped + length);
        if is_last || self.peek().is("and") || after.is_any(&[",", "and", "with", ":"]) {
            return true;
        }
        // `for all x, y > 0, …` against `for all x, x^2 ≥ 0`: a new name is followed by its range and then the body.
        let name = self.ahead(skipped);
        let is_bound =
            (self.uses.binding.iter()).any(|bound| bound == self.spelling(name)) && length == 1;
        matches!(after.kind, Kind::Relation(relation) if relation != Relation::Equal)
            && !is_bound
            && self
                .upcoming()
                .skip(skipped)
                .any(|token| token.is_any(&[",", "with", ":"]))
    }

    fn names(&mut self, is_last: bool) -> Read<Vec<Expr>> {
        let mut names = Vec::new();
        self.uses.binding.clear();
        loop {
            if self.variable_length(0).is_none() {
                return self.unexpected("stands where a variable should be");
            }
            let start = self.start();
            let name = self.name()?;
            if name == "e" {
                return unclear(
                    &self.since(start),
                    "is Euler's number; give the variable another letter",
                );
            }
            if self.uses.binding.contains(&name) || names.len() == MOST_NAMES {
                return unclear(
                    &self.since(start),
                    "is bound twice, or is one variable too many for a quantifier",
                );
            }
            self.uses.binding.push(name.clone());
            names.push(self.made(Node::Variable(name), start));
            if self.has_more_names(is_last) {
                self.eat(",");
                self.eat("and");
            } else if self.variable_length(0).is_none() {
                return Ok(names);
            }
        }
    }

    fn binder(&mut self, is_universal: bool, is_last: bool) -> Read<Binder> {
        let start = self.start();
        let mut properties = self.properties();
        let names = self.names(is_last)?;
        let mut conditions = Vec::new();
        if self.peek().is(":") && matches!(self.ahead(1).kind, Kind::Property(_)) {
            self.advance();
            // Lean's ℕ starts at 0 beyond doubt.
            let types = self.properties().into_iter();
            properties.extend(types.flat_map(|own| match own {
                Property::Natural => vec![Property::NonNegative, Property::Integer],
                other => vec![other],
            }));
        }
        while let Kind::Relation(relation) = self.peek().kind {
            self.advance();
            let bound = self.side()?;
            match &*bound.node {
                Node::Numbers(own) if relation == Relation::In => properties.extend(own),

                _ => conditions.extend(
                    names
                        .iter()
                        .map(|name| name.clone().related(relation, bound.clone())),
                ),
            }
            if relation != Relation::In {
                break;
            }
        }
        while self.peek().is("and")
            && self
                .uses
                .binding
                .iter()
                .any(|name| name == self.spelling(self.ahead(1)))
            && !self.ahead(2).is("_")
        {
            self.advance();
            conditions.push(self.relation()?);
        }
        if is_universal && self.eat("with") {
            conditions.push(self.disjunction()?);
        }
        let condition = (!conditions.is_empty()).then(|| self.made(Node::And(conditions), start));
        let names = names
            .iter()
            .filter_map(Expr::name)
            .map(String::from)
            .collect();
        Ok(Binder {
            is_universal,
            names,
            properties,
            condition,
        })
    }

    /// With `is_last`, they come after the body.
    pub(super) fn binders(&mut self, is_universal: bool, is_last: bool) -> Read<Vec<Binder>> {
        let mut binders = Vec::new();
        loop {
            self.deepen()?;
            let is_bracketed = self.eat("(");
            binders.push(self.binder(is_universal, is_last)?);
            if is_bracketed && !self.eat(")") {
                return self.unexpected("stands where `)` should be");
            }
            let goes_on = matches!(self.ahead(1).kind, Kind::Property(_) | Kind::Letter(_));
            if !(is_bracketed && self.peek().is("(") || goes_on && self.eat("and")) {
                return Ok(binders);
            }
        }
    }
}
