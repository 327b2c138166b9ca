//! Whether a series or an integral converges, from the form of its term. No sample can show that.
//!
//! The variable is written in terms of a t that tends to infinity, and the term is expanded in orders
//! of growth, with a bound on what is left out. What no rule covers is unknown.
//!
//! An expansion holds only from some t on, and samples watch over what comes before. So each time that
//! one thing is taken to outweigh another, it must do so already at the last sample.

mod coefficient;
mod elementary;
mod expansion;
mod functions;
mod order;
mod tree;

use std::cell::Cell;
use std::f64::consts::LN_2;

use dashu_base::Sign;
use dashu_int::IBig;
use rei_checker_support::deadline::Deadline;

use super::super::Expression;
use super::super::evaluate::Scope;
use super::{Operation, Ranged};
use crate::error::Fault;
use coefficient::Coefficient;
use expansion::{Expansion, power_of_t};
use order::Order;
use tree::Tree;

/// The signs of a series may repeat after this many terms.
pub(super) const PERIOD: u8 = 4;
/// How many terms are kept, in turn: most forms need few, and cancellation needs more.
const LENGTHS: [usize; 3] = [3, 6, 10];
/// A term must shrink faster than t to the power −1 − 1/this. Then a tail is at most this many times
/// what a sample at its start suggests.
const MARGIN: u8 = 128;

const DIVERGES: Fault =
    Fault::Unsettled("the sum or product diverges: its terms do not settle, or settle too slowly");
const INTEGRAL_DIVERGES: Fault = Fault::Unsettled("the integral diverges at an end of its range");
const TOO_SLOW: Fault = Fault::Unsettled(
    "it diverges or converges too slowly at an end of its range, as 1/(x*log(x)**2) does at infinity",
);
const UNKNOWN: Fault = Fault::Unsettled("its form does not show that it converges");
const WAVES: Fault = Fault::Unsettled(
    "its form does not show that it converges, since a part of it oscillates or jumps",
);
const LATE: Fault = Fault::Unsettled(
    "its form shows that it may still change its behaviour beyond the last sample",
);
const NOT_POSITIVE: Fault = Fault::Unsettled("the factors do not stay positive");
const NOT_REAL: Fault =
    Fault::Undefined("towards an end of the range, an argument leaves its function's domain");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Convergence {
    Absolute,
    /// Only since neighbouring terms cancel.
    Conditional,
}

/// An end of an integral's range.
pub(super) enum Approach<'a> {
    /// From this point, or from zero, to the infinity with this sign.
    Infinity(Option<&'a Expression>, i8),
    /// The first of these, from the side of the second.
    Point(&'a Expression, &'a Expression),
    /// From the side with this sign.
    Start(&'a Expression, i8),
}

/// One attempt at an expansion.
struct Far<'a> {
    deadline: &'a Deadline,
    length: usize,
    /// At the last sample.
    log_t: f64,
    is_late: Cell<bool>,
    /// Something was known only to lie in a range.
    has_waves: Cell<bool>,
    /// A negative number has a power that varies.
    has_signs: Cell<bool>,
}

/// The last sample was 2^`depth` terms on from `first`.
pub(super) fn of_series(
    ranged: &Ranged,
    first: &IBig,
    step: i8,
    depth: f64,
    scope: &Scope<'_>,
) -> Result<Convergence, Fault> {
    attempts(depth, scope, |far| {
        let (tree, mut terms) = (Tree::new(far, scope, true), Vec::new());
        for offset in 0..PERIOD {
            let start = Coefficient::whole(first + IBig::from(offset) * step);
            let index = far.plus(&way(step, 1), &start.into())?;
            let term = tree.with(index, true).expand(&ranged.body)?;
            terms.push(match ranged.operation {
                Operation::Product if far.sign(&term)? == Sign::Negative => {
                    return Err(NOT_POSITIVE);
                }
                Operation::Product => far.log(&term)?,
                _ => term,
            });
            if !far.has_signs.get() {
                break;
            }
        }
        let mut convergence = Convergence::Absolute;
        for term in &terms {
            if !far.vanishes(term)? {
                return Err(far.sign(term).map_or_else(|fault| fault, |_| DIVERGES));
            }
            if !far.is_summable(term)? {
                convergence = Convergence::Conditional;
            }
        }
        if convergence == Convergence::Conditional {
            far.check(&far.sum(&terms)?, DIVERGES)?;
        }
        Ok(convergence)
    })
}

/// The last sample was `depth` bits from 1, or from the end.
pub(super) fn of_integral(
    body: &Expression,
    end: &Approach<'_>,
    depth: f64,
    scope: &Scope<'_>,
) -> Result<(), Fault> {
    attempts(depth, scope, |far| {
        let tree = Tree::new(far, scope, false);
        let (start, offset, weight) = match *end {
            Approach::Infinity(start, sign) => (start, way(sign, 1), expansion::whole(1)),
            Approach::Start(end, sign) => (Some(end), way(sign, -1), power_of_t(-2)),
            Approach::Point(end, other) => {
                let width = far.minus(&tree.expand(other)?, &tree.expand(end)?)?;
                (Some(end), far.times(&width, &way(1, -1))?, power_of_t(-2))
            }
        };
        let start = start.map(|it| tree.expand(it)).transpose()?;
        let x = far.plus(&start.unwrap_or_default(), &offset)?;
        let integrand = tree.with(x, false).expand(body)?;
        far.check(&far.times(&integrand, &weight)?, INTEGRAL_DIVERGES)
    })
}

fn way(sign: i8, power: i32) -> Expansion {
    (Coefficient::whole(sign), Order::power(power, 1)).into()
}

fn attempts<T>(
    depth: f64,
    scope: &Scope<'_>,
    attempt: impl Fn(&Far<'_>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let mut cause = UNKNOWN;
    for length in LENGTHS {
        let far = Far {
            deadline: scope.deadline,
            length,
            log_t: depth * LN_2,
            is_late: false.into(),
            has_waves: false.into(),
            has_signs: false.into(),
        };
        cause = match attempt(&far) {
            Ok(_) if far.is_late.get() => LATE,
            Err(UNKNOWN | Fault::Imprecise(_) | Fault::Limit(_)) => {
                [UNKNOWN, WAVES][usize::from(far.has_waves.get())]
            }
            settled => return settled,
        };
    }
    Err(cause)
}

impl Far<'_> {
    /// Notes what must be so at the last sample.
    fn expect(&self, holds: bool) {
        self.is_late.update(|is_late| is_late || !holds);
    }

    fn is_summable(&self, term: &Expansion) -> Result<bool, Fault> {
        let slowest = Order::power(-i32::from(MARGIN) - 1, MARGIN.into());
        let was_late = self.is_late.get();
        self.expect_settled(term, 1)?;
        let rank = term.order().map(|order| self.compare(order, &slowest));
        let is_summable = rank.transpose()?.is_none_or(|rank| rank.is_le());
        // Nothing rests on a term's being too large.
        self.is_late
            .update(|is_late| was_late || is_late && is_summable);
        Ok(is_summable)
    }

    /// That its integral over t is finite, as its sum then is.
    fn check(&self, term: &Expansion, diverges: Fault) -> Result<(), Fault> {
        if self.is_summable(term)? {
            return Ok(());
        }
        let ((_, order), _) = self.factored(term)?;
        let edge = self.product(&Order::power(1, 1), &Order::log())?.recip();
        match self.compare(&order, &edge)?.is_ge() {
            true => Err(diverges),
            false => Err(TOO_SLOW),
        }
    }
}
