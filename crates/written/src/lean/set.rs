//! Membership and inclusion.

use super::{Bounds, Lowering, joined};
use crate::error::{Read, unclear};
use crate::functions::{Known, Sort};
use crate::tree::{Expr, Node, Relation, SetOperation};
use crate::value::value;

/// No text can use this name.
const MEMBER: &str = "ο";

impl Lowering<'_> {
    pub(super) fn membership(&mut self, member: &Expr, set: &Expr) -> Read<Bounds> {
        let is_infinite = |end: &Expr, sign| {
            *end.unsigned().node == Node::Infinity && matches!(*end.node, Node::Sum(_)) == sign
        };
        match &*set.node {
            Node::Numbers(properties) => self.having(member, properties),
            Node::List {
                brackets: ["{", _],
                items,
            } => {
                let cases = items
                    .iter()
                    .map(|item| self.link(member, Relation::Equal, item, None));
                Ok(Bounds::any(&cases.collect::<Read<Vec<_>>>()?))
            }
            Node::List {
                brackets: [open, close],
                items,
            } if items.len() == 2 => {
                if value(&items[0])
                    .zip(value(&items[1]))
                    .is_some_and(|(low, high)| low > high)
                {
                    return unclear(
                        &set.span,
                        "ends before it starts, so it may be a list; write `{…}` for a set",
                    );
                }
                let mut bounds = Vec::new();
                if !is_infinite(&items[0], true) {
                    bounds.push(self.comparison(
                        &items[0],
                        if *open == "[" { "≤" } else { "<" },
                        member,
                    )?);
                }
                if !is_infinite(&items[1], false) {
                    bounds.push(self.comparison(
                        member,
                        if *close == "]" { "≤" } else { "<" },
                        &items[1],
                    )?);
                }
                Ok(Bounds::exact(joined(bounds, " ∧ ", "True")))
            }
            Node::Sets(operation, sets) => {
                let mut parts = sets
                    .iter()
                    .map(|set| self.membership(member, set))
                    .collect::<Read<Vec<_>>>()?;
                if *operation == SetOperation::Difference {
                    parts
                        .iter_mut()
                        .skip(1)
                        .for_each(|part| *part = part.negated());
                }
                Ok(if *operation == SetOperation::Union {
                    Bounds::any(&parts)
                } else {
                    Bounds::all(&parts)
                })
            }
            _ => unclear(&set.span, "is not a set or an interval"),
        }
    }

    pub(super) fn inclusion(&mut self, left: &Expr, right: &Expr, is_mutual: bool) -> Read<Bounds> {
        let member = Expr::new(Node::Variable(MEMBER.into()), &left.span);
        self.scope.push((MEMBER.into(), Sort::Real, Known::Nothing));
        let (inner, outer) = (
            self.membership(&member, left)?,
            self.membership(&member, right)?,
        );
        self.scope.pop();
        let body = if is_mutual {
            inner.iff(&outer)
        } else {
            inner.implies(&outer)
        };
        Ok(body.map(|body| format!("∀ «{MEMBER}» : ℝ, {body}")))
    }
}
