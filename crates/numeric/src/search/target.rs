//! The value sought, and the functions of it that are searched too.

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rei_checker_support::deadline::Deadline;

use super::cost::{log2, of_share};
use super::lattice::{Entry, MAX_SIZE_BITS, SEARCH_BITS, whole};
use crate::Decimal;
use crate::ball::{Ball, signed};
use crate::error::Fault;
use crate::expression::bits_for;
use crate::real::Real;
use crate::spelling::{bracketed, joined};

/// A random value passes with a chance of at most 2 to minus this power.
const MIN_MARGIN: f64 = 17.0;

/// A value that is not zero.
pub(in super::super) struct Target {
    pub(super) value: Decimal,
    /// How far off a printed double may be, in units of the last digit.
    pub(super) slack: Option<RBig>,
    /// How far from the value forms are sought, in the same units. It holds all that agree.
    tolerance: RBig,
    /// Minus log₂ of the share of its decade, on a log scale, that lies within the tolerance.
    pub(super) evidence: f64,
    pub(super) ball: Ball,
}

impl Target {
    pub(in super::super) fn new(value: &Decimal) -> Result<Self, Fault> {
        let size = (&value.units).unsigned_abs();
        // A double that was computed and then printed may be off by two units of its last bit.
        let slack = matches!(value.digits(), 16 | 17)
            .then(|| RBig::from_parts(size.into(), UBig::ONE << 51).max(RBig::ONE));
        let tolerance = slack.clone().unwrap_or(RBig::ONE);
        let width = 2.0 * tolerance.to_f64().value() / std::f64::consts::LN_10;
        let bits = bits_for(value.digits()).min(SEARCH_BITS);
        let units = Ball::integer(value.units.clone(), bits);
        let units = Real::Enclosed(units.widened(&Ball::rational(&tolerance, bits)));
        Ok(Self {
            value: value.clone(),
            evidence: log2(&value.units) - width.log2(),
            ball: units.scaled(value.place, bits)?.ball(bits),
            slack,
            tolerance,
        })
    }

    /// The highest cost of a form that counts as found. More digits buy a wider margin too.
    pub(super) fn certain_cost(&self) -> f64 {
        self.evidence - MIN_MARGIN.max(self.evidence / 4.0)
    }

    /// The highest cost of a form worth showing as a guess: for 3.14 that is pi, and no more.
    pub(super) fn guess_cost(&self) -> f64 {
        self.evidence - (self.evidence - 30.0) / 4.0
    }

    pub(super) fn margin_bits(&self, cost: f64) -> i64 {
        whole((self.evidence - cost).floor())
    }

    /// The ends of the tolerance, unless the value is extreme.
    pub(in super::super) fn ends(&self) -> Option<[RBig; 2]> {
        let unit = Decimal::new(IBig::ONE, self.value.place);
        let unit = (self.value.place.abs() < 2000).then(|| unit.real(64).ok())??;
        let (unit, units) = (unit.exact()?, RBig::from(self.value.units.clone()));
        Some([&units - &self.tolerance, &units + &self.tolerance].map(|end| end * unit))
    }

    /// None where the function is undefined, or its value is extreme or has no digit left.
    pub(super) fn view(&self, lens: Lens, deadline: &Deadline) -> Result<Option<View>, Fault> {
        let x = &self.ball;
        let leading = self.value.place + signed(self.value.digits()) - 1;
        let ball = match lens {
            Lens::Plain => Ok(x.clone()),
            Lens::Square => Ok(x * x),
            Lens::Reciprocal => x.recip(),
            Lens::Logarithm => x.abs().ln(deadline),
            Lens::Exponential => x.exp(deadline),
            Lens::Tangent if x.to_f64().abs() < 1.57 => {
                (x.sin(deadline)).and_then(|sine| sine.divide(&x.cos(deadline)?))
            }
            Lens::Mantissa if leading.abs() >= 3 => {
                let scaled = Real::Enclosed(x.clone()).scaled(-leading, SEARCH_BITS);
                scaled.map(|mantissa| mantissa.ball(SEARCH_BITS))
            }
            Lens::Tangent | Lens::Mantissa => return Ok(None),
        };
        deadline.check()?;
        let ball = ball
            .ok()
            .filter(|y| y.sign().is_some() && y.top().abs() < MAX_SIZE_BITS);
        Ok(ball.map(|ball| View {
            lens,
            leading,
            is_negative: self.value.units.sign() == Sign::Negative,
            entry: Entry::new(&ball),
            ball,
        }))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lens {
    Plain,
    Square,
    Logarithm,
    Exponential,
    Reciprocal,
    Tangent,
    Mantissa,
}

impl Lens {
    pub(super) const INDIRECT: [Self; 6] = [
        Self::Mantissa,
        Self::Square,
        Self::Logarithm,
        Self::Exponential,
        Self::Reciprocal,
        Self::Tangent,
    ];

    /// The shares add up to 1.
    pub(super) fn cost(self) -> f64 {
        of_share(match self {
            Self::Plain => 0.8,
            Self::Square => 0.09,
            Self::Logarithm | Self::Exponential => 0.03,
            Self::Reciprocal | Self::Mantissa => 0.02,
            Self::Tangent => 0.01,
        })
    }
}

/// A function of the value. Its sign follows from the value's sign and leading place.
pub(super) struct View {
    pub(super) lens: Lens,
    pub(super) ball: Ball,
    pub(super) entry: Entry,
    leading: i64,
    is_negative: bool,
}

impl View {
    pub(super) fn is_within_a_decade(&self) -> bool {
        matches!(self.lens, Lens::Plain | Lens::Mantissa)
    }

    /// In terms of the value, `x`.
    pub(super) fn name(&self) -> String {
        match self.lens {
            Lens::Plain => "x".into(),
            Lens::Square => "x**2".into(),
            Lens::Logarithm if self.is_negative => "log(-x)".into(),
            Lens::Logarithm => "log(x)".into(),
            Lens::Exponential => "exp(x)".into(),
            Lens::Reciprocal => "1/x".into(),
            Lens::Tangent => "tan(x)".into(),
            Lens::Mantissa => format!("x*10**{}", bracketed(&(-self.leading).to_string())),
        }
    }

    /// A form for the value, from a form for this function of it.
    pub(super) fn undo(&self, form: &str) -> String {
        match self.lens {
            Lens::Plain => form.into(),
            Lens::Square => self.with_sign(&format!("sqrt({form})")),
            Lens::Logarithm => self.with_sign(&format!("exp({form})")),
            Lens::Exponential => format!("log({form})"),
            Lens::Reciprocal => format!("1/{}", bracketed(form)),
            Lens::Tangent => format!("atan({form})"),
            Lens::Mantissa => {
                let power = format!("10**{}", bracketed(&self.leading.to_string()));
                joined(&bracketed(form), &power)
            }
        }
    }

    pub(super) fn with_sign(&self, size: &str) -> String {
        format!("{}{size}", if self.is_negative { "-" } else { "" })
    }
}
