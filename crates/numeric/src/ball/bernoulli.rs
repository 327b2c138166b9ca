//! Bernoulli numbers, for the series of gamma and zeta.

use dashu_int::{IBig, UBig};

use super::{Ball, Fault};

/// The cost of n Bernoulli numbers grows as n³.
const MAX_BITS: usize = 9000;

/// Yields B₂/2, B₄/4, B₆/6, … from the tangent numbers, by the recurrence of Knuth and Buckholtz.
#[derive(Default)]
pub(in super::super) struct Bernoulli {
    column: Vec<UBig>,
}

impl Bernoulli {
    /// The next B₂ₖ/2k = ±Tₖ / (4^k (4^k − 1)), as a numerator and a denominator.
    pub(in super::super) fn next_fraction(&mut self) -> (IBig, UBig) {
        let known = self.column.len();
        let mut above = UBig::ZERO;
        for (row, entry) in self.column.iter_mut().enumerate() {
            *entry = &*entry * (known - row) + above * (known - row + 2);
            above = entry.clone();
        }
        let tangent = if known == 0 { UBig::ONE } else { above << 1 };
        self.column.push(tangent.clone());
        let power = UBig::ONE << (2 * known + 2);
        let sign = if known.is_multiple_of(2) { 1 } else { -1 };
        (IBig::from(tangent) * sign, &power * (&power - 1u8))
    }

    pub(super) fn next_ball(&mut self, bits: usize) -> Ball {
        let (numerator, denominator) = self.next_fraction();
        Ball::integer(numerator, bits).over(denominator)
    }

    /// An argument from which the asymptotic series reach this precision in fewer terms than that.
    pub(super) fn starting_point(bits: usize) -> Result<usize, Fault> {
        if bits > MAX_BITS {
            return Err(Fault::Limit(
                "gamma and zeta are not computed past 2,600 digits",
            ));
        }
        Ok(bits / 4 + 10)
    }
}
