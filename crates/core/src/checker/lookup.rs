//! Asking the harness about its environment. No verdict comes of it, and no row.

use std::time::Duration;

use serde::de::DeserializeOwned;

use super::Checker;
use crate::lean::installation::Unavailable;
use crate::lean::lookups::{Lookup, LookupReply, LookupRequest};
use crate::lean::questions::Refusal;
use crate::lean::worker::Fault;

#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum LookupError {
    #[error(transparent)]
    Unavailable(#[from] Unavailable),
    #[error(transparent)]
    Fault(#[from] Fault),
    /// Lean did not accept the caller's text.
    #[error("{}", .0.detail)]
    Unread(Refusal),
    #[error("the worker's reply is not of the kind that was asked for")]
    BadReply(#[from] serde_json::Error),
}

impl Checker {
    /// The reply, and what is left of `timeout`.
    #[doc(hidden)]
    pub async fn look_up<T: DeserializeOwned>(
        &self,
        request: Lookup,
        timeout: Duration,
    ) -> Result<(T, Duration), LookupError> {
        let lookups = &self.workers()?.lookups;
        let call = lookups.call_with_remainder(LookupRequest { request }, timeout);
        match call.await? {
            (LookupReply::Found { found }, left) => Ok((serde_json::from_value(found)?, left)),
            (LookupReply::Refusal(refusal), _) => Err(LookupError::Unread(refusal)),
        }
    }

    /// Whether the process ends with its call, so that nothing can go on in the background.
    #[doc(hidden)]
    pub fn is_short_lived(&self) -> bool {
        self.0.options.short_lived
    }
}
