//! Rough magnitudes at sample points.

use dashu_base::Sign;

use crate::ball::Ball;
use crate::error::Fault;
use crate::real::Real;

/// An enclosure of zero that is this many bits from 1 comes from an underflow.
const EXTREME: i64 = 1 << 30;
const MAX_BITS: usize = 6000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Size {
    pub(super) sign: Option<Sign>,
    /// The logarithm to base 2 of the magnitude or, if there is no sign, of a bound on it.
    pub(super) log: f64,
}

impl Size {
    pub(super) fn of_ball(ball: &Ball) -> Self {
        let (sign, top) = (ball.sign(), ball.top());
        let log = match sign {
            Some(_) => top as f64 + ball.shifted(-top).to_f64().abs().log2(),
            None if top < -EXTREME => f64::NEG_INFINITY,
            None => top as f64,
        };
        Self { sign, log }
    }

    /// `depth` is how many bits the point is from 1 or from an end, and so how many may cancel.
    /// `None` if the value is past a limit, so that nothing can be seen there.
    pub(super) fn of(
        depth: f64,
        value: impl Fn(usize) -> Result<Real, Fault>,
    ) -> Result<Option<Self>, Fault> {
        let depth = whole(depth);
        let mut best: Result<Self, Fault> = Err(Fault::OUT_OF_RANGE);
        for bits in [96, 160 + 2 * depth, 320 + 6 * depth] {
            let ball = match value(bits.min(MAX_BITS)) {
                Ok(value) => value.ball(64),
                Err(Fault::Limit(_)) => return Ok(None),
                Err(fault @ Fault::Imprecise(_)) => {
                    best = best.map_err(|_| fault);
                    continue;
                }
                Err(fault) => return Err(fault),
            };
            let size = Self::of_ball(&ball);
            if size.sign.is_none() && ball.top() > EXTREME {
                return Ok(None);
            }
            let is_no_better = best.is_ok_and(|before| before.log == size.log);
            best = Ok(size);
            if ball.accurate_bits() > 32 || size.log.is_infinite() || is_no_better {
                break;
            }
        }
        best.map(Some)
    }
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "it saturates, and only steers"
)]
pub(super) fn whole(number: f64) -> usize {
    number.ceil() as usize
}
