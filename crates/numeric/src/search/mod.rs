//! Searches for a closed form. They only propose: a form counts once it is far simpler than the
//! digits that it explains (see `cost`), and the interval evaluator has confirmed it.

mod algebraic;
mod catalogue;
mod continued;
mod cost;
mod known;
mod lattice;
mod multiples;
mod sums;
mod target;

use std::collections::HashSet;

use rei_checker_support::deadline::Deadline;

use super::error::Fault;
use super::expression::{Expression, bits_for};
use super::verify::{Comparison, compare};
pub(crate) use catalogue::BasisError;
pub(super) use catalogue::Catalogue;
pub(super) use continued::{ContinuedFraction, continued_fractions};
pub(super) use target::Target;
use target::{Lens, View};

/// Forms this many bits costlier than the best are dropped.
const RUNNER_UP_BITS: f64 = 3.0;
const MAX_FITS: usize = 3;

/// Integers that make a sum of these terms zero. `x` is the value.
#[derive(Debug, Clone, Default)]
pub(super) struct Relation {
    pub(super) coefficients: Vec<i64>,
    pub(super) basis: Vec<String>,
}

/// A form that matches the value.
#[derive(Debug, Clone)]
pub(super) struct Fit {
    pub(super) form: String,
    /// None if a coefficient is too large for JSON.
    pub(super) relation: Option<Relation>,
    pub(super) digits_agreed: usize,
    pub(super) margin_bits: i64,
    /// Otherwise it is only a guess.
    pub(super) is_certain: bool,
    cost: f64,
}

pub(super) struct Search<'a> {
    target: &'a Target,
    deadline: &'a Deadline,
    tried: HashSet<String>,
    /// The cheapest first.
    fits: Vec<Fit>,
    max_cost: f64,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) max_terms: usize,
    pub(super) max_degree: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(target: &'a Target, deadline: &'a Deadline) -> Self {
        Self {
            target,
            deadline,
            tried: HashSet::new(),
            fits: Vec::new(),
            max_cost: target.guess_cost(),
        }
    }

    /// Certain fits if there are any, else guesses.
    pub(super) fn fits(mut self) -> Vec<Fit> {
        self.fits.retain(|fit| fit.cost <= self.max_cost);
        self.fits.truncate(MAX_FITS);
        self.fits
    }

    fn is_done(&self) -> bool {
        self.fits.first().is_some_and(|best| best.is_certain)
    }

    /// Every family, those with the plainest spelling first.
    pub(super) fn all(&mut self, catalogue: &Catalogue, reach: Reach) -> Result<(), Fault> {
        self.algebraic(2)?;
        self.constants(catalogue, reach.max_terms)?;
        self.stage(Lens::Plain, |search, x| {
            search.polynomials(x, 3..=reach.max_degree)
        })
    }

    /// Roots of integer polynomials, the lowest degree first.
    pub(super) fn algebraic(&mut self, max_degree: usize) -> Result<(), Fault> {
        self.rational()?;
        self.stage(Lens::Plain, |search, x| {
            search.polynomials(x, 2..=max_degree)
        })
    }

    /// Forms made of known constants.
    pub(super) fn constants(&mut self, known: &Catalogue, max_terms: usize) -> Result<(), Fault> {
        self.stage(Lens::Plain, |search, x| {
            search.multiples(x, &known.monomials)
        })?;
        self.stage(Lens::Plain, |search, x| {
            search.sums(x, &known.terms, max_terms)
        })?;
        let monomials = &known.monomials[..known.monomials.len().min(400)];
        let terms = &known.terms[..known.terms.len().min(12)];
        for lens in Lens::INDIRECT {
            self.stage(lens, |search, y| {
                search.multiples(y, monomials)?;
                search.polynomials(y, 2..=2)?;
                search.sums(y, terms, max_terms.min(2))
            })?;
        }
        self.stage(Lens::Logarithm, |search, y| {
            search.powers(y, &known.logarithms, max_terms)
        })
    }

    fn stage(
        &mut self,
        lens: Lens,
        search: impl FnOnce(&mut Self, &View) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.is_done() {
            return Ok(());
        }
        match self.target.view(lens, self.deadline)? {
            Some(view) => search(self, &view),
            None => Ok(()),
        }
    }

    /// Keeps a form if it is cheap enough and its text, evaluated afresh, has the value's digits.
    fn propose(
        &mut self,
        form: String,
        cost: f64,
        relation: Option<Relation>,
    ) -> Result<(), Fault> {
        let is_known = |fit: &Fit| fit.form == form && fit.cost <= cost;
        if cost > self.max_cost || self.tried.contains(&form) || self.fits.iter().any(is_known) {
            return Ok(());
        }
        let Some(digits_agreed) = self.confirm(&form)? else {
            self.tried.insert(form);
            return Ok(());
        };
        let is_certain = cost <= self.target.certain_cost();
        self.max_cost = self.max_cost.min(cost + RUNNER_UP_BITS);
        if is_certain {
            self.max_cost = self.max_cost.min(self.target.certain_cost());
        }
        self.fits.retain(|fit| fit.form != form);
        let place = self.fits.partition_point(|fit| fit.cost <= cost);
        let fit = Fit {
            form,
            relation,
            digits_agreed,
            margin_bits: self.target.margin_bits(cost),
            is_certain,
            cost,
        };
        self.fits.insert(place, fit);
        Ok(())
    }

    fn confirm(&self, form: &str) -> Result<Option<usize>, Fault> {
        let Ok(form) = form.parse::<Expression>() else {
            return Ok(None);
        };
        let (value, slack) = (&self.target.value, self.target.slack.as_ref());
        match compare(value, slack, &form, bits_for(value.digits()), self.deadline) {
            Ok(Comparison { fit, .. }) => Ok(fit.agrees.then_some(fit.digits_agreed)),
            Err(Fault::Timeout) => Err(Fault::Timeout),
            Err(_) => Ok(None),
        }
    }
}
