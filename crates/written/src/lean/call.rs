//! Functions from the table, and finite sums and products.

use super::{Bound, Condition, Lowering, Term};
use crate::error::Read;
use crate::functions::{Domain, Function, Known, Sort};
use crate::tree::{Expr, Series, Sign};
use crate::value::value;
use dashu_ratio::RBig;

impl Lowering<'_> {
    pub(super) fn require_in(
        &mut self,
        domain: Domain,
        term: &Term,
        part: &Expr,
        whole: &Expr,
    ) -> Read<()> {
        if matches!(domain, Domain::Positive | Domain::Base | Domain::Modulus)
            && Self::sign_of(term, part) != Known::Positive
        {
            match domain {
                Domain::Modulus => self.presume(Condition::of(
                    Bound::Positive,
                    term,
                    part,
                    whole,
                    "has a modulus or an argument that is not positive",
                ))?,
                Domain::Base => self.require(Condition::of(
                    Bound::Positive,
                    term,
                    part,
                    whole,
                    "has a base that is not positive",
                ))?,
                _ => self.require(Condition::of(
                    Bound::Positive,
                    term,
                    part,
                    whole,
                    "takes the logarithm of a number that is not positive",
                ))?,
            }
        }
        if domain == Domain::Base && value(part).is_none_or(|base| base == RBig::ONE) {
            self.require(Condition::of(
                Bound::NotOne,
                term,
                part,
                whole,
                "has the base 1",
            ))?;
        }
        if domain == Domain::NoTie {
            let shifted = format!("{} + 1 / 2", term.at(term.sort.max(Sort::Rat)));
            self.presume(
                Condition::new(
                    format!("⌊{shifted}⌋ < {shifted}"),
                    part,
                    whole,
                    "rounds a half, which authors do in different ways",
                )
                .unusual(),
            )?;
        }
        Ok(())
    }

    pub(super) fn call(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        whole: &Expr,
    ) -> Read<Term> {
        let mut terms = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let term = match function.takes.end() {
                Sort::Nat => self.natural(argument, whole)?,
                Sort::Int => self.integer(argument, whole)?,
                _ => self.term(argument)?,
            };
            self.require_in(
                function
                    .domains
                    .get(position)
                    .copied()
                    .unwrap_or(Domain::Any),
                &term,
                argument,
                whole,
            )?;
            terms.push(term);
        }
        let applied = |terms: &[Term]| {
            let sort = terms
                .iter()
                .map(|term| term.sort)
                .fold(*function.takes.start(), Sort::max);
            let exact = function
                .on_numerals
                .filter(|_| sort == Sort::Nat && terms.iter().all(|term| term.is_numerals));
            let mut pieces = exact.unwrap_or(function.lean).split('#');
            let mut lean = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let term = &terms[usize::from(piece.starts_with('1'))];
                lean += &if exact.is_some() {
                    term.lean.clone()
                } else {
                    term.at(sort)
                };
                lean += &piece[1..];
            }
            let sort = function.gives.unwrap_or(sort);
            let lean = if exact.is_some() {
                format!("({lean})")
            } else {
                format!("({lean} : {})", sort.lean())
            };
            Term {
                lean,
                sort,
                sign: function.sign,
                is_numerals: exact.is_some(),
            }
        };
        let (first, further) = terms.split_at(function.domains.len());
        Ok(further.iter().fold(applied(first), |so_far, next| {
            applied(&[so_far, next.clone()])
        }))
    }

    pub(super) fn series(&mut self, series: &Series, whole: &Expr) -> Read<Term> {
        let Series {
            is_product,
            index,
            from,
            to,
            body,
        } = series;
        let is_signed = value(from).map_or(self.term(from)?.sort == Sort::Int, |start| {
            start < RBig::ZERO
        });
        let sort = if is_signed { Sort::Int } else { Sort::Nat };
        let bound = if is_signed {
            Self::integer
        } else {
            Self::natural
        };
        let (lower, upper) = (bound(self, from, whole)?, bound(self, to, whole)?);
        let (start, end) = (lower.at(sort), upper.at(sort));
        let is_plain = match (value(from), value(to)) {
            (Some(start), Some(end)) => start <= end,
            (start, _) => start.is_some_and(|it| it.is_zero()),
        };
        if !is_plain {
            // An empty range is a convention, but one that ends earlier still is not.
            let ends = from.clone().plus(Sign::Plus, to.clone());
            let is_nested = self
                .scope
                .iter()
                .any(|(name, ..)| ends.variables().contains(name));
            let last = if is_nested {
                format!("{end} + 1")
            } else {
                end.clone()
            };
            self.presume(Condition::new(
                format!("{start} ≤ {last}"),
                &ends,
                whole,
                "ends before it starts",
            ))?;
        }
        self.scope
            .push((index.clone(), sort, Self::sign_of(&lower, from)));
        let range = format!("{} ∈ Finset.Icc {start} {end}", self.variable(index).lean);
        let (term, conditions) = self.collecting(|this| this.term(body))?;
        self.scope.pop();
        for mut condition in conditions {
            if condition.variables.remove(index) {
                condition
                    .variables
                    .extend(from.variables().into_iter().chain(to.variables()));
                condition = Condition {
                    lean: format!("∀ {range}, {}", condition.lean),
                    test: None,
                    ..condition
                };
            }
            self.require(condition)?;
        }
        let symbol = if *is_product { '∏' } else { '∑' };
        let sign = if *is_product {
            term.sign
        } else {
            term.sign.min(Known::NonNegative)
        };
        Ok(Term::new(
            format!(
                "({symbol} {range}, {} : {})",
                term.at(term.sort),
                term.sort.lean()
            ),
            term.sort,
            sign,
        ))
    }
}
