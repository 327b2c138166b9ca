//! Infinite sums and products: the first terms one by one, and a tail that is negligible or is
//! extrapolated. Whether it converges is judged first, from its form.

use std::borrow::Cow;
use std::f64::consts::LN_2;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::super::evaluate::Scope;
use super::super::{Expression, Function};
use super::asymptotic::{self, Convergence, PERIOD};
use super::extrapolation::{gregory, levin};
use super::quadrature::integral;
use super::size::whole;
use super::survey::{COARSEST, Path, Survey, glance, horizon, parameter, stride};
use super::{End, LEAST_AGREEMENT, Operation, Ranged, cautious};
use crate::ball::{Ball, MAX_TOP, signed};
use crate::decimal::Decimal;
use crate::error::Fault;
use crate::real::Real;

/// Sampling starts at the 16th term, as the earlier ones are always added.
const FIRST_PLACE: i32 = 11;
const FIRST_TERMS: usize = 16;
/// Adding this many terms is as quick as extrapolating.
const FEW_TERMS: usize = 2000;
const MAX_TERMS: usize = 100_000;

const DISAGREE: Fault =
    Fault::Unsettled("the sum or product converges slowly, and its extrapolations did not agree");
const IRREGULAR: Fault = Fault::Unsettled(
    "the terms oscillate or jump, and do not shrink fast enough to be added one by one",
);

pub(super) struct Series<'a> {
    ranged: &'a Ranged,
    /// What is added: for a product, the logarithm of a factor.
    term: Cow<'a, Expression>,
    first: IBig,
    step: i8,
    bits: usize,
    scope: &'a Scope<'a>,
}

impl Path for Series<'_> {
    fn point(&self, place: i32) -> Result<Real, Fault> {
        Ok(self.index(self.offset(place)))
    }

    fn depth(&self, place: i32) -> f64 {
        1.5 * parameter(place).sinh() / LN_2
    }
}

impl<'a> Series<'a> {
    pub(super) fn new(
        ranged: &'a Ranged,
        first: IBig,
        step: i8,
        bits: usize,
        scope: &'a Scope<'a>,
    ) -> Self {
        let term = match ranged.operation {
            Operation::Product => {
                Cow::Owned(Expression::Call(Function::Log, vec![ranged.body.clone()]))
            }
            _ => Cow::Borrowed(&ranged.body),
        };
        Self {
            ranged,
            term,
            first,
            step,
            bits,
            scope,
        }
    }

    pub(super) fn value(&self) -> Result<Real, Fault> {
        let start = self.head(FIRST_TERMS)?;
        let last = horizon(self, &self.term, self.scope);
        let range = FIRST_PLACE * stride(COARSEST)..=last;
        let places: Vec<i32> = range
            .clone()
            .filter(|it| it % stride(COARSEST) == 0)
            .collect();
        let envelope = self.envelope(&places)?;
        let Some(&(last_seen, _)) = envelope.get(2).and(envelope.last()) else {
            return Err(Fault::Limit(
                "the terms are too large, or have too long a sum",
            ));
        };
        let depth = self.depth(last_seen);
        let convergence =
            asymptotic::of_series(self.ranged, &self.first, self.step, depth, self.scope)?;
        let survey = Survey::of(&self.term, self, &range, false, self.scope)?;
        let finite = envelope.iter().map(|it| it.1).filter(|it| it.is_finite());
        let scale = match self.ranged.operation {
            Operation::Product => 0.0,
            _ => finite.fold(start.ball(64).top().max(-MAX_TOP / 2) as f64, f64::max),
        };
        let direct = self.negligible_from(&envelope, scale, survey.feature);
        let direct = direct
            .filter(|_| convergence == Convergence::Absolute && survey.turn <= Some(last_seen));
        let add_up = |(count, rest): (usize, Ball)| self.with_tail(count, &rest);
        match direct {
            Some(direct) if direct.0 <= FEW_TERMS => add_up(direct),
            _ => match (self.extrapolated(&survey), direct) {
                (Err(fault), Some(direct)) if fault != Fault::Timeout => add_up(direct),
                (result, _) => result,
            },
        }
    }

    /// A multiple of the period, so that samples meet a pattern of signs at the same point.
    fn offset(&self, place: i32) -> IBig {
        let depth = self.depth(place) - f64::from(PERIOD).log2();
        let shift = whole(depth - 30.0);
        (IBig::from(whole((depth - shift as f64).exp2())) << shift) * PERIOD
    }

    /// How many terms reach this place; `usize::MAX` if very many.
    fn count(&self, place: Option<i32>) -> usize {
        place.map_or(0, |it| self.offset(it).try_into().unwrap_or(usize::MAX))
    }

    fn index(&self, offset: impl Into<IBig>) -> Real {
        Real::integer(&self.first + offset.into() * self.step)
    }

    fn head(&self, count: usize) -> Result<Real, Fault> {
        let bits = self.bits + 64;
        (self.ranged).fold(&self.first, self.step, count, bits, self.scope)
    }

    fn with_tail(&self, count: usize, tail: &Ball) -> Result<Real, Fault> {
        let tail = match self.ranged.operation {
            Operation::Product => tail.exp(self.scope.deadline)?,
            _ => tail.clone(),
        };
        (self.ranged).join(&self.head(count)?, &Real::Enclosed(tail), self.bits + 64)
    }

    /// At each place in view, the logarithm of a bound on the terms nearby, whatever their signs,
    /// phases and roundings are.
    fn envelope(&self, places: &[i32]) -> Result<Vec<(i32, f64)>, Fault> {
        let mut sizes = Vec::new();
        for &place in places {
            let here = self.scope.blurred(true).with(self.point(place)?);
            let depth = self.depth(place);
            // A bound from too few bits would look like a term that is too large.
            let term = |bits| self.term.value(bits + self.bits, &here);
            match glance(depth, self.scope, term) {
                Ok(Some(size)) => sizes.push((place, size.log)),
                Ok(None) => break,
                Err(Fault::Timeout) => return Err(Fault::Timeout),
                Err(_) => sizes.push((place, f64::INFINITY)),
            }
        }
        Ok(sizes)
    }

    /// How many terms leave a negligible rest, and that rest.
    fn negligible_from(
        &self,
        envelope: &[(i32, f64)],
        scale: f64,
        feature: Option<i32>,
    ) -> Option<(usize, Ball)> {
        let tolerance = scale - self.bits as f64;
        let is_small =
            |&&(place, log): &&(i32, f64)| log + self.depth(place + stride(COARSEST)) < tolerance;
        let place = envelope.iter().rev().take_while(is_small).last()?.0;
        let count = (self.count(Some(place))).max(self.count(feature).saturating_mul(2));
        let zero = Ball::integer(0, self.bits + 64);
        let exponent = signed(whole(tolerance)) - signed(whole(-tolerance));
        let rest = cautious(&zero, &zero.plus(1).shifted(exponent));
        (count <= MAX_TERMS).then_some((count, rest))
    }

    fn extrapolated(&self, survey: &Survey) -> Result<Real, Fault> {
        let late = |what, place| -> Result<Real, Fault> {
            Err(Fault::near(what, self.point(place)?.ball(64).to_f64()))
        };
        if survey.has_steps || survey.oscillates {
            return Err(IRREGULAR);
        }
        let is_late = |place: &i32| self.count(Some(*place)) > MAX_TERMS / 8;
        if let Some((place, what)) = survey.flaw.filter(|flaw| is_late(&flaw.0)) {
            return late(what, place);
        }
        if let Some(place) = survey.turn.filter(is_late) {
            return late("the terms still change their behaviour", place);
        }
        let first = usize::try_from((&self.first).unsigned_abs()).unwrap_or(usize::MAX);
        if first > MAX_TERMS / 8 {
            return Err(Fault::Limit(
                "a slow sum or product must start within 12,500 of zero",
            ));
        }
        let count = (4 * first.max(self.count(survey.turn))).max(self.bits);
        self.with_tail(count, &self.tail(count)?)
    }

    /// The terms from `count` on, extrapolated from there and again from twice as far out.
    fn tail(&self, count: usize) -> Result<Ball, Fault> {
        let order = self.bits / 3 + 4;
        let bits = self.bits + 64 + order * ((count / order).bit_len() + 5);
        let between = (count..2 * count).map(|offset| self.accurate(offset, self.bits + 64));
        let between = between.collect::<Result<Vec<_>, _>>()?;
        let largest = between.iter().map(Ball::top).max().unwrap_or_default();
        let between = (between.iter()).fold(Ball::integer(0, bits), |sum, term| &sum + term);
        let scale = match self.ranged.operation {
            Operation::Product => 0,
            _ => largest.max(self.head(FIRST_TERMS)?.ball(64).top()),
        };
        let run = |from: usize| -> Result<Vec<Ball>, Fault> {
            let offsets = from..from + 2 * order;
            offsets.map(|offset| self.accurate(offset, bits)).collect()
        };
        let runs = [(count, run(count)?), (2 * count, run(2 * count)?)];
        let mut best: Option<Ball> = None;
        for method in [Method::Levin, Method::LevinOnPairs, Method::Gregory] {
            let [near, far] = &runs;
            let from = |run: &(usize, Vec<Ball>)| self.apply(method, run.0, &run.1, bits);
            let tail = match from(near).and_then(|near| Ok((near, &between + &from(far)?))) {
                Ok((near, far)) => cautious(&far, &(&far - &near)),
                Err(Fault::Timeout) => return Err(Fault::Timeout),
                Err(_) => continue,
            };
            let width = tail.spread().top();
            // Methods that contradict each other are both in doubt.
            if (best.as_ref()).is_some_and(|best| (best - &tail).sign().is_some()) {
                return Err(DISAGREE);
            }
            if width < scale - signed(self.bits) + 24 {
                return Ok(tail);
            }
            let to_beat = best.as_ref().map(|best| best.spread().top());
            if width < to_beat.unwrap_or(scale - LEAST_AGREEMENT) {
                best = Some(tail);
            }
        }
        best.ok_or(DISAGREE)
    }

    fn apply(&self, method: Method, from: usize, run: &[Ball], bits: usize) -> Result<Ball, Fault> {
        let index = &self.first + IBig::from(from) * self.step;
        let n = usize::try_from((&index).unsigned_abs()).map_err(|_| Fault::OUT_OF_RANGE)?;
        let half = &run[..run.len() / 2];
        match method {
            Method::Levin => levin(half, n, bits),
            Method::LevinOnPairs => {
                let pairs: Vec<_> = run.chunks_exact(2).map(|it| &it[0] + &it[1]).collect();
                levin(&pairs, n / 2, bits)
            }
            Method::Gregory => {
                let start = End::Finite(Expression::Number(Decimal::new(index, 0)));
                let ends = [start, End::Infinite(self.step)];
                let area = integral(&self.term, &ends, self.bits, self.scope)?;
                Ok(&area.times(self.step) + &gregory(half, bits, self.scope.deadline)?)
            }
        }
    }

    /// A term, computed again if much of it cancelled.
    fn accurate(&self, offset: usize, bits: usize) -> Result<Ball, Fault> {
        let here = self.scope.with(self.index(offset));
        let term = self.term.value(bits, &here)?.ball(bits);
        match term.accurate_bits() < bits - 48 {
            true => Ok(self.term.value(2 * bits, &here)?.ball(bits)),
            false => Ok(term),
        }
    }
}

#[derive(Clone, Copy)]
enum Method {
    /// For powers of n, with or without alternating signs.
    Levin,
    /// For terms of which only a part alternates.
    LevinOnPairs,
    /// For logarithms and mixed powers, if the term has a value between the integers.
    Gregory,
}
