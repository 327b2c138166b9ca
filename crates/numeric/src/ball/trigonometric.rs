//! The circular functions and their inverses.

use dashu_base::Sign;
use dashu_int::IBig;
use rei_checker_support::deadline::Deadline;

use super::exponential::{Signs, TOO_WIDE};
use super::{Ball, Constant, Fault, signed};

impl Ball {
    pub(in super::super) fn sin(&self, deadline: &Deadline) -> Result<Self, Fault> {
        self.sine_after_quarter_turns(0, deadline)
    }

    pub(in super::super) fn cos(&self, deadline: &Deadline) -> Result<Self, Fault> {
        self.sine_after_quarter_turns(1, deadline)
    }

    fn sine_after_quarter_turns(&self, turns: u8, deadline: &Deadline) -> Result<Self, Fault> {
        if self.top() > signed(self.bits) {
            return Err(TOO_WIDE);
        }
        let angle = self.guarded();
        let quarter = Constant::Pi.enclose(angle.bits, deadline)?.shifted(-1);
        let quarters = angle.divide(&quarter)?.rounded();
        let rest = &angle - &quarter.times(quarters.clone());
        if rest.top() > 0 {
            return Err(TOO_WIDE);
        }
        let quadrant = (quarters + turns) & IBig::from(3);
        let quadrant = u64::try_from(quadrant).unwrap_or_default();
        let (mut term, degree) = match quadrant % 2 {
            0 => (rest.clone(), 1u64),
            _ => (rest.like(1), 0),
        };
        let (mut sum, step) = (term.clone(), -&(&rest * &rest));
        for n in (degree + 2..).step_by(2) {
            deadline.check()?;
            term = (&term * &step).over(n * (n - 1));
            sum = &sum + &term;
            if sum.absorbs(&term) {
                break;
            }
        }
        // Leibniz's bound: for |x| < 1 the terms alternate and shrink.
        let sine = sum.widened(&term).with_bits(self.bits);
        Ok(if quadrant < 2 { sine } else { -&sine })
    }

    pub(in super::super) fn atan(&self, deadline: &Deadline) -> Result<Self, Fault> {
        let halvings = 3 + self.bits.isqrt() / 8;
        let mut tangent = self.guarded();
        for _ in 0..halvings {
            let secant = (&tangent * &tangent).plus(1).sqrt()?;
            tangent = tangent.divide(&secant.plus(1))?;
        }
        let angle = tangent.odd_series(Signs::Alternating, deadline)?;
        Ok(angle.shifted(signed(halvings)).with_bits(self.bits))
    }

    pub(in super::super) fn asin(&self, deadline: &Deadline) -> Result<Self, Fault> {
        if self.abs().plus(-1).sign() == Some(Sign::Positive) {
            return Err(Fault::Undefined("asin or acos of a number outside -1 to 1"));
        }
        let cosine = (&self.plus(1) * &(-self).plus(1)).sqrt()?;
        Ok(self.divide(&cosine.plus(1))?.atan(deadline)?.shifted(1))
    }

    pub(in super::super) fn acos(&self, deadline: &Deadline) -> Result<Self, Fault> {
        Ok(&Constant::Pi.enclose(self.bits, deadline)?.shifted(-1) - &self.asin(deadline)?)
    }
}
