//! Warm workers behind a bounded queue, for any kind of request and reply.
//!
//! A pool has a thread of its own. Linux kills a worker when the thread that spawned it ends, and
//! deadlines must fire even while the caller's runtime is busy.

mod queue;
mod supervisor;
#[cfg(test)]
mod tests;

use std::io;
use std::num::NonZero;
use std::time::Duration;

use rei_checker_support::machine::cores;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{mpsc, oneshot};

use super::worker::{Fault, Launch};
use queue::{Call, Outcome};
use supervisor::{Order, Supervisor};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sizing {
    pub(crate) max_workers: usize,
    /// Workers kept from first use on, and replaced when lost, whether or not a call waits.
    pub(crate) kept_warm: usize,
    pub(crate) max_waiting: usize,
    /// A worker is retired after this many, so that a slow leak never reaches the memory cap.
    pub(crate) requests_per_worker: u64,
    /// `max_workers` for a pool whose workers each hold an index of every theorem.
    pub(crate) max_indexed: usize,
    /// Whether a call's deadline runs while it waits for a busy worker.
    pub(crate) charges_waiting: bool,
}

impl Sizing {
    /// For many calls. Workers beyond the cores take quick claims while every core has a slow one.
    pub(crate) fn warm() -> Self {
        let cores = cores().get();
        Self {
            max_workers: cores.min(8) + 2,
            kept_warm: 2,
            max_waiting: 1024,
            requests_per_worker: 20_000,
            max_indexed: 2,
            charges_waiting: true,
        }
    }

    /// For a caller that keeps `jobs` calls under way, whose answers must not depend on each other.
    pub(crate) fn for_run(jobs: NonZero<usize>) -> Self {
        Self {
            max_workers: jobs.get(),
            max_indexed: jobs.get(),
            max_waiting: usize::MAX,
            charges_waiting: false,
            ..Self::on_demand()
        }
    }

    /// For workers that look through every theorem: few, and none until a call needs one.
    pub(crate) fn for_indexed(self) -> Self {
        Self {
            max_workers: self.max_indexed,
            kept_warm: 0,
            ..self
        }
    }

    /// For a process that ends after one call: no spare, and no replacement.
    pub(crate) fn on_demand() -> Self {
        Self {
            kept_warm: 0,
            ..Self::warm()
        }
    }
}

/// Dropping a pool kills its workers, and does not wait for them.
#[derive(Debug)]
pub(crate) struct Pool<Request, Reply> {
    orders: mpsc::UnboundedSender<Order<Request, Reply>>,
}

impl<Request, Reply> Pool<Request, Reply>
where
    Request: Serialize + Send + Sync + 'static,
    Reply: DeserializeOwned + Send + 'static,
{
    /// No worker starts before the first call or [`Self::warm_up`].
    pub(crate) fn new(launch: Launch, sizing: Sizing) -> io::Result<Self> {
        let (orders, inbox) = mpsc::unbounded_channel();
        let (report, running) = std::sync::mpsc::channel();
        // The runtime is made on its own thread: the caller's may forbid dropping one.
        let supervise = move || {
            let mut builder = tokio::runtime::Builder::new_current_thread();
            let runtime = match builder.enable_all().build() {
                Ok(runtime) => runtime,
                Err(error) => return drop(report.send(error)),
            };
            drop(report);
            runtime.block_on(Supervisor::new(launch, sizing).run(inbox));
        };
        let thread = std::thread::Builder::new().name("lean-pool".into());
        thread.spawn(supervise)?;
        match running.recv() {
            Ok(error) => Err(error),
            Err(_) => Ok(Self { orders }),
        }
    }

    pub(crate) fn warm_up(&self) {
        let _ = self.orders.send(Order::WarmUp);
    }

    /// `timeout` covers waiting for a busy worker and the work itself, but not a worker's start-up.
    /// Dropping the future cancels the request.
    pub(crate) async fn call(&self, request: Request, timeout: Duration) -> Result<Reply, Fault> {
        Ok(self.call_with_remainder(request, timeout).await?.0)
    }

    /// Also gives what is left of `timeout`, for a next step under the same deadline.
    pub(crate) async fn call_with_remainder(
        &self,
        request: Request,
        timeout: Duration,
    ) -> Outcome<Reply> {
        if timeout.is_zero() {
            return Err(Fault::Timeout(timeout));
        }
        let (caller, reply) = oneshot::channel();
        let _ = self
            .orders
            .send(Order::Call(Call::new(request, timeout, caller)));
        let stopped = |_| Err(io::Error::other("the worker pool has stopped").into());
        reply.await.unwrap_or_else(stopped)
    }
}
