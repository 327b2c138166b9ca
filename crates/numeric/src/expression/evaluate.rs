//! A tree's value at a given precision.

use rei_checker_support::deadline::Deadline;

use super::{Expression, Function, Role};
use crate::error::Fault;
use crate::real::Real;

/// About 10,000 digits.
const MAX_BITS: usize = 33_400;

/// Enough bits for this many digits, if little is lost on the way.
pub(in super::super) fn bits_for(digits: usize) -> usize {
    digits * 10 / 3 + 64
}

/// The precisions to try in turn.
pub(in super::super) fn precisions(first: usize) -> impl Iterator<Item = usize> {
    let next = |&bits: &usize| (bits < MAX_BITS).then(|| (2 * bits).min(MAX_BITS));
    std::iter::successors(Some(first.min(MAX_BITS)), next)
}

impl Expression {
    /// The work is in `combine`, so that each level of the recursion takes little stack.
    pub(in super::super) fn evaluate(
        &self,
        bits: usize,
        deadline: &Deadline,
    ) -> Result<Real, Fault> {
        let mut values = Vec::new();
        for part in self.parts() {
            values.push(part.evaluate(bits, deadline)?);
        }
        self.combine(&values, bits, deadline)
    }

    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Constant(_) | Self::Variable | Self::Root(..) => Vec::new(),
            Self::Negated(inner) => vec![inner],
            Self::Sum(parts) | Self::Call(_, parts) => parts.iter().collect(),
            Self::Product(factors) => factors.iter().map(|factor| &factor.1).collect(),
            Self::Power(base, power) => vec![base, power],
        }
    }

    #[inline(never)]
    fn combine(&self, values: &[Real], bits: usize, deadline: &Deadline) -> Result<Real, Fault> {
        deadline.check()?;
        let result = match self {
            Self::Number(number) => number.real(bits)?,
            Self::Constant(constant) => Real::Enclosed(constant.enclose(bits, deadline)?),
            Self::Variable => return Err(Fault::Undefined("a variable")),
            Self::Negated(_) => values[0].negated(),
            Self::Sum(_) => values.iter().try_fold(Real::integer(0), |sum, term| {
                deadline.check()?;
                sum.plus(term, bits).bounded(bits)
            })?,
            Self::Product(factors) => {
                let mut product = Real::integer(1);
                for ((role, _), factor) in factors.iter().zip(values) {
                    deadline.check()?;
                    product = match role {
                        Role::Factor => product.times(factor, bits).bounded(bits)?,
                        Role::Divisor => product.over(factor, bits)?.bounded(bits)?,
                    };
                }
                product
            }
            Self::Power(..) => values[0].pow(&values[1], bits, deadline)?,
            Self::Call(function, _) => function.apply(values, bits, deadline)?,
            Self::Root(polynomial, index) => Real::Enclosed(
                polynomial
                    .real_roots(deadline)?
                    .enclose(*index, bits, deadline)?,
            ),
        };
        result.bounded(bits)
    }

    /// Whether it has a logarithm with no base, which some read as base 10.
    pub(in super::super) fn has_natural_logarithm(&self) -> bool {
        matches!(self, Self::Call(Function::Log, arguments) if arguments.len() == 1)
            || self.parts().into_iter().any(Self::has_natural_logarithm)
    }
}
