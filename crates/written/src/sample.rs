//! A few values for the variables. They spare the kernel searches whose outcome is plain.

use std::collections::{BTreeMap, BTreeSet};

use dashu_ratio::RBig;

use crate::tree::{Expr, Node, Relation};
use crate::value::value_at;

/// Naturals, so that they suit a variable of any type.
const VALUES: [i64; 7] = [1, 2, 3, 5, 8, 0, 12];

pub(crate) struct Point(BTreeMap<String, i64>);

pub(crate) fn points(variables: &BTreeSet<String>) -> impl Iterator<Item = Point> {
    let rounds = [1, VALUES.len() - 1]
        .into_iter()
        .flat_map(|step| (0..VALUES.len()).map(move |start| (step, start)));
    rounds.map(|(step, start)| {
        let values = VALUES.into_iter().cycle().skip(start).step_by(step);
        Point(variables.iter().cloned().zip(values).collect())
    })
}

impl Point {
    pub(crate) fn value(&self, term: &Expr) -> Option<RBig> {
        value_at(term, &|name| self.0.get(name).copied().map(RBig::from))
    }

    /// Whether a comparison has values on both sides, and is false.
    pub(crate) fn refutes(&self, statement: &Expr) -> bool {
        let Node::Chain(chain) = &*statement.node else {
            return false;
        };
        chain.modulus.is_none()
            && chain.links().any(|(left, relation, right)| {
                self.value(left)
                    .zip(self.value(right))
                    .is_some_and(|(a, b)| match relation {
                        Relation::Equal => a != b,
                        Relation::Unequal => a == b,
                        Relation::Less => a >= b,
                        Relation::AtMost => a > b,
                        Relation::Greater => a <= b,
                        Relation::AtLeast => a < b,
                        _ => false,
                    })
            })
    }

    pub(crate) fn put_into(&self, expr: &Expr) -> Expr {
        expr.replaced(&mut |part| Some(Expr::integer(*self.0.get(part.name()?)?, &part.span)))
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let values: Vec<_> = self
            .0
            .iter()
            .map(|(name, value)| format!("{name} = {value}"))
            .collect();
        f.write_str(&values.join(", "))
    }
}
