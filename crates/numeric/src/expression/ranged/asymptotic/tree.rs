//! The expansion of a whole form, given one for each of its variables.

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

use super::super::{End, Operation, Ranged};
use super::coefficient::{BITS, Coefficient};
use super::expansion::{Expanded, Expansion, Limit, power_of_t, whole};
use super::order::Order;
use super::{Far, PERIOD, UNKNOWN};
use crate::ball::Constant;
use crate::expression::evaluate::Scope;
use crate::expression::{Expression, Function, Role};
use crate::real::Real;

/// An inner estimate is costly, and only its size matters here.
const ESTIMATE_BITS: usize = 64;

#[derive(Clone)]
pub(super) struct Tree<'a> {
    far: &'a Far<'a>,
    /// With a placeholder for each of `variables`, so that inner ranges find their own.
    scope: Scope<'a>,
    /// The level of the first of `variables`. Those of the ranges outside are constants.
    level: usize,
    /// Each with whether it is a whole number.
    variables: Vec<(Expansion, bool)>,
    /// t runs through multiples of [`PERIOD`] only.
    is_periodic: bool,
}

fn uses(form: &Expression, levels: std::ops::Range<usize>) -> bool {
    form.has(&|part| matches!(part, Expression::Bound(_, level) if levels.contains(level)))
}

/// Lists the factors of a product, and of any product in it.
fn flatten(form: &Expression, role: Role, factors: &mut Vec<(Role, Expression)>) {
    let Expression::Product(parts) = form else {
        return factors.push((role, form.clone()));
    };
    for (own, part) in parts {
        let role = [Role::Factor, Role::Divisor][usize::from(*own != role)];
        flatten(part, role, factors);
    }
}

impl<'a> Tree<'a> {
    pub(super) fn new(far: &'a Far<'a>, scope: &Scope<'a>, is_periodic: bool) -> Self {
        Self {
            far,
            scope: scope.clone(),
            level: scope.depth(),
            variables: Vec::new(),
            is_periodic,
        }
    }

    pub(super) fn with(&self, variable: Expansion, is_whole: bool) -> Self {
        let mut tree = self.clone();
        tree.scope = self.scope.with(Real::integer(0));
        tree.variables.push((variable, is_whole));
        tree
    }

    fn varies(&self, form: &Expression) -> bool {
        uses(form, self.level..self.scope.depth())
    }

    /// The work is in `combine`, so that each level of the recursion takes little stack.
    pub(super) fn expand(&self, form: &Expression) -> Expanded {
        let parts: Result<Vec<_>, _> = match form {
            Expression::Ranged(_) => Ok(Vec::new()),
            _ => form.parts().into_iter().map(|it| self.expand(it)).collect(),
        };
        match parts.and_then(|parts| self.combine(form, &parts)) {
            result if self.varies(form) => result,
            Ok(exact) if exact.constant().is_some() => Ok(exact),
            _ => self.evaluated(form),
        }
    }

    fn evaluated(&self, form: &Expression) -> Expanded {
        let bits = [ESTIMATE_BITS, BITS][usize::from(form.is_proved())];
        let value = form.value(bits, &self.scope)?;
        // The text has every digit, and the tree tells a variable from a constant of its name.
        Ok(Coefficient::named(format!("{form} {form:?}"), value).into())
    }

    #[inline(never)]
    fn combine(&self, form: &Expression, parts: &[Expansion]) -> Expanded {
        let far = self.far;
        match (form, parts) {
            (Expression::Constant(Constant::Pi), _) => far.pi(1, 1),
            (Expression::Constant(Constant::E), _) => far.exp(&whole(1)),
            (Expression::Constant(Constant::GoldenRatio), _) => {
                far.over(&far.plus(&whole(1), &far.sqrt(&whole(5))?)?, &whole(2))
            }
            (Expression::Bound(_, level), _) if self.varies(form) => {
                Ok(self.variables[level - self.level].0.clone())
            }
            (Expression::Ranged(inner), _) if self.varies(form) => self.inner(inner),
            (Expression::Negated(_), [x]) => Ok(x.negated()),
            (Expression::Sum(_), _) => far.sum(parts),
            (Expression::Product(factors), _) => {
                (factors.iter().zip(parts)).try_fold(whole(1), |x, (factor, y)| match factor {
                    (Role::Factor, _) => far.times(&x, y),
                    // A bound cannot be divided by, but 1/∏f is ∏(1/f).
                    (_, Expression::Ranged(inner))
                        if inner.operation == Operation::Product && y.terms.is_empty() =>
                    {
                        let mut inner = inner.clone();
                        let one = (Role::Factor, crate::expression::parser::integer(1));
                        inner.body = Expression::Product(vec![one, (Role::Divisor, inner.body)]);
                        far.times(&x, &self.inner(&inner)?)
                    }
                    (Role::Divisor, _) => far.over(&x, y),
                })
            }
            (Expression::Power(_, power), [x, y]) => {
                let is_negative = |it: &(Coefficient, _)| it.0.value.sign() == Some(Sign::Negative);
                match x.terms.first().is_some_and(is_negative) {
                    true => far.times(&self.alternation(power, y)?, &far.pow(&far.abs(x)?, y)?),
                    false => far.pow(x, y),
                }
            }
            (Expression::Call(Function::Binomial, of), [a, k]) if far.is_large(k)? => {
                match a.constant() {
                    Some(a) => {
                        far.times(&self.alternation(&of[1], k)?, &far.binomial_series(&a, k)?)
                    }
                    None => far.call(Function::Binomial, parts),
                }
            }
            // A wave would stand for a number that is known.
            (Expression::Call(Function::Floor | Function::Ceiling, _), _) if !self.varies(form) => {
                Err(UNKNOWN)
            }
            (Expression::Call(function, _), _) => far.call(*function, parts),
            _ => Err(UNKNOWN),
        }
    }

    /// −1 to a power, which must be whole.
    fn alternation(&self, form: &Expression, power: &Expansion) -> Expanded {
        let is_odd = |(multiple, order): &(Coefficient, Order)| {
            let degree = usize::try_from(order.degree()?).ok();
            let degree = degree.filter(|it| *it == 0 || self.is_periodic && *it < 64)?;
            let at_period = multiple.value.exact()? * IBig::from(PERIOD).pow(degree);
            let is_odd = at_period.numerator().bit(0);
            (at_period.is_int() && (degree == 0 || !is_odd)).then_some(is_odd)
        };
        self.far.has_signs.update(|it| it || self.varies(form));
        let terms: Option<Vec<_>> = power.terms.iter().map(is_odd).collect();
        match terms.filter(|_| power.rest.is_none()) {
            Some(terms) => Ok(whole(if terms.contains(&true) { -1 } else { 1 })),
            None if self.is_whole(form) => Ok(self.far.wave(-1, 1)),
            None => Err(UNKNOWN),
        }
    }

    fn is_whole(&self, form: &Expression) -> bool {
        match form {
            _ if !self.varies(form) => {
                (form.value(BITS, &self.scope)).is_ok_and(|it| it.as_integer().is_some())
            }
            Expression::Bound(_, level) => self.variables[level - self.level].1,
            Expression::Call(Function::Floor | Function::Ceiling, _) => true,
            Expression::Product(of) if of.iter().any(|it| it.0 == Role::Divisor) => false,
            Expression::Negated(_) | Expression::Sum(_) | Expression::Product(_) => {
                form.parts().into_iter().all(|part| self.is_whole(part))
            }
            _ => false,
        }
    }

    /// A range inside the form. Mostly it has only a bound.
    fn inner(&self, inner: &Ranged) -> Expanded {
        if let Some(product) = self.separated(inner) {
            return self.expand(&product);
        }
        let [End::Finite(first), End::Finite(last)] = &inner.ends else {
            return Err(UNKNOWN);
        };
        let (far, from, to) = (self.far, self.expand(first)?, self.expand(last)?);
        let is_whole = inner.operation != Operation::Integral;
        let width = far.minus(&to, &from)?;
        let length = far.plus(&width, &whole(is_whole.into()))?;
        let has_whole_ends = self.is_whole(first) && self.is_whole(last);
        if is_whole && !(has_whole_ends && far.sign(&length)? == Sign::Positive) {
            return Err(UNKNOWN);
        }
        let is_partial = !self.varies(first)
            && !self.varies(&inner.body)
            && matches!(far.limit(&to)?, Some(Limit::Infinite(Sign::Positive)));
        let term = |variable| {
            let mut tree = self.with(variable, is_whole);
            tree.is_periodic &= !is_partial;
            tree.expand(&inner.body)
        };
        match (inner.operation, is_partial) {
            (Operation::Product, true) => self.partial_product(&term(power_of_t(1))?, &to),
            (Operation::Product, false) => Err(UNKNOWN),
            // k times an order is monotone, and the sum of 1/k is a logarithm.
            (_, true) => {
                let mass = far.blurred(&far.times(&term(to.clone())?, &to)?)?;
                far.blurred(&far.times(&far.plus(&mass, &whole(1))?, &far.log(&to)?)?)
            }
            // The length of the range, times the term anywhere in it.
            (_, false) => {
                let anywhere =
                    far.plus(&from, &far.times(&width, &Coefficient::wave(0, 1).into())?)?;
                far.blurred(&far.times(&length, &term(anywhere)?)?)
            }
        }
    }

    /// With all that varies taken out of a sum or an integral, if it is in factors of its own.
    fn separated(&self, inner: &Ranged) -> Option<Expression> {
        let mut factors = vec![(Role::Factor, crate::expression::parser::integer(1))];
        flatten(&inner.body, Role::Factor, &mut factors);
        let (outside, inside): (Vec<_>, _) = factors.into_iter().partition(|it| self.varies(&it.1));
        let is_bound = |(_, factor): &(_, Expression)| {
            uses(factor, self.scope.depth()..usize::MAX)
                || factor.has(&|part| matches!(part, Expression::Ranged(_)))
        };
        let constant = Expression::Ranged(Box::new(Ranged {
            body: Expression::Product(inside),
            ..inner.clone()
        }));
        let is_apart = !self.varies(&constant) && !outside.iter().any(is_bound);
        (is_apart && inner.operation != Operation::Product)
            .then(|| Expression::Product([vec![(Role::Factor, constant)], outside].concat()))
    }

    /// A bound on the product of the factors up to `last`, if they are like those of a factorial.
    fn partial_product(&self, factor: &Expansion, last: &Expansion) -> Expanded {
        let far = self.far;
        let mut logarithm = far.log(&far.abs(factor)?)?;
        let mut total = whole(0);
        while !far.is_summable(&logarithm)? {
            let (multiple, order) = logarithm.terms.first().ok_or(UNKNOWN)?;
            let sum = match order.degree() {
                Some(0) => last.clone(),
                Some(-1) => far.log(last)?,
                _ if far.compare(order, &Order::log())?.is_eq() => {
                    far.log_gamma(&far.plus(last, &whole(1))?)?
                }
                _ => return Err(UNKNOWN),
            };
            total = far.plus(&total, &far.times(&sum, &multiple.clone().into())?)?;
            logarithm = logarithm.after(1);
        }
        far.blurred(&far.exp(&total)?)
    }
}
