//! Reads a request's body within a budget that all requests share.

use axum::body::{Body, HttpBody};
use futures_util::StreamExt;
use rmcp::model::RequestId;
use serde::Deserialize;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::refusal::Refusal;

pub(super) const MAX_BODY_MIB: usize = 4;
pub(super) const MAX_BODY_BYTES: usize = MAX_BODY_MIB << 20;
const BUDGET_BYTES: usize = 64 << 20;
/// A body this short needs no budget, so that long ones never keep out a claim or a cancellation.
const FREE_BYTES: usize = 16 << 10;
const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Budget(Semaphore);

/// Part of the budget, given back when dropped.
pub(super) type Share<'a> = SemaphorePermit<'a>;

impl Budget {
    pub(super) fn new() -> Self {
        Self(Semaphore::new(BUDGET_BYTES))
    }

    pub(super) async fn read(&self, body: Body) -> Result<(Vec<u8>, Share<'_>), Refusal> {
        if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
            return Err(Refusal::TooLong);
        }
        let (mut bytes, mut share) = (Vec::new(), self.take(0)?);
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| Refusal::Incomplete)?;
            let length = bytes.len() + chunk.len();
            if length > MAX_BODY_BYTES {
                return Err(Refusal::TooLong);
            }
            share.merge(self.take(length.saturating_sub(FREE_BYTES) - share.num_permits())?);
            bytes.extend_from_slice(&chunk);
        }
        if bytes.starts_with(BOM) {
            bytes.drain(..BOM.len());
        }
        Ok((bytes, share))
    }

    fn take(&self, bytes: usize) -> Result<Share<'_>, Refusal> {
        let bytes = bytes.try_into().map_err(|_| Refusal::TooLong)?;
        let share = self.0.try_acquire_many(bytes);
        share.map_err(|_| Refusal::TooManyBytes)
    }
}

/// As much of a message as admitting it takes. rmcp reads the whole, and answers a faulty one.
#[derive(Default, Deserialize)]
pub(super) struct Envelope {
    pub(super) id: Option<RequestId>,
    pub(super) method: String,
}

impl Envelope {
    pub(super) fn of(body: &[u8]) -> Self {
        serde_json::from_slice(body).unwrap_or_default()
    }
}

/// The id that a `notifications/cancelled` names.
pub(super) fn cancelled_id(body: &[u8]) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Notice {
        params: rmcp::model::CancelledNotificationParam,
    }
    let notice: Notice = serde_json::from_slice(body).ok()?;
    notice.params.request_id
}
