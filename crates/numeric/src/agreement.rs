//! The one rule for whether a number has a decimal's digits.

use dashu_base::Sign;
use dashu_ratio::RBig;

use super::decimal::Decimal;
use super::error::Fault;
use super::real::Real;

const ON_THE_EDGE: Fault =
    Fault::Imprecise("the closed form could not be told from a point where its last digit changes");

/// A number beside a decimal.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) agrees: bool,
    /// All of them only if the decimal is the number rounded or truncated.
    pub(super) digits_agreed: usize,
}

impl Decimal {
    /// Agrees if this is `number` rounded or truncated at the last digit, or is less than `slack`
    /// units of that digit away.
    pub(super) fn fit(
        &self,
        number: &Real,
        slack: Option<&RBig>,
        bits: usize,
    ) -> Result<Fit, Fault> {
        let units = Real::integer(self.units.clone());
        let offset = number.scaled(-self.place, bits)?.minus(&units, bits);
        let distance = offset.abs();
        let has_digits = self.is_rounded_or_truncated(&offset, bits);
        if has_digits == Some(true) {
            return Ok(Fit {
                agrees: true,
                digits_agreed: self.digits(),
            });
        }
        let agrees = slack.map_or(has_digits, |slack| is_below(&distance, slack, bits));
        let wrong_digits = match distance.floors() {
            Ok((_, units)) => Self::new(units, 0).digits().max(1),
            Err(_) => self.digits(),
        };
        Ok(Fit {
            agrees: agrees.ok_or(ON_THE_EDGE)?,
            digits_agreed: self.digits().saturating_sub(wrong_digits),
        })
    }

    /// Truncating drops less than a unit. Rounding adds at most half of one, and a tie may go
    /// either way.
    fn is_rounded_or_truncated(&self, offset: &Real, bits: usize) -> Option<bool> {
        let dropped = match self.units.sign() {
            _ if self.units.is_zero() => offset.abs(),
            Sign::Positive => offset.clone(),
            Sign::Negative => offset.negated(),
        };
        let least = RBig::from_parts((-1).into(), 2u8.into());
        let [adds_more, drops_less] = [least, RBig::ONE].map(|end| is_below(&dropped, &end, bits));
        match (adds_more, drops_less) {
            (Some(true), _) | (_, Some(false)) => Some(false),
            (Some(false), Some(true)) => Some(true),
            _ => None,
        }
    }
}

/// `None` if the precision is too low to tell.
fn is_below(number: &Real, bound: &RBig, bits: usize) -> Option<bool> {
    let excess = number.minus(&Real::Exact(bound.clone()), bits);
    match excess.sign() {
        None => excess.is(0).then_some(false),
        Some(sign) => Some(sign == Sign::Negative),
    }
}
