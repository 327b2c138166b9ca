//! One line's readings, and what its form suggests about its part in a solution.

use std::collections::{BTreeMap, BTreeSet};

use crate::claim::readings;
use crate::doubt::Choices;
use crate::error::{Read, Span, quote};
use crate::lex::Token;
use crate::parse::{Parser, assignment};
use crate::tree::{Chain, Expr, Factor, Node, Relation};
use crate::units::{Dimension, Unit};

#[derive(Clone)]
pub(super) struct Reading {
    pub(super) choices: Choices,
    pub(super) tree: Expr,
    /// The unit in which it counts each dimension.
    pub(super) units: BTreeMap<Dimension, &'static Unit>,
    pub(super) is_rival: bool,
    pub(super) caution: Option<String>,
    pub(super) doubt: Option<String>,
}

pub struct Statement {
    /// The usual one is the first.
    pub(super) readings: Vec<Reading>,
}

fn chain(expr: &Expr) -> Option<&Chain> {
    if let Node::Chain(chain) = &*expr.node {
        Some(chain)
    } else {
        None
    }
}

fn is_equation(expr: &Expr) -> bool {
    chain(expr).is_some_and(|chain| {
        chain
            .relations
            .iter()
            .all(|relation| *relation == Relation::Equal)
    })
}

/// One variable stands alone, among constants: `x = 2`, `1 < x < 3`, `x ∈ [0, 1]`.
fn is_isolated(expr: &Expr) -> bool {
    match &*expr.node {
        Node::And(parts) | Node::Or(parts) => parts.iter().all(is_isolated),
        Node::Chain(chain) => {
            let is_name = |side: &Expr| {
                side.name().is_some()
                    || matches!(&*side.node, Node::List { items, .. } if items.iter().all(|it| it.name().is_some()))
            };
            chain
                .sides
                .iter()
                .filter(|side| !side.is_closed())
                .map(is_name)
                .eq([true])
        }
        node => matches!(node, Node::Is(subject, _) if subject.name().is_some()),
    }
}

impl Statement {
    pub(super) fn read(text: &str, tokens: &[Token]) -> Read<Self> {
        let said = |span: &Span, cause: &str| format!("{} {cause}", quote(text, span));
        let all = readings(|choices| {
            let mut parser = Parser::new(text, tokens, choices);
            let tree = parser.whole()?;
            parser.check_line(&tree)?;
            Ok((tree, parser.references))
        })?;
        let reading = |(position, (choices, (tree, units))): (usize, (Choices, _))| Reading {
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
            units,
        };
        Ok(Self {
            readings: all.into_iter().enumerate().map(reading).collect(),
        })
    }

    pub(super) fn tree(&self) -> &Expr {
        &self.readings[0].tree
    }

    /// Each reading's tree, changed.
    pub(super) fn map(&self, change: impl Fn(&Expr) -> Option<Expr>) -> Option<Self> {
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

    /// Under an equation in `x`, all of `x = 2 and x = 3`, `x_1 = 2, x_2 = 3` and `x - 2 = 0, x - 3 = 0` list cases.
    pub(super) fn list_cases(&mut self, known: &BTreeSet<String>) {
        for Reading { tree, caution, .. } in &mut self.readings {
            let gives_values = is_isolated(tree);
            *tree = tree.replaced(&mut |part| {
                let (letter, _) = part
                    .name()
                    .filter(|name| gives_values && !known.contains(*name))?
                    .split_once('_')?;
                known
                    .contains(letter)
                    .then(|| Expr::new(Node::Variable(letter.into()), &part.span))
            });
            let has_one_variable = tree.variables().len() == 1;
            if let Node::And(parts) = &mut *tree.node
                && has_one_variable
                && parts.iter().all(|it| is_equation(it) && !it.is_closed())
            {
                (*tree.node, *caution) = (Node::Or(std::mem::take(parts)), None);
            }
        }
    }

    pub(super) fn first_premise(&self) -> Option<Self> {
        self.map(|tree| match &*tree.conjuncts().first()?.node {
            Node::Implies(first, _) | Node::Iff(first, _) => {
                Some(first.clone()).filter(|first| !first.is_closed())
            }
            _ => None,
        })
    }

    /// Where the side is that a next line would go on from.
    pub(super) fn last_side(&self) -> Option<Span> {
        match chain(self.tree()) {
            Some(chain) => chain.sides.last().map(|side| side.span.clone()),
            None => Some(self.tree().span.clone()).filter(|_| !self.tree().is_statement()),
        }
    }

    /// Those of any reading.
    pub fn variables(&self) -> BTreeSet<String> {
        self.readings
            .iter()
            .flat_map(|reading| reading.tree.variables())
            .collect()
    }

    pub fn relations(&self) -> usize {
        self.tree()
            .conjuncts()
            .into_iter()
            .map(|part| chain(part).map_or(1, |chain| chain.relations.len()))
            .sum()
    }

    /// How many relations it has that do more than restrict a variable, as `x > 0` and `x - 2 ≠ 0` do.
    pub fn constraints(&self) -> usize {
        let count = |part: &Expr| match chain(part) {
            _ if part.is_closed() => 0,
            Some(chain) if is_equation(part) => chain.relations.len(),
            Some(chain) if chain.relations == [Relation::Unequal] => 0,
            _ => usize::from(!is_isolated(part) || part.has(|node| matches!(node, Node::Or(_)))),
        };
        self.tree().conjuncts().into_iter().map(count).sum()
    }

    /// It gives the values or the range of its variables.
    pub fn is_solved(&self) -> bool {
        is_isolated(self.tree())
    }

    /// It says something of all values or of some, and so is no equation to solve.
    pub fn is_general(&self) -> bool {
        self.tree().has_arrow()
    }

    pub fn has_inequality(&self) -> bool {
        self.tree()
            .parts()
            .filter_map(chain)
            .flat_map(|it| &it.relations)
            .any(|it| it.is_order() || *it == Relation::In)
    }

    pub fn is_linear(&self) -> bool {
        self.tree().is_linear()
    }

    pub fn is_polynomial(&self) -> bool {
        self.tree().parts().all(|part| match &*part.node {
            Node::Product(factors) => factors
                .iter()
                .all(|(by, factor)| *by == Factor::Times || factor.is_closed()),
            Node::Power(_, exponent) => exponent.digits().is_some() || part.is_closed(),
            Node::Root { .. } | Node::Call(..) => part.is_closed(),
            _ => true,
        })
    }

    /// As an equation to solve often has, and an identity seldom.
    pub fn has_constant_side(&self) -> bool {
        let has_one =
            |part: &Expr| chain(part).is_some_and(|chain| chain.sides.iter().any(Expr::is_closed));
        self.tree().conjuncts().into_iter().any(has_one)
    }

    /// It ends in 0, or in arithmetic that is still to be done, as where a value is put in.
    pub fn may_set_value(&self) -> bool {
        let is_plain = |side: &Expr| {
            side.parts().filter(|part| part.is_number()).count() <= 2
                && !side.has(|it| matches!(it, Node::Power(..)))
        };
        let last = chain(self.tree()).and_then(|chain| chain.sides.last());
        last.is_some_and(|side| side.digits() == Some(0) || side.is_closed() && !is_plain(side))
    }

    /// The variables that its first side lacks.
    pub fn gained_variables(&self) -> BTreeSet<String> {
        let first = chain(self.tree()).map(|chain| chain.sides[0].variables());
        &self.variables() - &first.unwrap_or_default()
    }

    pub fn starts_like(&self, other: &Self) -> bool {
        chain(self.tree())
            .zip(chain(other.tree()))
            .is_some_and(|(a, b)| a.sides[0] == b.sides[0])
    }

    /// `y = …`, which may give a term a name.
    pub fn names_a_term(&self) -> bool {
        assignment(self.tree())
            .is_some_and(|(name, term)| name.variables().is_disjoint(&term.variables()))
    }

    /// Of `y = a = b`, the part after the name.
    pub fn without_name(&self) -> Option<Self> {
        let rest = self.map(|tree| {
            let Chain {
                sides,
                relations,
                modulus,
            } = chain(tree)?;
            let rest = Chain {
                sides: sides[1..].to_vec(),
                relations: relations[1..].to_vec(),
                modulus: modulus.clone(),
            };
            (relations.len() > 1).then(|| Expr::new(Node::Chain(rest), &tree.span))
        });
        rest.filter(|_| self.names_a_term())
    }
}
