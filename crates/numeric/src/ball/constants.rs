//! Constants with a series of their own.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rei_checker_support::deadline::Deadline;

use super::exponential::Signs;
use super::{Ball, Fault, GUARD_BITS, signed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in super::super) enum Constant {
    Pi,
    E,
    Ln2,
    EulerGamma,
    Catalan,
    GoldenRatio,
}

/// By precision, so that an enclosure does not depend on the calls before it.
static KNOWN: Mutex<BTreeMap<(Constant, usize), Ball>> = Mutex::new(BTreeMap::new());

impl Constant {
    pub(in super::super) fn enclose(self, bits: usize, deadline: &Deadline) -> Result<Ball, Fault> {
        let key = (
            self,
            bits.next_multiple_of(bits.next_power_of_two() / 8 + 1),
        );
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ball) = known().get(&key) {
            return Ok(ball.with_bits(bits));
        }
        let ball = self.compute(key.1 + GUARD_BITS, deadline)?;
        known().insert(key, ball.clone());
        Ok(ball.with_bits(bits))
    }

    fn compute(self, bits: usize, deadline: &Deadline) -> Result<Ball, Fault> {
        let one = Ball::integer(1, bits);
        let arc = |n: i32, signs| {
            let step = if signs == Signs::Positive {
                n * n
            } else {
                -n * n
            };
            one.over(n)
                .odd_series_by(|power| power.over(step), deadline)
        };
        match self {
            // Machin's formula.
            Self::Pi => Ok(
                &arc(5, Signs::Alternating)?.times(16) - &arc(239, Signs::Alternating)?.times(4)
            ),
            Self::E => one.exp(deadline),
            Self::Ln2 => Ok(arc(3, Signs::Positive)?.times(2)),
            Self::EulerGamma => euler_gamma(&one, deadline),
            Self::Catalan => catalan(&one, deadline),
            Self::GoldenRatio => Ok(one.times(5).sqrt()?.plus(1).shifted(-1)),
        }
    }
}

/// Brent and McMillan (1980): with b_k = (n^k / k!)² and the harmonic numbers H_k,
/// 0 < Σ b_k H_k / Σ b_k − ln n − γ < π e^(−4n).
fn euler_gamma(one: &Ball, deadline: &Deadline) -> Result<Ball, Fault> {
    let n = signed(one.bits) / 5 + 1;
    let (mut plain, mut plain_sum) = (one.clone(), one.clone());
    let (mut weighted, mut weighted_sum) = (one.like(0), one.like(0));
    for k in 1i64.. {
        deadline.check()?;
        plain = plain.times(n * n).over(k * k);
        weighted = (&weighted.times(n * n).over(k) + &plain).over(k);
        plain_sum = &plain_sum + &plain;
        weighted_sum = &weighted_sum + &weighted;
        if k >= 2 * n && weighted_sum.absorbs(&weighted) {
            break;
        }
    }
    // Geometric tails: from k = 2n on, each term is at most half of the one before.
    let ratio = (weighted_sum.widened(&weighted)).divide(&plain_sum.widened(&plain))?;
    // π e^(−4n) < 2^(2 − 5n).
    Ok((&ratio - &one.like(n).ln(deadline)?).widened(&one.shifted(2 - 5 * n)))
}

/// Ramanujan: 8G = π ln(2 + √3) + 3 Σ 1 / ((2k + 1)² C(2k, k)).
fn catalan(one: &Ball, deadline: &Deadline) -> Result<Ball, Fault> {
    let (mut sum, mut reciprocal) = (one.clone(), one.clone());
    for k in 1i64.. {
        deadline.check()?;
        reciprocal = reciprocal.times(k).over(4 * k - 2);
        sum = &sum + &reciprocal.over((2 * k + 1).pow(2));
        if sum.absorbs(&reciprocal) {
            break;
        }
    }
    // Geometric tail: 1 / C(2k, k) at least halves at each step.
    let series = sum.widened(&reciprocal).times(3);
    let logarithm = one.times(3).sqrt()?.plus(2).ln(deadline)?;
    let pi = Constant::Pi.enclose(one.bits, deadline)?;
    Ok((&(&pi * &logarithm) + &series).shifted(-3))
}
