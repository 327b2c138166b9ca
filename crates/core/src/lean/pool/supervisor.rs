//! The pool's event loop: it gives calls to workers, and starts workers when there are too few.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::Sizing;
use super::queue::{Call, Queue};
use crate::lean::worker::{Fault, Launch, Worker};

pub(super) enum Order<Request, Reply> {
    Call(Call<Request, Reply>),
    WarmUp,
}

enum Event<Request, Reply> {
    Ordered(Order<Request, Reply>),
    Started(Result<Worker, Fault>),
    /// A call is over. There is no worker if it had to be killed.
    Finished(Option<Worker>),
    Deadline,
}

pub(super) struct Supervisor<Request, Reply> {
    launch: Arc<Launch>,
    sizing: Sizing,
    queue: Queue<Request, Reply>,
    idle: Vec<Worker>,
    starting: JoinSet<Result<Worker, Fault>>,
    busy: JoinSet<Option<Worker>>,
    /// Cleared by a failed start and set by new demand, so a broken harness is not run in a loop.
    may_start: bool,
}

impl<Request, Reply> Supervisor<Request, Reply>
where
    Request: Serialize + Send + Sync + 'static,
    Reply: DeserializeOwned + Send + 'static,
{
    pub(super) fn new(launch: Launch, sizing: Sizing) -> Self {
        Self {
            launch: Arc::new(launch),
            sizing,
            queue: Queue::new(),
            idle: Vec::new(),
            starting: JoinSet::new(),
            busy: JoinSet::new(),
            may_start: false,
        }
    }

    /// Runs until the pool is dropped.
    pub(super) async fn run(mut self, mut inbox: mpsc::UnboundedReceiver<Order<Request, Reply>>) {
        loop {
            let stopped_clocks = match self.sizing.charges_waiting {
                true => self.starting.len(),
                false => self.queue.len(),
            };
            let deadline = self.queue.next_deadline(stopped_clocks);
            let event = tokio::select! {
                // Workers first: one that has just answered must be idle for its caller's next call.
                biased;
                Some(started) = self.starting.join_next() => Event::Started(
                    started.unwrap_or_else(|panic| Err(std::io::Error::from(panic).into())),
                ),
                Some(worker) = self.busy.join_next() => Event::Finished(worker.ok().flatten()),
                order = inbox.recv() => match order {
                    Some(order) => Event::Ordered(order),
                    None => return,
                },
                () = sleep_until(deadline.unwrap_or_else(Instant::now)), if deadline.is_some() => {
                    Event::Deadline
                }
            };
            self.queue.charge(stopped_clocks);
            self.handle(event);
            self.assign_calls();
            self.start_workers();
        }
    }

    fn handle(&mut self, event: Event<Request, Reply>) {
        match event {
            Event::Ordered(Order::WarmUp) => self.may_start = true,
            Event::Ordered(Order::Call(call)) => self.admit(call),
            Event::Started(Ok(worker)) => self.idle.insert(0, worker),
            Event::Started(Err(fault)) => self.start_failed(&fault),
            Event::Finished(Some(worker))
                if worker.requests() < self.sizing.requests_per_worker =>
            {
                self.idle.push(worker);
            }
            Event::Finished(_) => self.may_start = true,
            Event::Deadline => {}
        }
    }

    fn admit(&mut self, call: Call<Request, Reply>) {
        if self.queue.len() >= self.sizing.max_waiting {
            return call.fail(Fault::QueueFull(self.queue.len()));
        }
        self.idle.retain_mut(Worker::is_usable);
        self.queue.push(call);
        self.may_start = true;
    }

    /// Calls go on waiting as long as some other worker may yet take them.
    fn start_failed(&mut self, fault: &Fault) {
        self.may_start = false;
        if self.busy.is_empty() && self.starting.is_empty() {
            while let Some(call) = self.queue.pop() {
                call.fail(fault.clone());
            }
        }
    }

    /// The worker used last goes first: its caches are the warmest.
    fn assign_calls(&mut self) {
        while self.queue.len() > 0
            && let Some(worker) = self.idle.pop()
            && let Some(call) = self.queue.pop()
        {
            self.busy.spawn(call.run_on(worker));
        }
    }

    fn start_workers(&mut self) {
        while self.may_start && self.needs_worker() {
            let launch = Arc::clone(&self.launch);
            self.starting
                .spawn(async move { Worker::start(&launch).await });
        }
    }

    fn needs_worker(&self) -> bool {
        let workers = self.idle.len() + self.busy.len() + self.starting.len();
        let for_a_call = self.queue.len() > self.starting.len();
        // A spare waits its turn, so as not to slow the start that a call is waiting for.
        let as_a_spare = workers < self.sizing.kept_warm && self.starting.is_empty();
        workers < self.sizing.max_workers && (for_a_call || as_a_spare)
    }
}
