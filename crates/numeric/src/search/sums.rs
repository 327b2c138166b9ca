//! Sums of rational multiples of constants, and products of their rational powers.

use super::catalogue::Term;
use super::cost::{self, Family};
use super::lattice::{Entry, relation};
use super::{Fault, Relation, Search, View};
use crate::spelling::{Sum, joined, power, quotient};

/// Triples are taken from this many of the commonest terms, or from more if one of them is 1.
const TRIPLE_POOL: usize = 14;
const TRIPLE_POOL_WITH_ONE: usize = 25;
/// Longer sums are sought among this many of the commonest terms at once.
const POOLS: [usize; 8] = [5, 8, 12, 16, 20, 25, 34, 48];
/// With fewer bits for each term than this, chance relations hide any true one.
const MIN_BITS_PER_TERM: f64 = 4.0;

/// The coefficient of the value, and the terms whose coefficient is not zero.
struct Combination<'t> {
    denominator: i64,
    parts: Vec<(i64, &'t Term)>,
}

impl<'t> Combination<'t> {
    fn new(coefficients: &[i64], terms: &[&'t Term]) -> Self {
        let parts = coefficients[1..]
            .iter()
            .zip(terms)
            .map(|(c, term)| (-c, *term));
        Self {
            denominator: coefficients[0],
            parts: parts.filter(|part| part.0 != 0).collect(),
        }
    }

    fn cost(&self) -> f64 {
        if self.parts.is_empty() {
            return f64::INFINITY;
        }
        let numerators: Vec<i64> = self.parts.iter().map(|part| part.0).collect();
        cost::of_choice(self.parts.iter().map(|part| part.1.cost))
            + cost::of_coefficients(&numerators, self.denominator)
    }

    fn relation(&self, view: &View, name: impl Fn(&Term) -> String) -> Relation {
        let mut relation = Relation {
            coefficients: vec![self.denominator],
            basis: vec![view.name()],
        };
        for (numerator, term) in &self.parts {
            relation.coefficients.push(-numerator);
            relation.basis.push(name(term));
        }
        relation
    }
}

impl Search<'_> {
    pub(super) fn sums(&mut self, view: &View, terms: &[Term], most: usize) -> Result<(), Fault> {
        for (k, last) in terms.iter().enumerate().filter(|_| most >= 1) {
            self.sum_of(view, &[last])?;
            for middle in terms[..k].iter().filter(|_| most >= 2) {
                self.sum_of(view, &[middle, last])?;
            }
        }
        for (k, last) in terms.iter().enumerate().take(TRIPLE_POOL_WITH_ONE) {
            for (j, middle) in terms[..k].iter().enumerate().filter(|_| most >= 3) {
                let firsts = if k < TRIPLE_POOL { j } else { j.min(1) };
                for first in &terms[..firsts] {
                    self.sum_of(view, &[first, middle, last])?;
                }
            }
        }
        for pool in self
            .pools(terms, most)
            .into_iter()
            .filter(|pool| pool.len() > 3)
        {
            self.sum_of(view, &pool)?;
        }
        Ok(())
    }

    fn pools<'t>(&self, terms: &'t [Term], most: usize) -> Vec<Vec<&'t Term>> {
        let mut sizes = POOLS.map(|size| size.min(most).min(terms.len())).to_vec();
        sizes.dedup();
        sizes.retain(|&size| size as f64 * MIN_BITS_PER_TERM <= self.target.evidence);
        sizes
            .iter()
            .map(|&size| terms[..size].iter().collect())
            .collect()
    }

    fn combination<'t>(
        &self,
        view: &View,
        terms: &[&'t Term],
        family: f64,
    ) -> Result<Option<Combination<'t>>, Fault> {
        let spare = self.max_cost - family;
        let is_hopeless = terms.len() <= 3
            && cost::of_choice(terms.iter().map(|term| term.cost)) + 3.0 * terms.len() as f64
                > spare;
        if is_hopeless || (self.is_done() && terms.len() > 1) {
            return Ok(None);
        }
        let entries = terms.iter().map(|term| &term.entry);
        let entries: Vec<&Entry> = [&view.entry].into_iter().chain(entries).collect();
        let is_simple = |coefficients: &[i64]| {
            // An integer costs more than its logarithm, unless it is a shared denominator.
            let largest = coefficients
                .iter()
                .map(|c| c.unsigned_abs())
                .max()
                .unwrap_or(1);
            f64::from(largest.ilog2()) < spare
                && Combination::new(coefficients, terms).cost() <= spare
        };
        let found = relation(&entries, is_simple, self.deadline)?;
        Ok(found.map(|coefficients| Combination::new(&coefficients, terms)))
    }

    fn sum_of(&mut self, view: &View, terms: &[&Term]) -> Result<(), Fault> {
        let family = view.lens.cost() + Family::Sum.cost();
        let Some(found) = self.combination(view, terms, family)? else {
            return Ok(());
        };
        let mut sum = Sum::default();
        for (numerator, term) in &found.parts {
            sum.add(*numerator, found.denominator.unsigned_abs(), &term.text);
        }
        let relation = found.relation(view, |term| term.text.clone());
        self.propose(
            view.undo(&sum.text_from_positive()),
            family + found.cost(),
            Some(relation),
        )
    }

    /// A sum of logarithms, written as a product.
    pub(super) fn powers(&mut self, view: &View, logs: &[Term], most: usize) -> Result<(), Fault> {
        for pool in self.pools(logs, most) {
            let Some(found) = self.combination(view, &pool, Family::Powers.cost())? else {
                continue;
            };
            let (mut above, mut below) = ("1".to_owned(), "1".to_owned());
            for (numerator, base) in &found.parts {
                let side = if *numerator > 0 {
                    &mut above
                } else {
                    &mut below
                };
                *side = joined(side, &power(&base.text, numerator.abs(), found.denominator));
            }
            let relation = found.relation(view, |base| format!("log({})", base.text));
            let cost = Family::Powers.cost() + found.cost();
            self.propose(
                view.with_sign(&quotient(&above, &below)),
                cost,
                Some(relation),
            )?;
        }
        Ok(())
    }
}
