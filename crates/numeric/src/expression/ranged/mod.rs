//! Sums, products and integrals. Only a finite sum or product has a proved enclosure: the radius of
//! any other is an estimate, and [`Expression::is_proved`] tells the two apart.

mod asymptotic;
mod extrapolation;
mod hazards;
mod quadrature;
mod series;
mod size;
mod survey;

use dashu_int::IBig;

use super::Expression;
use super::evaluate::Scope;
use crate::ball::Ball;
use crate::error::Fault;
use crate::real::Real;
pub(super) use quadrature::Nodes;

/// Estimates aim at no more than this: 100 digits, and some to spare.
const MAX_ESTIMATED_BITS: usize = 380;
/// An estimate's radius is 2 to this power times the gap between its approximations.
const CAUTION_BITS: i64 = 10;
/// Approximations that share fewer bits than this may do so by chance.
const LEAST_AGREEMENT: i64 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Operation {
    Sum,
    Product,
    Integral,
}

#[derive(Debug, Clone, PartialEq)]
pub(in super::super) enum End {
    Finite(Expression),
    /// With its sign, 1 or −1.
    Infinite(i8),
}

#[derive(Debug, Clone, PartialEq)]
pub(in super::super) struct Ranged {
    pub(super) operation: Operation,
    pub(super) variable: String,
    pub(super) body: Expression,
    pub(super) ends: [End; 2],
}

impl End {
    pub(super) fn finite(&self) -> Option<&Expression> {
        match self {
            Self::Finite(end) => Some(end),
            Self::Infinite(_) => None,
        }
    }
}

impl Ranged {
    pub(super) fn is_finite(&self) -> bool {
        self.operation != Operation::Integral && self.ends.iter().all(|end| end.finite().is_some())
    }

    #[inline(never)]
    pub(super) fn value(&self, bits: usize, scope: &Scope<'_>) -> Result<Real, Fault> {
        self.total(bits, scope).map_err(|fault| match fault {
            // The cause may hold only at an extreme sample, and be false of the whole.
            Fault::Unsettled(_) | Fault::Near(..) if scope.depth() > 0 => Fault::Unsettled(
                "an inner sum, product or integral failed at some value of an outer variable",
            ),
            other => other,
        })
    }

    fn total(&self, bits: usize, scope: &Scope<'_>) -> Result<Real, Fault> {
        let (sharp, rough) = (scope.blurred(false), scope.for_estimate());
        let aim = bits.saturating_sub(24).clamp(64, MAX_ESTIMATED_BITS);
        if self.operation == Operation::Integral {
            return quadrature::integral(&self.body, &self.ends, aim, &rough).map(Real::Enclosed);
        }
        let whole = |end: &Expression| {
            let end = end.value(bits, &sharp)?.as_integer().cloned();
            end.ok_or(Fault::Undefined(
                "the ends of a sum or product must be exact integers",
            ))
        };
        let endless = |first, step| series::Series::new(self, first, step, aim, &rough).value();
        match &self.ends {
            [End::Finite(first), End::Finite(last)] => {
                let first = whole(first)?;
                let count = whole(last)? - &first + IBig::ONE;
                if count < IBig::ZERO {
                    return Err(BACKWARDS);
                }
                let count = usize::try_from(count).unwrap_or(usize::MAX);
                self.fold(&first, 1, count, bits, scope)
            }
            [End::Finite(first), End::Infinite(1)] => endless(whole(first)?, 1),
            [End::Infinite(-1), End::Finite(last)] => endless(whole(last)?, -1),
            [End::Infinite(-1), End::Infinite(1)] => {
                let (up, down) = (endless(IBig::ZERO, 1)?, endless(IBig::NEG_ONE, -1)?);
                self.join(&up, &down, bits)
            }
            _ => Err(BACKWARDS),
        }
    }

    /// The sum or product of `count` terms.
    fn fold(
        &self,
        first: &IBig,
        step: i8,
        count: usize,
        bits: usize,
        scope: &Scope<'_>,
    ) -> Result<Real, Fault> {
        scope.spend(count)?;
        let mut total = Real::integer(u8::from(self.operation == Operation::Product));
        for offset in 0..count {
            let index = Real::integer(first + IBig::from(offset) * step);
            let term = self.body.value(bits, &scope.with(index))?;
            total = scope.bounded(self.join(&total, &term, bits)?, bits)?;
        }
        Ok(total)
    }

    fn join(&self, left: &Real, right: &Real, bits: usize) -> Result<Real, Fault> {
        match self.operation {
            Operation::Product => left.times(right, bits).bounded(bits),
            _ => left.plus(right, bits).bounded(bits),
        }
    }
}

const BACKWARDS: Fault =
    Fault::Undefined("a sum or product runs backwards, which some read as empty and some do not");

/// The better of two approximations, with a radius that covers the gap between them many times.
fn cautious(better: &Ball, gap: &Ball) -> Ball {
    better.widened(&gap.shifted(CAUTION_BITS))
}
