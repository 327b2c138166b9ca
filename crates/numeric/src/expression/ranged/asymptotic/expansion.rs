//! The first terms of a function as t → ∞, with a bound on the rest, and their arithmetic.

use std::cmp::Ordering;

use dashu_base::Sign;

use super::coefficient::Coefficient;
use super::order::{Order, merged};
use super::{Far, UNKNOWN};
use crate::error::Fault;

pub(super) type Term = (Coefficient, Order);
pub(super) type Expanded = Result<Expansion, Fault>;

/// Terms that cancel may leave a function far below its first one, to which it rises later. If the
/// others are less than this many times the first, that rise is slight.
const MAX_SPREAD: f64 = 16.0;

/// At most some constant times the order, from some t on.
#[derive(Clone, Default)]
pub(super) struct Bound {
    pub(super) order: Order,
    /// The logarithm of what that constant seems to be at the last sample.
    pub(super) size: f64,
}

/// The default is exactly zero.
#[derive(Clone, Default)]
pub(super) struct Expansion {
    /// The largest first, and all above the rest.
    pub(super) terms: Vec<Term>,
    pub(super) rest: Option<Bound>,
}

pub(super) enum Limit {
    Infinite(Sign),
    /// With the difference from it, which tends to zero.
    Finite(Coefficient, Expansion),
}

impl From<Term> for Expansion {
    fn from(term: Term) -> Self {
        Self::exact(Vec::from_iter((!term.0.is_zero()).then_some(term)))
    }
}

impl From<Coefficient> for Expansion {
    fn from(constant: Coefficient) -> Self {
        (constant, Order::default()).into()
    }
}

impl From<Option<Bound>> for Expansion {
    fn from(rest: Option<Bound>) -> Self {
        let terms = Vec::new();
        Self { terms, rest }
    }
}

pub(super) fn fraction(above: i32, below: u32) -> Expansion {
    Coefficient::fraction(above, below).into()
}

pub(super) fn whole(number: i32) -> Expansion {
    fraction(number, 1)
}

/// t to a power other than 0.
pub(super) fn power_of_t(power: i32) -> Expansion {
    (Coefficient::whole(1), Order::power(power, 1)).into()
}

fn bound_of((coefficient, order): &Term) -> Bound {
    let (order, size) = (order.clone(), coefficient.size());
    Bound { order, size }
}

impl Expansion {
    pub(super) fn exact(terms: Vec<Term>) -> Self {
        Self { terms, rest: None }
    }

    /// `None` for zero.
    pub(super) fn order(&self) -> Option<&Order> {
        let first = self.terms.first().map(|term| &term.1);
        first.or(self.rest.as_ref().map(|rest| &rest.order))
    }

    pub(super) fn constant(&self) -> Option<Coefficient> {
        match (&self.terms[..], &self.rest) {
            ([], None) => Some(Coefficient::whole(0)),
            ([(constant, order)], None) if order.is_one() => Some(constant.clone()),
            _ => None,
        }
    }

    pub(super) fn negated(&self) -> Self {
        let terms = self.terms.iter().map(|it| (it.0.negated(), it.1.clone()));
        Self {
            terms: terms.collect(),
            rest: self.rest.clone(),
        }
    }

    pub(super) fn signed(&self, sign: Sign) -> Self {
        match sign {
            Sign::Positive => self.clone(),
            Sign::Negative => self.negated(),
        }
    }

    /// Without its first terms.
    pub(super) fn after(&self, count: usize) -> Self {
        Self {
            terms: self.terms[count..].to_vec(),
            rest: self.rest.clone(),
        }
    }
}

impl Far<'_> {
    fn larger(&self, left: Option<Bound>, right: Option<Bound>) -> Result<Option<Bound>, Fault> {
        let (Some(a), Some(b)) = (&left, &right) else {
            return Ok(left.or(right));
        };
        let ratio = self.product(&b.order, &a.order.recip())?;
        let (order, size) = match self.against_one(&ratio)? {
            Ordering::Greater => (&b.order, b.size.max(a.size - self.size(&ratio))),
            _ => (&a.order, a.size.max(b.size + self.size(&ratio))),
        };
        let order = order.clone();
        Ok(Some(Bound { order, size }))
    }

    /// Only a bound on all of it.
    pub(super) fn blurred(&self, x: &Expansion) -> Expanded {
        let mut terms = x.terms.iter().map(bound_of);
        let bound = terms.try_fold(x.rest.clone(), |rest, term| self.larger(rest, Some(term)))?;
        Ok(bound.into())
    }

    pub(super) fn plus(&self, x: &Expansion, y: &Expansion) -> Expanded {
        let mut sum = Expansion::from(self.larger(x.rest.clone(), y.rest.clone())?);
        for term in merged(&x.terms, &y.terms, |a, b| self.compare(a, b))? {
            let rank = (sum.rest.as_ref()).map(|rest| self.compare(&term.1, &rest.order));
            match rank.transpose()?.is_none_or(Ordering::is_gt) && sum.terms.len() < self.length {
                true => sum.terms.push(term),
                false => sum.rest = self.larger(sum.rest, Some(bound_of(&term)))?,
            }
        }
        Ok(sum)
    }

    pub(super) fn minus(&self, x: &Expansion, y: &Expansion) -> Expanded {
        self.plus(x, &y.negated())
    }

    pub(super) fn sum(&self, parts: &[Expansion]) -> Expanded {
        (parts.iter()).try_fold(Expansion::default(), |sum, part| self.plus(&sum, part))
    }

    pub(super) fn times(&self, x: &Expansion, y: &Expansion) -> Expanded {
        let mut total = Expansion::default();
        for (rest, other) in [(&x.rest, y), (&y.rest, x)] {
            if let Some(a) = rest
                && let Some(b) = self.blurred(other)?.rest
            {
                let (order, size) = (self.product(&a.order, &b.order)?, a.size + b.size);
                total.rest = self.larger(total.rest, Some(Bound { order, size }))?;
            }
        }
        for a in &x.terms {
            let term = |b: &Term| Ok((a.0.times(&b.0)?, self.product(&a.1, &b.1)?));
            let row = y.terms.iter().map(term).collect::<Result<_, Fault>>()?;
            total = self.plus(&total, &Expansion::exact(row))?;
        }
        Ok(total)
    }

    pub(super) fn over(&self, x: &Expansion, y: &Expansion) -> Expanded {
        let (first, small) = self.factored(y)?;
        let inverse = Expansion::from((first.0.recip()?, first.1.recip()));
        let series = self.series(&small.negated(), |_| (1, 1))?;
        self.times(&self.times(x, &inverse)?, &self.plus(&whole(1), &series)?)
    }

    pub(super) fn raised(&self, x: &Expansion, power: u16) -> Expanded {
        if power == 0 {
            return Ok(whole(1));
        }
        let half = self.raised(x, power / 2)?;
        let square = self.times(&half, &half)?;
        match power % 2 {
            0 => Ok(square),
            _ => self.times(&square, x),
        }
    }

    /// As its first term, which has a sign, times 1 + something small.
    pub(super) fn factored(&self, x: &Expansion) -> Result<(Term, Expansion), Fault> {
        let first = x.terms.first().filter(|it| it.0.value.sign().is_some());
        let first = first.ok_or(UNKNOWN)?;
        let small = self.times(&x.after(1), &(first.0.recip()?, first.1.recip()).into())?;
        self.expect_small(&small);
        Ok((first.clone(), small))
    }

    pub(super) fn sign(&self, x: &Expansion) -> Result<Sign, Fault> {
        self.factored(x)?.0.0.value.sign().ok_or(UNKNOWN)
    }

    /// What tends to zero must be below 1/2 by the last sample.
    fn expect_small(&self, small: &Expansion) {
        self.expect(self.magnitude(small, 0.0) < 0.5);
    }

    /// That of all its parts together at the last sample, over exp(`unit`).
    fn magnitude(&self, x: &Expansion, unit: f64) -> f64 {
        let parts = x.terms.iter().map(bound_of).chain(x.rest.clone());
        let sizes = parts.map(|part| (part.size - unit + self.size(&part.order)).exp());
        sizes.sum()
    }

    /// This power of it must be near that of its first term by the last sample.
    pub(super) fn expect_settled(&self, x: &Expansion, power: u16) -> Result<(), Fault> {
        let spread = match x.terms.first() {
            Some((first, order)) => {
                let scale = (Coefficient::whole(1), order.recip()).into();
                self.magnitude(&self.times(&x.after(1), &scale)?, first.size())
            }
            // It may be anywhere within a bound.
            None => x.rest.is_some().into(),
        };
        self.expect(spread * f64::from(power) < MAX_SPREAD);
        Ok(())
    }

    /// How many of its terms tend to infinity.
    pub(super) fn count_large(&self, x: &Expansion) -> Result<usize, Fault> {
        for (count, term) in x.terms.iter().enumerate() {
            if self.against_one(&term.1)?.is_le() {
                return Ok(count);
            }
        }
        Ok(x.terms.len())
    }

    /// Whether it has a term that tends to infinity, which must be above 1 by the last sample.
    pub(super) fn is_large(&self, x: &Expansion) -> Result<bool, Fault> {
        let first = x.terms[..self.count_large(x)?].first();
        self.expect(first.is_none_or(|it| it.0.size() + self.size(&it.1) > 0.0));
        Ok(first.is_some())
    }

    pub(super) fn vanishes(&self, x: &Expansion) -> Result<bool, Fault> {
        let rank = x.order().map(|order| self.against_one(order));
        Ok(rank.transpose()?.is_none_or(Ordering::is_lt))
    }

    /// `None` if only a bound is known, which does not tend to zero.
    pub(super) fn limit(&self, x: &Expansion) -> Result<Option<Limit>, Fault> {
        if self.is_large(x)? {
            return Ok(Some(Limit::Infinite(self.sign(x)?)));
        }
        let (limit, small) = match x.terms.first() {
            Some((limit, order)) if order.is_one() => (limit.clone(), x.after(1)),
            _ => (Coefficient::whole(0), x.clone()),
        };
        if !self.vanishes(&small)? {
            return Ok(None);
        }
        self.expect_small(&small);
        Ok(Some(Limit::Finite(limit, small)))
    }

    /// A convergent power series, from the first power on, in something that tends to zero.
    pub(super) fn series(
        &self,
        small: &Expansion,
        fraction_at: impl Fn(u32) -> (i32, u32),
    ) -> Expanded {
        let (mut sum, mut power) = (Expansion::default(), small.clone());
        for (above, below) in (1..).map(fraction_at).take(self.length) {
            sum = self.plus(&sum, &self.times(&fraction(above, below), &power)?)?;
            power = self.times(&power, small)?;
        }
        self.plus(&sum, &self.blurred(&power)?)
    }
}
