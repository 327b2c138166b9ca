//! Congruences and remainders.

use super::Parser;
use crate::doubt::Doubt;
use crate::error::{Read, unclear};
use crate::functions::REMAINDER;
use crate::tree::{Chain, Expr, Factor, Node, Relation};

/// The two sides of a `mod` that no brackets enclose.
fn bare_remainder(side: &Expr) -> Option<&[Expr]> {
    match &*side.node {
        Node::Call(function, operands) if **function == REMAINDER && !side.bracketed => {
            Some(operands)
        }
        _ => None,
    }
}

impl Parser<'_> {
    pub(super) fn at_modulus(&self) -> bool {
        self.peek().is("pmod") || self.peek().is("(") && self.ahead(1).is("mod")
    }

    pub(super) fn modulus(&mut self) -> Read<Option<Expr>> {
        if !self.at_modulus() {
            return Ok(None);
        }
        if self.advance().is("pmod") {
            return if self.peek().is("{") {
                self.argument()
            } else {
                self.factor()
            }
            .map(Some);
        }
        self.advance();
        let modulus = self.nested(Self::sum)?;
        if self.eat(")") {
            Ok(Some(modulus))
        } else {
            self.unexpected("stands where `)` should be")
        }
    }

    /// `a ≡ b mod m` and `a = b (mod m)` as congruences, and `≡` with no modulus as an identity.
    pub(super) fn with_modulus(&mut self, mut chain: Chain, start: usize) -> Read<Chain> {
        use Relation::{Congruent, Equal, Incongruent, Unequal};
        let span = self.since(start);
        let is_congruence = chain
            .relations
            .iter()
            .any(|it| matches!(it, Congruent | Incongruent));
        let remainders = chain.sides.iter().filter_map(bare_remainder).count();
        let last = chain.sides.len() - 1;
        if let Some([operand, modulus]) =
            bare_remainder(&chain.sides[last]).filter(|_| chain.modulus.is_none())
            && (is_congruence
                || remainders == 1
                    && chain
                        .relations
                        .iter()
                        .all(|it| matches!(it, Equal | Unequal)))
        {
            let is_plain = is_congruence
                || chain.relations.iter().all(|it| *it == Equal) && chain.sides[0].is_closed();
            if is_plain || !self.choices.otherwise(Doubt::Remainder, &span) {
                (chain.sides[last], chain.modulus) = (operand.clone(), Some(modulus.clone()));
            }
        } else if chain.sides[1..last]
            .iter()
            .any(|side| bare_remainder(side).is_some())
            && bare_remainder(&chain.sides[0]).is_none()
        {
            self.choices.beware(&span, Doubt::Remainder.advice());
        }
        let is_closed = chain.sides.iter().all(Expr::is_closed);
        for relation in &mut chain.relations {
            *relation = match (*relation, chain.modulus.is_some()) {
                (Equal, true) if !is_congruence => Congruent,
                (Unequal, true) => Incongruent,
                (Congruent, false) if !is_closed => {
                    self.choices.beware(
                        &span,
                        "could be an identity or a congruence; write `=`, or the modulus",
                    );
                    Equal
                }
                (Congruent | Incongruent, false) => {
                    return unclear(&span, "has no modulus; add `(mod …)`");
                }
                (Equal | Congruent | Incongruent, true) | (_, false) => *relation,
                _ => return unclear(&span, "has a modulus on a relation that takes none"),
            };
        }
        Ok(chain)
    }

    /// `17 ÷ 5 = 3 remainder 2`.
    pub(super) fn division(&mut self, chain: &Chain, start: usize) -> Read<Expr> {
        let remainder = self.factor()?;
        let span = self.since(start);
        let ([left, quotient], [Relation::Equal]) = (&chain.sides[..], &chain.relations[..]) else {
            return unclear(&span, "is not one division with its remainder");
        };
        let Node::Product(factors) = &*left.node else {
            return unclear(&left.span, "is not a division");
        };
        let [(_, dividend), (Factor::Over, divisor)] = &factors[..] else {
            return unclear(&left.span, "is not one division");
        };
        let whole = Expr::new(
            Node::Call(&crate::functions::FLOOR, vec![left.clone()]),
            &span,
        );
        let rest = Expr::new(
            Node::Call(&REMAINDER, vec![dividend.clone(), divisor.clone()]),
            &span,
        );
        let parts = vec![
            whole.related(Relation::Equal, quotient.clone()),
            rest.related(Relation::Equal, remainder),
        ];
        Ok(self.made(Node::And(parts), start))
    }
}
