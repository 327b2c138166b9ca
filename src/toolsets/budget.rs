//! The deadline of one call, and its cancellation.

use std::time::{Duration, Instant};

use tokio::task::JoinError;
use tokio_util::sync::CancellationToken;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_TIMEOUT: Duration = Duration::from_secs(60);

/// Every loop that can be long checks this.
pub(crate) struct Budget {
    deadline: Instant,
    cancelled: CancellationToken,
}

impl Budget {
    pub(crate) fn new(timeout: Option<Duration>) -> Self {
        Self {
            deadline: Instant::now() + timeout.unwrap_or(DEFAULT_TIMEOUT).min(MAX_TIMEOUT),
            cancelled: CancellationToken::new(),
        }
    }

    /// Does the work on a thread of its own. Dropping the future stops it.
    pub(crate) async fn spend<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let _cancel_on_drop = self.cancelled.clone().drop_guard();
        tokio::task::spawn_blocking(move || work(&self)).await
    }

    pub(super) fn is_spent(&self) -> bool {
        Instant::now() >= self.deadline || self.cancelled.is_cancelled()
    }
}
