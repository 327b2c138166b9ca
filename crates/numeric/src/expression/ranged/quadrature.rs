//! Integrals, by the double exponential rules of Takahasi and Mori (1974), with the step halved until
//! the sums agree.

use std::cell::RefCell;
use std::collections::HashMap;
use std::f64::consts::LN_2;

use rei_checker_support::deadline::Deadline;

use super::super::Expression;
use super::super::evaluate::Scope;
use super::asymptotic::{self, Approach};
use super::size::whole;
use super::survey::{COARSEST, FINEST, Path, Survey, glance, horizon, parameter, stride};
use super::{End, LEAST_AGREEMENT, cautious};
use crate::ball::{Ball, signed};
use crate::error::Fault;
use crate::real::Real;

/// No point is more bits than this from 1, or from an end.
const MAX_DEPTH: f64 = 16_000.0;
const MAX_BITS: usize = 8000;
const GUARD_BITS: usize = 32;

const TOO_SLOW: Fault =
    Fault::Unsettled("the integral converges too slowly at an end of its range");
const OSCILLATES: Fault = Fault::Unsettled("the integrand oscillates too fast or for too long");

pub(super) fn integral(
    body: &Expression,
    ends: &[End; 2],
    bits: usize,
    scope: &Scope<'_>,
) -> Result<Ball, Fault> {
    let working = bits + GUARD_BITS;
    let (shape, sign) = match ends {
        [a, b] if a == b && a.finite().is_none() => {
            return Err(Fault::Undefined("both ends are the same infinity"));
        }
        [End::Finite(a), End::Finite(b)] => {
            let width = b.value(working, scope)?;
            let width = width.minus(&a.value(working, scope)?, working);
            if width.is(0) {
                return Ok(Ball::integer(0, bits));
            }
            if width.ball(working).accurate_bits() < bits {
                return Err(Fault::Imprecise(
                    "the ends of an integral could not be told apart",
                ));
            }
            (Shape::Between(a, b, width.ball(working)), 1)
        }
        [End::Finite(a), End::Infinite(sign)] => (Shape::From(a, *sign), *sign),
        [End::Infinite(sign), End::Finite(b)] => (Shape::From(b, *sign), -*sign),
        [End::Infinite(_), End::Infinite(sign)] => (Shape::Line, *sign),
    };
    let rule = Rule {
        body,
        shape,
        bits,
        scope,
    };
    Ok(rule.integrate()?.times(sign))
}

/// By place and precision. An inner integral asks for the same ones many times.
#[derive(Default)]
pub(in super::super) struct Nodes(RefCell<HashMap<(i32, usize), [Ball; 2]>>);

impl Nodes {
    /// exp(u) and du/dt, where u = 3/2 sinh t.
    fn at(&self, place: i32, bits: usize, deadline: &Deadline) -> Result<[Ball; 2], Fault> {
        if let Some(node) = self.0.borrow().get(&(place, bits)) {
            return Ok(node.clone());
        }
        let t = Ball::integer(place, bits + 16).shifted(-i64::from(FINEST));
        let (sinh, cosh) = t.sinh_cosh(deadline)?;
        let [u, speed] = [sinh, cosh].map(|it| it.times(3).shifted(-1));
        let node = [u.exp(deadline)?, speed];
        self.0.borrow_mut().insert((place, bits), node.clone());
        Ok(node)
    }
}

enum Shape<'a> {
    /// With the width.
    Between(&'a Expression, &'a Expression, Ball),
    /// With the sign of the infinite end.
    From(&'a Expression, i8),
    Line,
}

struct Rule<'a> {
    body: &'a Expression,
    shape: Shape<'a>,
    bits: usize,
    scope: &'a Scope<'a>,
}

impl Path for Rule<'_> {
    fn point(&self, place: i32) -> Result<Real, Fault> {
        Ok(self.node(place, 64)?.0)
    }

    fn depth(&self, place: i32) -> f64 {
        let rate = match self.shape {
            Shape::Between(..) => 3.0,
            _ => 1.5,
        };
        rate * parameter(place).sinh().abs() / LN_2
    }
}

impl Rule<'_> {
    fn integrate(&self) -> Result<Ball, Fault> {
        let far = horizon(self, self.body, self.scope);
        let survey = Survey::of(self.body, self, &(-far..=far), true, self.scope)?;
        if survey.has_steps {
            return Err(Fault::Unsettled(
                "floor and ceiling may make the integrand jump",
            ));
        }
        if let Some((place, what)) = survey.flaw {
            return Err(Fault::near(what, self.point(place)?.ball(64).to_f64()));
        }
        let level = survey.level.max(COARSEST);
        let blame = |fault| match fault {
            Fault::Unsettled(_) if survey.oscillates => OSCILLATES,
            other => other,
        };
        let mut sizes = self.walk(-stride(level), far)?;
        sizes.extend(self.walk(stride(level), far)?);
        let scale = sizes.iter().map(|it| it.1).fold(f64::MIN, f64::max);
        sizes.retain(|it| !self.is_negligible(it.1, scale));
        let places = sizes.iter().map(|it| it.0);
        let Some((first, last)) = places.clone().min().zip(places.max()) else {
            return Err(Fault::Unsettled(
                "the integrand is zero or too small at every sample",
            ));
        };
        let top = signed(whole(scale)) - signed(whole(-scale));
        let margin = stride(level);
        (self.refine(first - margin, last + margin, level, top)).map_err(blame)
    }

    fn is_negligible(&self, log: f64, scale: f64) -> bool {
        log <= scale - (self.bits + 16) as f64
    }

    /// The size of the term at each place from the middle to one end, where they must die away.
    fn walk(&self, step: i32, horizon: i32) -> Result<Vec<(i32, f64)>, Fault> {
        let mut sizes = Vec::new();
        let (mut scale, mut is_over) = (f64::NEG_INFINITY, false);
        for place in (0..).map(|count| count * step) {
            let (depth, is_far) = (self.depth(place), place.abs() > horizon);
            if depth > MAX_DEPTH || (is_far && is_over) {
                break;
            }
            let (x, weight) = self.node(place, 64)?;
            let (here, weight) = (self.scope.with(x), Real::Enclosed(weight));
            let term = |bits| Ok(self.body.value(bits, &here)?.times(&weight, bits));
            let Some(size) = glance(depth, self.scope, term)? else {
                if sizes.len() < 3 {
                    return Err(Fault::Limit(
                        "the integrand is too large, or has too long a sum",
                    ));
                }
                break;
            };
            scale = scale.max(size.log);
            is_over = self.is_negligible(size.log, scale);
            sizes.push((place, size.log));
            if place.abs() == horizon {
                self.check_end(step, depth)?;
            }
        }
        // The samples ended early.
        if let Some(&(place, _)) = sizes.last().filter(|last| last.0.abs() < horizon) {
            self.check_end(step, self.depth(place))?;
        }
        is_over.then_some(sizes).ok_or(TOO_SLOW)
    }

    /// That the integral converges at the end that `step` leads to.
    fn check_end(&self, step: i32, depth: f64) -> Result<(), Fault> {
        let end = match (&self.shape, step > 0) {
            (Shape::Between(a, b, _), false) => Approach::Point(a, b),
            (Shape::Between(a, b, _), true) => Approach::Point(b, a),
            (Shape::From(a, sign), false) => Approach::Start(a, *sign),
            (Shape::From(a, sign), true) => Approach::Infinity(Some(a), *sign),
            (Shape::Line, false) => Approach::Infinity(None, -1),
            (Shape::Line, true) => Approach::Infinity(None, 1),
        };
        asymptotic::of_integral(self.body, &end, depth, self.scope)
    }

    /// Each level doubles the correct digits, so three in a row must agree in that pattern. Failing
    /// that, the last three give only the digits that they all share. No term is much above `2^top`.
    fn refine(&self, first: i32, last: i32, seen_at: u32, top: i64) -> Result<Ball, Fault> {
        let zero = Ball::integer(0, self.bits + GUARD_BITS);
        let (aim, start) = (signed(self.bits), seen_at - 1);
        let left_out = zero.plus(1).shifted(top - aim - 8);
        let finest = (seen_at + 2).max(FINEST - u32::from(self.bits <= 200));
        let (mut total, mut value) = (zero.clone(), zero.clone());
        let mut gaps = [zero.clone(), zero];
        for level in start..=finest {
            let is_new = |place: &i32| level == start || place % stride(level - 1) != 0;
            let places = (first..=last).filter(|place| place % stride(level) == 0);
            for place in places.filter(is_new) {
                total = &total + &self.term(place, top - aim - 8)?;
            }
            let finer = total.shifted(-i64::from(level));
            gaps = [gaps[1].clone(), &finer - &value];
            value = finer;
            if level > seen_at && gaps[1].top() < top - aim && gaps[0].top() < top - aim / 3 {
                return Ok(cautious(&value.widened(&left_out), &gaps[1]));
            }
        }
        let gap = gaps[0].abs().widened(&gaps[1]).widened(&left_out);
        match gap.top() < top - LEAST_AGREEMENT {
            true => Ok(cautious(&value, &gap)),
            false => Err(Fault::Unsettled(
                "the integral's sums did not agree as their step shrank",
            )),
        }
    }

    /// With a radius below `2^tolerance`, if more precision can give that.
    fn term(&self, place: i32, tolerance: i64) -> Result<Ball, Fault> {
        let working = self.bits + GUARD_BITS;
        let (x, weight) = self.node(place, working)?;
        let (here, depth) = (self.scope.with(x), whole(self.depth(place)) + GUARD_BITS);
        let mut term = Err(TOO_SLOW);
        for extra in [0, depth, 3 * depth, 6 * depth + working] {
            let bits = (working + extra).min(MAX_BITS);
            term = (self.body.value(bits, &here)).map(|value| &value.ball(working) * &weight);
            match &term {
                Ok(term) if term.spread().top() > tolerance && term.accurate_bits() < self.bits => {
                }
                Err(Fault::Imprecise(_)) => {}
                _ => break,
            }
        }
        term
    }

    /// The point and its weight. The point has no radius, and `bits` of its distance from the end.
    fn node(&self, place: i32, bits: usize) -> Result<(Real, Ball), Fault> {
        let [growth, speed] = self.scope.nodes.at(place, bits, self.scope.deadline)?;
        let (end, offset, weight) = match &self.shape {
            Shape::Between(a, b, width) => {
                let (end, sign, small) = match place {
                    ..0 => (a, 1, growth),
                    _ => (b, -1, growth.recip()?),
                };
                let small = &small * &small;
                let offset = (width * &small).divide(&small.plus(1))?;
                let weight = (&offset * &speed).shifted(1).divide(&small.plus(1))?;
                (end, offset.times(sign), weight)
            }
            Shape::From(end, sign) => (end, growth.times(*sign), &growth * &speed),
            Shape::Line => {
                let inverse = growth.recip()?;
                let x = Real::Enclosed((&growth - &inverse).middle_only()).bounded(bits)?;
                return Ok((x, &(&growth + &inverse) * &speed));
            }
        };
        let rough = end.value(bits, self.scope)?.ball(bits);
        let bits = bits + 16 + usize::try_from(rough.top() - offset.top()).unwrap_or(0);
        if bits > whole(2.0 * MAX_DEPTH) {
            return Err(Fault::OUT_OF_RANGE);
        }
        let x = &end.value(bits, self.scope)?.ball(bits) + &offset.middle_only();
        if x.spread().top() > offset.top() - 32 {
            return Err(Fault::Imprecise(
                "an end of an integral is not known closely enough",
            ));
        }
        Ok((Real::Enclosed(x.middle_only()).bounded(bits)?, weight))
    }
}
