//! Steps under shared assumptions, within the limits on one call.

use std::time::Duration;

use rei_checker_core::Checker;
use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::lean::questions::Steps;
use rei_checker_support::rows::markers::{AmbiguousMarker, Items, List};
use rei_checker_written::solution::rows_of;

use super::MAX_TIMEOUT;

const MAX_STEPS: usize = 100;
/// For all steps together.
pub(crate) const MAX_STEPS_BYTES: usize = 64 << 10;
/// Small, because every step's claim repeats them.
const MAX_ASSUMPTIONS_BYTES: usize = 4 << 10;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub(crate) struct Derivation {
    pub(super) steps: Vec<String>,
    pub(super) assumptions: Option<String>,
    pub(super) context: Option<String>,
    pub(super) timeout: Duration,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadDerivation {
    #[error("there are no steps")]
    Empty,
    #[error("there are more steps than the limit of {MAX_STEPS}")]
    TooManySteps,
    #[error("the steps together are longer than the limit of {MAX_STEPS_BYTES} bytes")]
    StepsTooLong,
    #[error("the assumptions are longer than the limit of {MAX_ASSUMPTIONS_BYTES} bytes")]
    AssumptionsTooLong,
    #[error("step {0}: {1}")]
    Marker(usize, AmbiguousMarker),
}

impl Derivation {
    pub(crate) fn new(
        steps: Vec<String>,
        assumptions: Option<String>,
        context: Option<String>,
        timeout: Option<Duration>,
    ) -> Result<Self, BadDerivation> {
        if steps.iter().map(String::len).sum::<usize>() > MAX_STEPS_BYTES {
            return Err(BadDerivation::StepsTooLong);
        }
        let steps: Vec<_> = steps.iter().flat_map(|step| rows_of(step)).collect();
        if steps.is_empty() {
            Err(BadDerivation::Empty)
        } else if steps.len() > MAX_STEPS {
            Err(BadDerivation::TooManySteps)
        } else if assumptions.as_ref().map_or(0, String::len) > MAX_ASSUMPTIONS_BYTES {
            Err(BadDerivation::AssumptionsTooLong)
        } else {
            Ok(Self {
                steps: unmarked(&steps)?,
                assumptions,
                context,
                timeout: timeout.unwrap_or(DEFAULT_TIMEOUT).min(MAX_TIMEOUT),
            })
        }
    }

    /// Claims for these lines under its assumptions and context, and what is left of `timeout`.
    pub(super) async fn read(
        &self,
        checker: &Checker,
        lines: &[String],
        timeout: Duration,
    ) -> Result<(Steps, Duration), Answer> {
        let (assumptions, context) = (self.assumptions.as_deref(), self.context.as_deref());
        (checker.read_steps(lines, assumptions, context, timeout)).await
    }
}

/// The steps without the numbers or bullets of a list.
fn unmarked(steps: &[String]) -> Result<Vec<String>, BadDerivation> {
    let mut list = List::new(Items::Steps);
    steps.iter().for_each(|step| list.observe(step));
    let item = |(step, number): (&String, usize)| match list.item(step) {
        Ok(item) => Ok(item.into()),
        Err(cause) => Err(BadDerivation::Marker(number, cause)),
    };
    steps.iter().zip(1..).map(item).collect()
}
