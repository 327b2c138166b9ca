//! The deadline of one call, and its cancellation.

use std::time::{Duration, Instant};

use tokio::task::JoinError;
use tokio_util::sync::CancellationToken;

/// Every loop that can be long checks this.
pub struct Deadline {
    at: Instant,
    cancelled: CancellationToken,
}

/// The time is up, or the caller has left.
#[derive(Debug)]
pub struct Passed;

impl Deadline {
    pub fn after(timeout: Duration) -> Self {
        Self {
            at: Instant::now() + timeout,
            cancelled: CancellationToken::new(),
        }
    }

    /// Does the work on a thread of its own. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let _cancel_on_drop = self.cancelled.clone().drop_guard();
        tokio::task::spawn_blocking(move || work(&self)).await
    }

    /// For a timer.
    pub fn instant(&self) -> tokio::time::Instant {
        self.at.into()
    }

    pub fn time_left(&self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    pub fn has_passed(&self) -> bool {
        Instant::now() >= self.at || self.cancelled.is_cancelled()
    }

    pub fn check(&self) -> Result<(), Passed> {
        match self.has_passed() {
            true => Err(Passed),
            false => Ok(()),
        }
    }
}

pub fn milliseconds_since(start: Instant) -> u64 {
    start.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
}
