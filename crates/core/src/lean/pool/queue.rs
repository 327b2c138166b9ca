//! Calls that wait for a worker, and the time that each has left.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::lean::worker::{Clock, Fault, Worker};

/// The reply, and what is left of the call's time.
pub(crate) type Outcome<Reply> = Result<(Reply, Duration), Fault>;

pub(super) struct Call<Request, Reply> {
    request: Request,
    timeout: Duration,
    time_left: Duration,
    caller: oneshot::Sender<Outcome<Reply>>,
}

impl<Request: Serialize, Reply: DeserializeOwned> Call<Request, Reply> {
    pub(super) fn new(
        request: Request,
        timeout: Duration,
        caller: oneshot::Sender<Outcome<Reply>>,
    ) -> Self {
        Self {
            request,
            timeout,
            time_left: timeout,
            caller,
        }
    }

    pub(super) fn fail(self, fault: Fault) {
        let _ = self.caller.send(Err(fault));
    }

    /// Answers the caller, and gives the worker back if it can take another call.
    pub(super) async fn run_on(mut self, mut worker: Worker) -> Option<Worker> {
        let mut clock = Clock::start(self.time_left);
        // Biased, so that the request is under way before anything can cancel it.
        let outcome = tokio::select! {
            biased;
            outcome = worker.ask(&self.request) => Some(outcome),
            () = clock.run_out() => None,
            () = self.caller.closed() => None,
        };
        let Some(outcome) = outcome else {
            // The caller hears first, however long the worker takes to stop.
            let _ = self.caller.send(Err(Fault::Timeout(self.timeout)));
            return worker.cancel().await;
        };
        let worker = worker.unless_spent().filter(|_| outcome.is_ok());
        let time_left = clock.left();
        let _ = self.caller.send(outcome.map(|reply| (reply, time_left)));
        worker
    }
}

/// First come, first served. Each worker that is starting is owed to one call at the front, whose
/// clock stands still meanwhile.
pub(super) struct Queue<Request, Reply> {
    calls: VecDeque<Call<Request, Reply>>,
    charged_until: Instant,
}

impl<Request: Serialize, Reply: DeserializeOwned> Queue<Request, Reply> {
    pub(super) fn new() -> Self {
        Self {
            calls: VecDeque::new(),
            charged_until: Instant::now(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.calls.len()
    }

    pub(super) fn push(&mut self, call: Call<Request, Reply>) {
        self.calls.push_back(call);
    }

    pub(super) fn pop(&mut self) -> Option<Call<Request, Reply>> {
        self.calls.pop_front()
    }

    /// Charges the time since the last charge, then removes calls that are late or abandoned.
    pub(super) fn charge(&mut self, stopped_clocks: usize) {
        let now = Instant::now();
        let waited = now - std::mem::replace(&mut self.charged_until, now);
        for call in self.calls.iter_mut().skip(stopped_clocks) {
            call.time_left = call.time_left.saturating_sub(waited);
        }
        let is_over = |call: &Call<_, _>| call.time_left.is_zero() || call.caller.is_closed();
        while let Some(index) = self.calls.iter().position(is_over) {
            if let Some(call) = self.calls.remove(index) {
                let fault = Fault::Timeout(call.timeout);
                call.fail(fault);
            }
        }
    }

    pub(super) fn next_deadline(&self, stopped_clocks: usize) -> Option<Instant> {
        let running_clocks = self.calls.iter().skip(stopped_clocks);
        let soonest = running_clocks.map(|call| call.time_left).min()?;
        Some(self.charged_until + soonest)
    }
}
