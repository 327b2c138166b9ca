//! The tool calls in progress: how many there may be, and which one a cancellation means.
//!
//! Before 2026-07-28 a client cancels in a request of its own, and ids are unique only within a
//! session. So `initialize` hands out a random session id, which is stored only beside a call.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::HeaderValue;
use rmcp::model::RequestId;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use super::refusal::Refusal;

/// A session id and a request id.
pub(super) type CallName = (HeaderValue, RequestId);

pub(super) struct Calls {
    places: Semaphore,
    named: Mutex<HashMap<CallName, CancellationToken>>,
}

/// A place in the queue, given up when dropped.
pub(super) struct Call<'a> {
    calls: &'a Calls,
    name: Option<CallName>,
    pub(super) cancellation: CancellationToken,
    _place: SemaphorePermit<'a>,
}

impl Calls {
    pub(super) fn new(limit: usize) -> Self {
        Self {
            places: Semaphore::new(limit),
            named: Mutex::default(),
        }
    }

    /// A call outside a session has no name, and only closing its connection cancels it.
    pub(super) fn admit(&self, name: Option<CallName>) -> Result<Call<'_>, Refusal> {
        let place = self.places.try_acquire();
        let place = place.map_err(|_| Refusal::TooManyCalls)?;
        let cancellation = CancellationToken::new();
        if let Some(name) = &name {
            let mut named = self.named();
            if named.contains_key(name) {
                return Err(Refusal::IdInUse);
            }
            named.insert(name.clone(), cancellation.clone());
        }
        Ok(Call {
            calls: self,
            name,
            cancellation,
            _place: place,
        })
    }

    pub(super) fn cancel(&self, name: &CallName) {
        if let Some(cancellation) = self.named().get(name) {
            cancellation.cancel();
        }
    }

    fn named(&self) -> MutexGuard<'_, HashMap<CallName, CancellationToken>> {
        self.named.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        if let Some(name) = &self.name {
            self.calls.named().remove(name);
        }
    }
}
