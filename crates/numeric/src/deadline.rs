//! How long a numeric call may take.

use std::time::Duration;

use rei_checker_support::deadline::{Deadline, Passed};

use super::error::Fault;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) fn deadline_after(timeout: Option<Duration>) -> Deadline {
    Deadline::after(timeout.unwrap_or(DEFAULT_TIMEOUT).min(MAX_TIMEOUT))
}

impl From<Passed> for Fault {
    fn from(_: Passed) -> Self {
        Self::Timeout
    }
}
