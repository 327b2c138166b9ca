//! Polynomials in one variable, and their real roots.

use std::fmt;

use dashu_base::{Abs, BitTest, Gcd, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rei_checker_support::deadline::Deadline;

use super::ball::{Ball, signed};
use super::error::Fault;
use super::spelling::Sum;

/// Integer coefficients, the constant first and the last one not zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Polynomial(Vec<IBig>);

/// The interval from `low` to `low + 1`, in units of `2^-scale`.
struct Cell {
    low: IBig,
    scale: usize,
}

impl Polynomial {
    pub(super) fn new<T: Into<IBig>>(coefficients: impl IntoIterator<Item = T>) -> Self {
        let mut coefficients: Vec<IBig> = coefficients.into_iter().map(Into::into).collect();
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    pub(super) fn coefficients(&self) -> &[IBig] {
        &self.0
    }

    pub(super) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let at = |p: &Self, power: usize| p.0.get(power).cloned().unwrap_or_default();
        Self::new((0..self.0.len().max(other.0.len())).map(|k| at(self, k) + at(other, k)))
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let mut product = vec![IBig::ZERO; self.0.len() + other.0.len()];
        for (i, left) in self.0.iter().enumerate() {
            for (j, right) in other.0.iter().enumerate() {
                product[i + j] += left * right;
            }
        }
        Self::new(product)
    }

    /// The value at `point / 2^scale`, times `2^(scale · degree)`.
    pub(super) fn at(&self, point: &IBig, scale: usize) -> IBig {
        let descending = self.0.iter().rev().enumerate();
        descending.fold(IBig::ZERO, |sum, (k, c)| sum * point + (c << (k * scale)))
    }

    pub(super) fn text(&self, variable: &str) -> String {
        let mut sum = Sum::default();
        for (power, coefficient) in self.0.iter().enumerate().rev() {
            let factor = match power {
                0 => "1".into(),
                1 => variable.into(),
                _ => format!("{variable}**{power}"),
            };
            sum.add(coefficient.clone(), 1u8, &factor);
        }
        sum.text()
    }

    /// For a divisor that is not zero.
    pub(super) fn is_multiple_of(&self, divisor: &Self) -> bool {
        self.negated_remainder(divisor).0.is_empty()
    }

    /// A positive multiple of minus the remainder, in lowest terms.
    fn negated_remainder(&self, divisor: &Self) -> Self {
        let (mut rest, lead) = (self.clone(), &divisor.0[divisor.degree()]);
        while rest.0.len() >= divisor.0.len() {
            let mut cancelling = vec![IBig::ZERO; rest.0.len() - divisor.0.len()];
            cancelling.push(-&rest.0[rest.degree()] * lead.sign());
            let scaled = rest.times(&Self::new([lead.clone().abs()]));
            rest = scaled.plus(&divisor.times(&Self(cancelling)));
        }
        let sizes = rest
            .0
            .iter()
            .filter(|c| !c.is_zero())
            .map(|c| c.unsigned_abs());
        let content = sizes.reduce(|a, b| a.gcd(b)).unwrap_or(UBig::ONE);
        Self::new(rest.0.iter().map(|c| -c / &content))
    }

    pub(super) fn real_roots(&self, deadline: &Deadline) -> Result<RealRoots, Fault> {
        let derivative = self.0.iter().enumerate().skip(1).map(|(k, c)| c * k);
        let mut chain = vec![self.clone(), Self::new(derivative)];
        while let [.., before, last] = &chain[..]
            && last.degree() > 0
        {
            deadline.check()?;
            chain.push(before.negated_remainder(last));
        }
        if chain.iter().any(|link| link.0.is_empty()) {
            return Err(Fault::Limit(
                "CRootOf needs a polynomial that is not constant and has no repeated root",
            ));
        }
        // Cauchy's bound.
        let size = self.0.iter().map(BitTest::bit_len).max().unwrap_or(0);
        Ok(RealRoots {
            chain,
            bound: IBig::ONE << (size + 2),
        })
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text("x"))
    }
}

/// A Sturm chain, and a power of two beyond every root.
pub(super) struct RealRoots {
    chain: Vec<Polynomial>,
    bound: IBig,
}

impl RealRoots {
    /// Sturm's theorem: how many roots are at most `point / 2^scale`.
    pub(super) fn count_up_to(&self, point: &IBig, scale: usize) -> usize {
        let changes = |point: &IBig, scale| {
            let values = self.chain.iter().map(|link| link.at(point, scale));
            let signs: Vec<Sign> = values.filter(|v| !v.is_zero()).map(|v| v.sign()).collect();
            signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
        };
        changes(&-&self.bound, 0).saturating_sub(changes(point, scale))
    }

    pub(super) fn count(&self) -> usize {
        self.count_up_to(&self.bound, 0)
    }

    /// Roots are numbered from the least, which is 0.
    pub(super) fn enclose(
        &self,
        index: usize,
        bits: usize,
        deadline: &Deadline,
    ) -> Result<Ball, Fault> {
        if index >= self.count() {
            return Err(Fault::Undefined("CRootOf names a root that is not real"));
        }
        let polynomial = &self.chain[0];
        let (mut low, mut high, mut scale) = (-&self.bound, self.bound.clone(), 0);
        // The root is above `low`, and at most `high`.
        loop {
            deadline.check()?;
            if &high - &low == IBig::ONE {
                let is_last = self.count_up_to(&high, scale) == index + 1;
                if is_last && polynomial.at(&high, scale).is_zero() {
                    return Ok(Ball::between(&high, &high, -signed(scale), bits));
                }
                let is_first = self.count_up_to(&low, scale) == index;
                if is_last && is_first && !polynomial.at(&low, scale).is_zero() {
                    return Cell { low, scale }.refine(polynomial, bits, deadline);
                }
                (low, high, scale) = (low << 1, high << 1, scale + 1);
            }
            let middle = (&low + &high) >> 1;
            if self.count_up_to(&middle, scale) > index {
                high = middle;
            } else {
                low = middle;
            }
        }
    }
}

impl Cell {
    /// Abbott's quadratic interval refinement: the secant picks one of `2^gain` parts, which is
    /// kept only if the polynomial changes sign on it.
    fn refine(mut self, of: &Polynomial, bits: usize, deadline: &Deadline) -> Result<Ball, Fault> {
        let mut gain = 1;
        while self.low.bit_len() < bits {
            deadline.check()?;
            let [left, right] = self.ends(of);
            let part = match gain {
                1 => {
                    let middle = of.at(&((&self.low << 1) + 1), self.scale + 1);
                    IBig::from(middle.sign() == left.sign())
                }
                _ => (&left << gain) / (left - right),
            };
            let finer = Self {
                low: (&self.low << gain) + part,
                scale: self.scale + gain,
            };
            let ends = finer.ends(of);
            if let Some(end) = ends.iter().position(IBig::is_zero) {
                let root = finer.low + end;
                return Ok(Ball::between(&root, &root, -signed(finer.scale), bits));
            }
            if ends[0].sign() == ends[1].sign() {
                gain = (gain / 2).max(1);
            } else {
                (self, gain) = (finer, (2 * gain).min(bits));
            }
        }
        Ok(Ball::between(
            &self.low,
            &(&self.low + 1),
            -signed(self.scale),
            bits,
        ))
    }

    fn ends(&self, of: &Polynomial) -> [IBig; 2] {
        [&self.low, &(&self.low + 1)].map(|end| of.at(end, self.scale))
    }
}
