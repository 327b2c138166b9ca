//! The gamma function at real arguments.

use dashu_base::Sign;
use rei_checker_support::deadline::Deadline;

use super::{Ball, Bernoulli, Constant, Fault, signed};

impl Ball {
    pub(in super::super) fn gamma(&self, deadline: &Deadline) -> Result<Self, Fault> {
        let x = self.guarded();
        let value = if x.sign() == Some(Sign::Negative) {
            // Euler's reflection formula.
            let pi = Constant::Pi.enclose(x.bits, deadline)?;
            let mirrored = (-&x).plus(1).gamma_by_stirling(deadline)?;
            pi.divide(&(&(&pi * &x).sin(deadline)? * &mirrored))?
        } else {
            x.gamma_by_stirling(deadline)?
        };
        Ok(value.with_bits(self.bits))
    }

    /// Γ(x) = Γ(z) / (x (x + 1) … (z − 1)), with z large.
    fn gamma_by_stirling(&self, deadline: &Deadline) -> Result<Self, Fault> {
        let start = signed(Bernoulli::starting_point(self.bits)?);
        let (mut z, mut rising) = (self.clone(), self.like(1));
        for _ in 0..start {
            if z.plus(-start).sign() == Some(Sign::Positive) {
                break;
            }
            deadline.check()?;
            rising = &rising * &z;
            z = z.plus(1);
        }
        let two_pi = Constant::Pi.enclose(self.bits, deadline)?.shifted(1);
        // `ln` fails unless z is positive, which the bound below needs.
        let main = &(&z.shifted(1).plus(-1) * &z.ln(deadline)?) + &two_pi.ln(deadline)?;
        let mut sum = &main.shifted(-1) - &z;
        let mut power = z.recip()?;
        let step = &power * &power;
        let mut bernoulli = Bernoulli::default();
        for k in 1.. {
            deadline.check()?;
            let term = (&bernoulli.next_ball(self.bits) * &power).over(2 * k - 1);
            if sum.absorbs(&term) || k > start {
                // Stieltjes's bound: for real z > 0, the remainder of Stirling's series is
                // smaller than the first term left out.
                sum = sum.widened(&term);
                break;
            }
            sum = &sum + &term;
            power = &power * &step;
        }
        sum.exp(deadline)?.divide(&rising)
    }
}
