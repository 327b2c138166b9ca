//! Roots of integer polynomials.

use std::ops::RangeInclusive;

use dashu_base::{Abs, Sign};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::cost::{self, Family, gcd};
use super::lattice::{Entry, FRACTION_BITS, MAX_SIZE_BITS, SEARCH_BITS, relation};
use super::{Fault, Relation, Search, View};
use crate::ball::Ball;
use crate::polynomial::Polynomial;
use crate::spelling::{Sum, power};

/// Square factors are taken out of a radicand up to the square of this.
const MAX_TRIAL_DIVISOR: i64 = 3000;

/// Of the coefficients, the constant first. The shares of the degrees add up to less than 1.
fn polynomial_cost(coefficients: &[i64]) -> f64 {
    let degree = coefficients.len() - 1;
    let of_degree = cost::of_share(match degree {
        2 => 0.1,
        3 | 4 => 0.33,
        _ => 0.9 / ((degree - 1) * degree) as f64,
    });
    let lower: f64 = coefficients[..degree]
        .iter()
        .map(|&c| cost::of_integer(c))
        .sum();
    Family::Polynomial.cost() + of_degree + cost::of_natural(coefficients[degree]) + lower
}

impl Search<'_> {
    pub(super) fn polynomials(
        &mut self,
        view: &View,
        degrees: RangeInclusive<usize>,
    ) -> Result<(), Fault> {
        let mut raised = view.ball.powi(0)?;
        let mut powers = vec![Entry::new(&raised)];
        for degree in 1..=*degrees.end() {
            raised = &raised * &view.ball;
            let is_hopeless = 2.0 * degree as f64 > self.max_cost;
            if self.is_done() || is_hopeless || raised.top().abs() > MAX_SIZE_BITS {
                break;
            }
            powers.push(Entry::new(&raised));
            if !degrees.contains(&degree) {
                continue;
            }
            if let Some(coefficients) = self.vanishing(&powers)? {
                self.propose_root(view, coefficients, f64::INFINITY)?;
            }
        }
        Ok(())
    }

    /// Coefficients for these powers of a number, the constant first and not zero.
    fn vanishing(&self, powers: &[Entry]) -> Result<Option<Vec<i64>>, Fault> {
        let descending: Vec<&Entry> = powers.iter().rev().collect();
        let has_constant = |coefficients: &[i64]| coefficients.last() != Some(&0);
        let found = relation(&descending, has_constant, self.deadline)?;
        Ok(found.map(|coefficients| coefficients.into_iter().rev().collect()))
    }

    /// A sparse multiple, such as x¹¹ − 2x¹⁰ + 1, can pass on fewer digits than the minimal
    /// polynomial. Its root then gives as many digits as it takes to find that factor.
    fn proper_factor(&self, of: &Polynomial, root: &Ball) -> Result<Option<Vec<i64>>, Fault> {
        let mut powers = vec![Entry::new(&root.powi(0)?), Entry::new(root)];
        let mut raised = root.clone();
        for _ in 2..of.degree() {
            raised = &raised * root;
            powers.push(Entry::new(&raised));
            if let Some(factor) = self.vanishing(&powers)?
                && of.is_multiple_of(&Polynomial::new(factor.iter().copied()))
            {
                return Ok(Some(factor));
            }
        }
        Ok(None)
    }

    /// `known_cost` is that of the same root as the root of a multiple.
    fn propose_root(
        &mut self,
        view: &View,
        coefficients: Vec<i64>,
        known_cost: f64,
    ) -> Result<(), Fault> {
        let polynomial = Polynomial::new(coefficients.iter().copied());
        let surd = Surd::solving(&coefficients, view.ball.to_f64());
        let mut cost = view.lens.cost() + polynomial_cost(&coefficients);
        let form = if let Some(surd) = surd {
            cost = (cost + 1.0).min(view.lens.cost() + surd.cost());
            surd.text()
        } else if cost.min(known_cost) <= self.max_cost {
            let roots = match polynomial.real_roots(self.deadline) {
                Err(Fault::Limit(_)) => return Ok(()),
                roots => roots?,
            };
            let upper = &view.entry.middle + &view.entry.error;
            let Some(index) = roots.count_up_to(&upper, FRACTION_BITS).checked_sub(1) else {
                return Ok(());
            };
            cost += (roots.count() as f64).log2();
            if cost <= self.target.certain_cost() && known_cost.is_infinite() {
                let root = roots.enclose(index, SEARCH_BITS, self.deadline)?;
                if let Some(factor) = self.proper_factor(&polynomial, &root)? {
                    return self.propose_root(view, factor, cost);
                }
            }
            shifted_radical(&polynomial, index).unwrap_or(format!("CRootOf({polynomial}, {index})"))
        } else {
            return Ok(());
        };
        let name = view.name();
        let basis = (0..)
            .take(coefficients.len())
            .map(|k| power(&name, k, 1))
            .collect();
        self.propose(
            view.undo(&form),
            cost.min(known_cost),
            Some(Relation {
                coefficients,
                basis,
            }),
        )
    }
}

/// `(rational + multiplier · √radicand) / denominator`.
struct Surd {
    rational: i64,
    multiplier: i64,
    radicand: i64,
    denominator: i64,
}

impl Surd {
    /// The root of a quadratic on the same side of its vertex as `near`, if it is irrational.
    fn solving(coefficients: &[i64], near: f64) -> Option<Self> {
        let &[c, b, a] = coefficients else {
            return None;
        };
        let discriminant = i128::from(b).pow(2) - 4 * i128::from(a) * i128::from(c);
        let mut radicand = i64::try_from(discriminant).ok().filter(|&d| d > 1)?;
        let mut multiplier = if 2.0 * a as f64 * near > -b as f64 {
            1
        } else {
            -1
        };
        // The discriminant of a surd is a multiple of the square of its denominator.
        for divisor in [gcd(a, b)]
            .into_iter()
            .chain(2..=MAX_TRIAL_DIVISOR.min(radicand.isqrt()))
        {
            let square = divisor.saturating_mul(divisor);
            while divisor > 1 && radicand % square == 0 {
                (radicand, multiplier) = (radicand / square, multiplier * divisor);
            }
        }
        let shared = gcd(gcd(b, multiplier), 2 * a);
        (radicand.isqrt().pow(2) != radicand).then(|| Self {
            rational: -b / shared,
            multiplier: multiplier / shared,
            radicand,
            denominator: 2 * a / shared,
        })
    }

    /// The multiplier's sign is free, since the value's sign is given.
    fn cost(&self) -> f64 {
        let sizes = [self.multiplier, self.radicand - 1, self.denominator].map(cost::of_natural);
        Family::Surd.cost() + cost::of_integer(self.rational) + sizes.iter().sum::<f64>()
    }

    fn text(&self) -> String {
        let (mut sum, below) = (Sum::default(), self.denominator.unsigned_abs());
        sum.add(self.rational, below, "1");
        sum.add(self.multiplier, below, &format!("sqrt({})", self.radicand));
        sum.text_from_positive()
    }
}

/// Spells a root as `shift ± r**(1/n)`, if the polynomial is a multiple of (x − shift)ⁿ − r.
fn shifted_radical(polynomial: &Polynomial, index: usize) -> Option<String> {
    let (degree, coefficients) = (polynomial.degree(), polynomial.coefficients());
    let (slope, offset) = (&coefficients[degree] * degree, &coefficients[degree - 1]);
    let line = Polynomial::new([offset.clone(), slope.clone()]);
    let raised = (0..degree).fold(Polynomial::new([1]), |raised, _| raised.times(&line));
    let scale: IBig = slope.pow(degree) / &coefficients[degree];
    let difference = raised.plus(&polynomial.times(&Polynomial::new([-scale])));
    let [constant] = difference.coefficients() else {
        return None;
    };
    let radicand = RBig::from_parts_signed(constant.clone(), slope.pow(degree));
    let is_negative = radicand.sign() == Sign::Negative || (degree % 2 == 0 && index == 0);
    let (above, below) = RBig::from_parts_signed(-offset, slope).into_parts();
    let radical = power(&radicand.abs().to_string(), 1, i64::try_from(degree).ok()?);
    let mut sum = Sum::default();
    sum.add(above, below, "1");
    sum.add(if is_negative { -1 } else { 1 }, 1u8, &radical);
    Some(sum.text_from_positive())
}
