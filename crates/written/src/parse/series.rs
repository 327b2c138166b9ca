//! Sums and products over a range.

use super::Parser;
use crate::doubt::Doubt;
use crate::error::{Fault, Read, Reason, unclear};
use crate::lex::Kind;
use crate::tree::{Expr, Node, Relation, Series, Sign};

impl Parser<'_> {
    /// `sum(k^2, k = 1 to 9)`, `sum(k^2, k = 1..9)` and `sum of k^2 for k = 1 to 9`.
    fn typed_series(&mut self, is_product: bool, start: usize) -> Read<Expr> {
        const FORM: &str = "has no range that is read; write it as in `sum(k^2, k = 1 to n)`";
        let word = self.previous.span.clone();
        let is_call = self.holds_range() && self.eat("(");
        let body = self.sum()?;
        let has_index =
            (self.eat(",") || self.eat("for")) && matches!(self.peek().kind, Kind::Letter(_));
        if !has_index || self.ahead(1).kind != Kind::Relation(Relation::Equal) {
            return unclear(&word, FORM);
        }
        let index = self.name()?;
        self.advance();
        let from = self.sum()?;
        if !(self.eat("to") || self.eat(".") && self.eat(".")) {
            return unclear(&word, FORM);
        }
        let to = self.sum()?;
        if is_call && !self.eat(")")
            || !is_call && matches!(*to.node, Node::Sum(_)) && !to.bracketed
        {
            return unclear(&word, FORM);
        }
        Ok(self.made(
            Node::Series(Series {
                is_product,
                index,
                from,
                to,
                body,
            }),
            start,
        ))
    }

    pub(super) fn series(&mut self) -> Read<Expr> {
        let (start, is_product) = (self.start(), self.advance().is("∏"));
        if !self.peek().is_any(&["_", "^"]) {
            return self.nested(|this| this.typed_series(is_product, start));
        }
        let (mut lower, mut upper) = (None, None);
        while lower.is_none() && self.eat("_") || upper.is_none() && self.eat("^") {
            let (is_lower, next) = (self.previous.is("_"), self.peek().clone());
            let limit = if next.is("(") {
                self.nested(Self::atom)?
            } else if next.kind == Kind::Digits {
                let numeral = self.decimal(false)?;
                self.made(Node::Number(numeral), next.span.start)
            } else {
                self.argument()?
            };
            *(if is_lower { &mut lower } else { &mut upper }) = Some(limit);
        }
        let span = self.since(start);
        let range = match (lower.as_ref().map(|it| &*it.node), upper) {
            (Some(Node::Chain(chain)), upper) => {
                match (&chain.sides[..], &chain.relations[..], upper) {
                    ([index, from], [Relation::Equal], Some(to)) => Some((index, from.clone(), to)),
                    ([from, index, to], [Relation::AtMost, Relation::AtMost], None) => {
                        Some((index, from.clone(), to.clone()))
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let Some((Some(index), from, to)) =
            range.map(|(index, from, to)| (index.name().map(String::from), from, to))
        else {
            return unclear(
                &span,
                "has no range that is read; write it as in `\\sum_{k=1}^{n}`",
            );
        };
        if to.has(|node| *node == Node::Infinity) {
            return Err(Fault::new(
                Reason::MissingAxiom,
                &span,
                "is an infinite series, and limits are not built in",
            ));
        }
        let mut body = self.nested(Self::product)?;
        if let Node::Product(factors) = &*body.node
            && !body.bracketed
            && let Some((_, last)) = factors.last()
        {
            if is_product
                && matches!(*last.node, Node::Series(_))
                && !last.variables().contains(&index)
            {
                return unclear(
                    &self.since(start),
                    "does not say where the first product ends; use parentheses",
                );
            } else if is_product && !last.variables().contains(&index) && !self.previous.is("}") {
                self.choices
                    .beware(&self.since(start), Doubt::SumReach.advice());
            }
        }
        let mut terms = Vec::new();
        while self.peek().is_any(&["+", "-"])
            && !self.ahead(1).is_any(&["∑", "∏"])
            && !body.bracketed
            && self.choices.otherwise(Doubt::SumReach, &self.since(start))
            && let Some(sign) = self.sign()?
        {
            terms.push((sign, self.nested(Self::product)?));
        }
        if !terms.is_empty() {
            let from = body.span.start;
            body = self.made(
                Node::Sum([(Sign::Plus, body)].into_iter().chain(terms).collect()),
                from,
            );
        }
        Ok(self.made(
            Node::Series(Series {
                is_product,
                index,
                from,
                to,
                body,
            }),
            start,
        ))
    }
}
