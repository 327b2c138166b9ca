//! Expansions of the elementary functions, all by way of exp, log, sin and atan.

use dashu_base::Sign;

use super::coefficient::Coefficient;
use super::expansion::{Bound, Expanded, Expansion, Limit, fraction, whole};
use super::order::Order;
use super::{Far, NOT_REAL, UNKNOWN};
use crate::error::Fault;
use crate::expression::Function;

fn factorial(k: u32) -> u32 {
    (1..=k).product()
}

/// The sine of k right angles.
fn quarter_turns(k: u32) -> i32 {
    [0, 1, 0, -1][k as usize % 4]
}

impl Far<'_> {
    pub(super) fn at(&self, function: Function, point: &Coefficient) -> Expanded {
        Ok(point.under(function, self.deadline)?.into())
    }

    pub(super) fn pi(&self, above: i32, below: u32) -> Expanded {
        let pi = Coefficient::pi(self.deadline)?;
        self.times(&pi.into(), &fraction(above, below))
    }

    pub(super) fn wave(&self, low: i8, high: i8) -> Expansion {
        self.has_waves.set(true);
        Coefficient::wave(low, high).into()
    }

    pub(super) fn exp(&self, x: &Expansion) -> Expanded {
        self.is_large(x)?;
        let count = self.count_large(x)?;
        let (large, others) = (x.terms[..count].to_vec(), x.after(count));
        if let Some(Limit::Finite(limit, small)) = self.limit(&others)? {
            let first = match limit.under(Function::Exp, self.deadline) {
                // A whole wave is too wide a ball.
                Err(Fault::Imprecise(_)) => {
                    let eighth = limit.times(&Coefficient::fraction(1, 8))?;
                    let power = self.raised(&self.at(Function::Exp, &eighth)?, 8)?;
                    power.constant().ok_or(UNKNOWN)?
                }
                first => first?,
            };
            let series = self.series(&small, |k| (1, factorial(k)))?;
            let first = (first, Order::exponential(large)?);
            return self.times(&first.into(), &self.plus(&whole(1), &series)?);
        }
        if let Some(rest) = others.rest.filter(|rest| rest.order.is_one()) {
            let (order, size) = (Order::exponential(large)?, rest.size.exp());
            return Ok(Some(Bound { order, size }).into());
        }
        // The rest is unbounded too, but is less than half of the first term.
        let (first, _) = self.factored(x)?;
        let share = Coefficient::wave(1, 3).times(&Coefficient::fraction(1, 2))?;
        let first = (first.0.times(&share)?, first.1);
        Ok((Coefficient::whole(1), Order::exponential(vec![first])?).into())
    }

    pub(super) fn log(&self, x: &Expansion) -> Expanded {
        let ((multiple, order), small) = self.factored(x)?;
        if multiple.value.sign() == Some(Sign::Negative) {
            return Err(NOT_REAL);
        }
        self.sum(&[
            Expansion::exact(order.logarithm()),
            self.at(Function::Log, &multiple)?,
            self.series(&small.negated(), |k| (-1, k))?,
        ])
    }

    /// With a whole power, or a base that is not negative.
    pub(super) fn pow(&self, base: &Expansion, power: &Expansion) -> Expanded {
        let constant = power.constant();
        let count = constant.and_then(|it| i16::try_from(it.value.as_integer()?).ok());
        if let Some(count) = count {
            self.expect_settled(base, count.unsigned_abs())?;
        }
        match count {
            Some(count @ 0..) => self.raised(base, count.unsigned_abs()),
            Some(count) => self.raised(&self.over(&whole(1), base)?, count.unsigned_abs()),
            None if base.order().is_none() && self.sign(power)? == Sign::Positive => Ok(whole(0)),
            None => self.exp(&self.times(power, &self.log(base)?)?),
        }
    }

    pub(super) fn sqrt(&self, x: &Expansion) -> Expanded {
        self.pow(x, &fraction(1, 2))
    }

    pub(super) fn abs(&self, x: &Expansion) -> Expanded {
        match x.terms.first() {
            Some((first, _)) if first.value.sign().is_some() => Ok(x.signed(self.sign(x)?)),
            Some((first, order)) => {
                let first = (first.under(Function::Abs, self.deadline)?, order.clone());
                self.plus(&first.into(), &self.blurred(&x.after(1))?)
            }
            None => Ok(x.clone()),
        }
    }

    /// `None` for what has no limit, or has one that is not known.
    fn limit_if_known(&self, x: &Expansion) -> Result<Option<Limit>, Fault> {
        match self.limit(x) {
            Err(UNKNOWN) => Ok(None),
            other => other,
        }
    }

    pub(super) fn sin(&self, x: &Expansion) -> Expanded {
        let Some(Limit::Finite(limit, small)) = self.limit_if_known(x)? else {
            return Ok(self.wave(-1, 1));
        };
        let complement = self.minus(&self.pi(1, 2)?, &limit.clone().into())?;
        let cosine = self.at(Function::Sin, &complement.constant().ok_or(UNKNOWN)?)?;
        let odd = self.series(&small, |k| (quarter_turns(k), factorial(k)))?;
        let even = self.series(&small, |k| (quarter_turns(k + 1), factorial(k)))?;
        let sine = self.at(Function::Sin, &limit)?;
        let even = self.times(&sine, &self.plus(&whole(1), &even)?)?;
        self.plus(&even, &self.times(&cosine, &odd)?)
    }

    pub(super) fn cos(&self, x: &Expansion) -> Expanded {
        self.sin(&self.minus(&self.pi(1, 2)?, x)?)
    }

    pub(super) fn atan(&self, x: &Expansion) -> Expanded {
        let (start, small) = match self.limit_if_known(x)? {
            None => return Ok(self.wave(-2, 2)),
            Some(Limit::Infinite(sign)) => (self.pi(1, 2)?.signed(sign), self.over(&whole(-1), x)?),
            Some(Limit::Finite(limit, small)) => {
                let start = self.at(Function::Atan, &limit)?;
                let below = self.plus(&whole(1), &self.times(&limit.into(), x)?)?;
                (start, self.over(&small, &below)?)
            }
        };
        self.plus(&start, &self.series(&small, |k| (quarter_turns(k), k))?)
    }

    /// By the half angle, which holds at ±1 too.
    pub(super) fn asin(&self, x: &Expansion) -> Expanded {
        let cosine = self.sqrt(&self.minus(&whole(1), &self.times(x, x)?)?)?;
        let half = self.atan(&self.over(x, &self.plus(&whole(1), &cosine)?)?)?;
        self.times(&whole(2), &half)
    }

    /// Half of exp(x) ± exp(−x).
    pub(super) fn hyperbolic(&self, x: &Expansion, sign: Sign) -> Expanded {
        let sum = self.plus(&self.exp(x)?, &self.exp(&x.negated())?.signed(sign))?;
        self.times(&sum, &fraction(1, 2))
    }

    /// log(x + √(x² + shift)).
    pub(super) fn area(&self, x: &Expansion, shift: i32) -> Expanded {
        let root = self.sqrt(&self.plus(&self.times(x, x)?, &whole(shift))?)?;
        self.log(&self.plus(x, &root)?)
    }
}
