//! Orders of growth as t → ∞, such as t² log t / 2ᵗ, and which of two is the larger in the end.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_base::Sign;

use super::coefficient::Coefficient;
use super::{Far, UNKNOWN};
use crate::error::Fault;

/// Each further exponential multiplies the work of a comparison.
const MAX_HEIGHT: usize = 4;

/// Something that tends to infinity.
#[derive(Clone)]
enum Scale {
    /// The logarithm of t, taken this many times: once at least.
    Log(u8),
    /// Any order above 1 that is not such a logarithm.
    Other(Rc<Order>),
}

/// The exponential of a sum of scales, the fastest first. The default is 1.
#[derive(Clone, Default)]
pub(super) struct Order(Vec<(Coefficient, Scale)>);

impl Scale {
    fn order(&self) -> Order {
        match self {
            Self::Log(count) => Order(vec![(Coefficient::whole(1), Self::Log(count + 1))]),
            Self::Other(order) => (**order).clone(),
        }
    }
}

impl Order {
    /// t to a power other than 0.
    pub(super) fn power(above: i32, below: u32) -> Self {
        Self(vec![(Coefficient::fraction(above, below), Scale::Log(1))])
    }

    pub(super) fn log() -> Self {
        Scale::Log(1).order()
    }

    /// The exponential of a sum of orders above 1, the largest first.
    pub(super) fn exponential(terms: Vec<(Coefficient, Self)>) -> Result<Self, Fault> {
        let scale = |order: Self| match &order.0[..] {
            [(power, Scale::Log(count @ 2..))] if power.value.is(1) => Scale::Log(count - 1),
            _ => Scale::Other(order.into()),
        };
        let terms = terms.into_iter().map(|(it, order)| (it, scale(order)));
        let order = Self(terms.collect());
        (order.height() <= MAX_HEIGHT)
            .then_some(order)
            .ok_or(UNKNOWN)
    }

    fn height(&self) -> usize {
        let heights = self.0.iter().map(|(_, scale)| match scale {
            Scale::Log(_) => 0,
            Scale::Other(order) => order.height() + 1,
        });
        heights.max().unwrap_or_default()
    }

    pub(super) fn logarithm(&self) -> Vec<(Coefficient, Self)> {
        let terms = self.0.iter().map(|(it, scale)| (it.clone(), scale.order()));
        terms.collect()
    }

    pub(super) fn recip(&self) -> Self {
        let terms = self.0.iter().map(|it| (it.0.negated(), it.1.clone()));
        Self(terms.collect())
    }

    pub(super) fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    /// The power of t that this is, if that is whole.
    pub(super) fn degree(&self) -> Option<i32> {
        match &self.0[..] {
            [] => Some(0),
            [(power, Scale::Log(1))] => power.value.as_integer()?.try_into().ok(),
            _ => None,
        }
    }
}

/// The sum of two lists of multiples, each with its largest key first.
pub(super) fn merged<K: Clone>(
    mut left: &[(Coefficient, K)],
    mut right: &[(Coefficient, K)],
    compare: impl Fn(&K, &K) -> Result<Ordering, Fault>,
) -> Result<Vec<(Coefficient, K)>, Fault> {
    let mut sum = Vec::new();
    while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right) {
        let term;
        (term, left, right) = match compare(&a.1, &b.1)? {
            Ordering::Greater => (a.clone(), after_a, right),
            Ordering::Less => (b.clone(), left, after_b),
            Ordering::Equal => ((a.0.plus(&b.0)?, a.1.clone()), after_a, after_b),
        };
        sum.extend((!term.0.is_zero()).then_some(term));
    }
    Ok([&sum, left, right].concat())
}

impl Far<'_> {
    pub(super) fn product(&self, left: &Order, right: &Order) -> Result<Order, Fault> {
        self.deadline.check()?;
        let compare = |a: &Scale, b: &Scale| match (a, b) {
            (Scale::Log(a), Scale::Log(b)) => Ok(b.cmp(a)),
            _ => self.compare(&a.order(), &b.order()),
        };
        merged(&left.0, &right.0, compare).map(Order)
    }

    pub(super) fn compare(&self, left: &Order, right: &Order) -> Result<Ordering, Fault> {
        self.against_one(&self.product(left, &right.recip())?)
    }

    /// The fastest scale decides. It must outweigh the others by the last sample, or the order may
    /// rise or fall unseen before it does.
    pub(super) fn against_one(&self, order: &Order) -> Result<Ordering, Fault> {
        let [first, others @ ..] = &order.0[..] else {
            return Ok(Ordering::Equal);
        };
        let share = |other| (self.size_of_part(other) - self.size_of_part(first)).exp();
        self.expect(others.iter().map(share).sum::<f64>() < 1.0);
        match first.0.value.sign().ok_or(UNKNOWN)? {
            Sign::Positive => Ok(Ordering::Greater),
            Sign::Negative => Ok(Ordering::Less),
        }
    }

    fn size_of_part(&self, (multiple, scale): &(Coefficient, Scale)) -> f64 {
        multiple.size()
            + match scale {
                Scale::Log(count) => (0..*count).fold(self.log_t, |log, _| log.ln()),
                Scale::Other(order) => self.size(order),
            }
    }

    /// The order's natural logarithm at the last sample, roughly.
    pub(super) fn size(&self, order: &Order) -> f64 {
        order.0.iter().fold(0.0, |sum: f64, part| {
            match (sum.is_infinite(), part.0.value.sign()) {
                (true, _) => sum,
                (_, Some(Sign::Negative)) => sum - self.size_of_part(part).exp(),
                _ => sum + self.size_of_part(part).exp(),
            }
        })
    }
}
