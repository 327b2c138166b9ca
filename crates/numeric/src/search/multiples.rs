//! Fractions, and rational multiples of products of constants.

use dashu_ratio::RBig;

use super::catalogue::Monomial;
use super::cost::{self, Family};
use super::lattice::whole;
use super::{Fault, Lens, Relation, Search, View};
use crate::spelling::multiple;

/// How wrong a product of powers of doubles can be, relatively.
const ROUNDING: f64 = 4e-15;
/// Beyond this product of its parts, a fraction is lost in that rounding.
const MAX_HEIGHT: f64 = 1e11;
/// The largest integer that every reader of JSON keeps exact.
const MAX_JSON_INTEGER: u64 = 1 << 53;

/// The first convergent of a positive number that is within a relative tolerance of it.
pub(super) fn fraction_near(number: f64, tolerance: f64, max_height: f64) -> Option<(i64, i64)> {
    let (mut before, mut last) = ((0.0, 1.0), (1.0, 0.0));
    let mut rest = number;
    while rest < max_height {
        let term = whole(rest) as f64;
        let (above, below) = (term * last.0 + before.0, term * last.1 + before.1);
        if above * below > max_height {
            break;
        }
        if above > 0.0 && (number * below - above).abs() <= tolerance * above {
            return Some((whole(above), whole(below)));
        }
        (before, last, rest) = (last, (above, below), (rest - term).recip());
    }
    None
}

impl Search<'_> {
    /// The simplest fraction within the tolerance, of any size.
    pub(super) fn rational(&mut self) -> Result<(), Fault> {
        self.deadline.check()?;
        // The tolerance of 1e50 reaches down to zero, and so holds 1.
        let is_telling = |ends: &[RBig; 2]| !ends.iter().any(RBig::is_zero);
        let Some([low, high]) = self.target.ends().filter(is_telling) else {
            return Ok(());
        };
        let (above, below) = RBig::simplest_in(low, high).into_parts();
        let parts = [-&above, below.clone().into()];
        let ratio = cost::of_ratio(cost::log2(&parts[0]), cost::log2(&parts[1]), true);
        let fits = |part: &i64| part.unsigned_abs() <= MAX_JSON_INTEGER;
        let coefficients = parts
            .iter()
            .map(|part| i64::try_from(part).ok().filter(fits));
        let relation = coefficients
            .collect::<Option<_>>()
            .map(|coefficients| Relation {
                coefficients,
                basis: vec!["1".into(), "x".into()],
            });
        let cost = Lens::Plain.cost() + Family::Rational.cost() + ratio;
        self.propose(multiple(above, below, "1"), cost, relation)
    }

    pub(super) fn multiples(&mut self, view: &View, monomials: &[Monomial]) -> Result<(), Fault> {
        self.deadline.check()?;
        let value = view.ball.to_f64();
        let tolerance = view.ball.relative_radius() + ROUNDING;
        let family = view.lens.cost() + Family::Multiple.cost();
        for monomial in monomials {
            if family + monomial.cost > self.max_cost {
                break;
            }
            let ratio = value / monomial.value;
            let Some((above, below)) = fraction_near(ratio.abs(), tolerance, MAX_HEIGHT) else {
                continue;
            };
            let fraction = cost::of_multiplier(above, below, view.is_within_a_decade());
            let cost = family + monomial.cost + fraction;
            if cost > self.max_cost {
                continue;
            }
            let above = if ratio < 0.0 { -above } else { above };
            let form = view.undo(&multiple(above, below.unsigned_abs(), &monomial.text));
            let relation = Relation {
                coefficients: vec![below, -above],
                basis: vec![view.name(), monomial.text.clone()],
            };
            self.propose(form, cost, Some(relation))?;
        }
        Ok(())
    }
}
