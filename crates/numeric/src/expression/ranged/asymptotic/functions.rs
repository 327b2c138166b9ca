//! The expansion of each function, from those of its arguments.

use dashu_base::Sign::{Negative, Positive};

use super::coefficient::{BITS, Coefficient};
use super::expansion::{Bound, Expanded, Expansion, Limit, fraction, whole};
use super::{Far, NOT_REAL, UNKNOWN};
use crate::error::Fault;
use crate::expression::Function;

/// The poles of gamma down to this one are expanded.
const LAST_POLE: i8 = -20;

impl Far<'_> {
    pub(super) fn call(&self, function: Function, of: &[Expansion]) -> Expanded {
        use Function as F;
        let (Some(x), Some(y), one) = (of.first(), of.last(), &whole(1)) else {
            return Err(UNKNOWN);
        };
        let apply = |function, x: &Expansion| self.call(function, std::slice::from_ref(x));
        let recip_of = |function| self.over(one, &apply(function, x)?);
        let of_recip = |function| apply(function, &self.over(one, x)?);
        match function {
            F::Sqrt => self.sqrt(x),
            F::Cbrt => self.pow(x, &fraction(1, 3)),
            F::Root => self.pow(x, &self.over(one, y)?),
            F::RealRoot => {
                let is_odd = |it: Coefficient| it.value.as_integer().is_some_and(|it| it % 2 != 0);
                let is_odd = y.constant().is_some_and(is_odd);
                let sign = if is_odd { self.sign(x)? } else { Positive };
                let root = self.pow(&x.signed(sign), &self.over(one, y)?)?;
                Ok(root.signed(sign))
            }
            F::Exp => self.exp(x),
            F::Log if of.len() == 1 => self.log(x),
            F::Log => self.over(&self.log(x)?, &self.log(y)?),
            F::Sin => self.sin(x),
            F::Cos => self.cos(x),
            F::Tan => self.over(&self.sin(x)?, &self.cos(x)?),
            F::Cot => self.over(&self.cos(x)?, &self.sin(x)?),
            F::Sec => recip_of(F::Cos),
            F::Csc => recip_of(F::Sin),
            F::Asin => self.asin(x),
            F::Acos => self.minus(&self.pi(1, 2)?, &self.asin(x)?),
            F::Atan => self.atan(x),
            F::Acot => of_recip(F::Atan),
            F::Asec => of_recip(F::Acos),
            F::Acsc => of_recip(F::Asin),
            F::Sinh => self.hyperbolic(x, Negative),
            F::Cosh => self.hyperbolic(x, Positive),
            F::Tanh => match apply(F::Sinh, x).and_then(|it| self.over(&it, &apply(F::Cosh, x)?)) {
                Err(UNKNOWN | Fault::Imprecise(_)) if self.has_waves.get() => Ok(self.wave(-1, 1)),
                ratio => ratio,
            },
            F::Coth => recip_of(F::Tanh),
            F::Sech => recip_of(F::Cosh),
            F::Csch => recip_of(F::Sinh),
            F::Asinh => self.area(x, 1),
            F::Acosh => self.area(x, -1),
            F::Atanh => {
                let ratio = self.over(&self.plus(one, x)?, &self.minus(one, x)?)?;
                self.times(&self.log(&ratio)?, &fraction(1, 2))
            }
            F::Acoth => of_recip(F::Atanh),
            F::Asech => of_recip(F::Acosh),
            F::Acsch => of_recip(F::Asinh),
            F::Abs => self.abs(x),
            F::Floor => self.plus(x, &self.wave(-1, 0)),
            F::Ceiling => self.plus(x, &self.wave(0, 1)),
            F::Factorial => self.gamma(&self.plus(x, one)?),
            F::Gamma => self.gamma(x),
            F::Binomial => {
                let [n, k, rest] = [x, y, &self.minus(x, y)?].map(|it| apply(F::Factorial, it));
                self.over(&n?, &self.times(&k?, &rest?)?)
            }
            F::Zeta => self.zeta(x),
            F::Erf => self.minus(one, &self.erfc(x)?),
            F::Erfc => self.erfc(x),
            F::Polylog => self.polylog(&x.constant().ok_or(UNKNOWN)?, y),
        }
    }

    /// A function that has a value all around the limit, and so a bounded slope there. The caller
    /// takes the sign of the way to each pole nearby, so that none is met beyond the last sample.
    fn near(
        &self,
        limit: &Coefficient,
        small: &Expansion,
        at: impl Fn(&Coefficient) -> Expanded,
    ) -> Expanded {
        let value = at(limit)?;
        if small.order().is_none() {
            return Ok(value);
        }
        // Twice the slope at the limit, which holds half of the way to a pole.
        let beside = at(&limit.plus(&Coefficient::fraction(-1, 1 << 29))?)?;
        let slope = self.times(&self.minus(&value, &beside)?, &whole(1 << 30))?;
        let change = self.blurred(&self.times(&slope, small)?)?;
        self.sum(&[value, change, self.blurred(small)?])
    }

    /// Stirling's series, for an argument that tends to +∞.
    pub(super) fn log_gamma(&self, x: &Expansion) -> Expanded {
        let inverse = self.over(&whole(1), x)?;
        self.sum(&[
            self.times(&self.minus(x, &fraction(1, 2))?, &self.log(x)?)?,
            x.negated(),
            self.times(&self.log(&self.pi(2, 1)?)?, &fraction(1, 2))?,
            self.times(&inverse, &fraction(1, 12))?,
            self.blurred(&self.raised(&inverse, 3)?)?,
        ])
    }

    fn gamma(&self, x: &Expansion) -> Expanded {
        match self.limit(x)?.ok_or(UNKNOWN)? {
            Limit::Infinite(Positive) => self.exp(&self.log_gamma(x)?),
            Limit::Infinite(Negative) => Err(UNKNOWN),
            Limit::Finite(limit, _) if (LAST_POLE..=0).any(|pole| limit.value.is(pole)) => {
                self.over(&self.gamma(&self.plus(x, &whole(1))?)?, x)
            }
            Limit::Finite(limit, small) => {
                if self.sign(x)? == Negative {
                    for pole in [Function::Floor, Function::Ceiling] {
                        self.sign(&self.minus(x, &self.at(pole, &limit)?)?)?;
                    }
                }
                self.near(&limit, &small, |it| self.at(Function::Gamma, it))
            }
        }
    }

    /// (−1)ᵏ binomial(a, k) for whole k that tend to +∞, where the quotient of factorials has poles.
    pub(super) fn binomial_series(&self, a: &Coefficient, k: &Expansion) -> Expanded {
        if a.value.as_integer().is_some() && a.value.sign() != Some(Negative) {
            self.factored(&self.minus(k, &a.clone().into())?)?;
            return Ok(whole(0));
        }
        let above = self.gamma(&self.minus(k, &a.clone().into())?)?;
        let size = self.over(&above, &self.gamma(&self.plus(k, &whole(1))?)?)?;
        let scale = self.over(&whole(1), &self.at(Function::Gamma, &a.negated())?)?;
        self.times(&size, &scale)
    }

    fn zeta(&self, x: &Expansion) -> Expanded {
        let term = |n| self.pow(&whole(n), &x.negated());
        self.sign(&self.minus(x, &whole(1))?)?;
        match self.limit(x)?.ok_or(UNKNOWN)? {
            Limit::Infinite(Positive) => self.sum(&[whole(1), term(2)?, self.blurred(&term(3)?)?]),
            Limit::Infinite(Negative) => Err(UNKNOWN),
            Limit::Finite(limit, small) if limit.value.is(1) => {
                let bounded = Some(Bound::default()).into();
                self.plus(&self.over(&whole(1), &small)?, &bounded)
            }
            Limit::Finite(limit, small) => {
                self.near(&limit, &small, |it| self.at(Function::Zeta, it))
            }
        }
    }

    fn erfc(&self, x: &Expansion) -> Expanded {
        let root = self.sqrt(&self.pi(1, 1)?)?;
        match self.limit(x)?.ok_or(UNKNOWN)? {
            Limit::Infinite(Positive) => {
                let square = self.times(x, x)?;
                let first = self.over(&self.exp(&square.negated())?, &self.times(x, &root)?)?;
                self.plus(&first, &self.blurred(&self.over(&first, &square)?)?)
            }
            Limit::Infinite(Negative) => self.minus(&whole(2), &self.erfc(&x.negated())?),
            Limit::Finite(limit, _) if limit.is_zero() => self.sum(&[
                whole(1),
                self.over(&self.times(x, &whole(-2))?, &root)?,
                self.blurred(&self.raised(x, 3)?)?,
            ]),
            Limit::Finite(limit, small) => {
                self.near(&limit, &small, |it| self.at(Function::Erfc, it))
            }
        }
    }

    fn polylog(&self, order: &Coefficient, z: &Expansion) -> Expanded {
        let (s, gap) = (Expansion::from(order.clone()), self.minus(&whole(1), z)?);
        match self.limit(z)?.ok_or(UNKNOWN)? {
            Limit::Finite(limit, _) if limit.is_zero() => {
                self.plus(z, &self.blurred(&self.times(z, z)?)?)
            }
            _ if self.sign(&s)? == Negative => Err(UNKNOWN),
            _ if self.sign(&gap)? == Negative => Err(NOT_REAL),
            _ if order.value.is(1) => Ok(self.log(&gap)?.negated()),
            Limit::Infinite(_) => self.blurred(&self.pow(&self.log(&gap)?, &s)?),
            Limit::Finite(limit, _) if limit.value.is(1) => {
                match self.sign(&self.minus(&s, &whole(1))?)? {
                    Positive => Ok(Some(Bound::default()).into()),
                    Negative => Err(UNKNOWN),
                }
            }
            Limit::Finite(limit, small) => self.near(&limit, &small, |it| {
                let of = [order.value.clone(), it.value.clone()];
                let value = Function::Polylog.apply(&of, BITS, self.deadline)?;
                Ok(Coefficient::unique(value).into())
            }),
        }
    }
}
