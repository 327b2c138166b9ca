//! One harness process, which answers one request at a time.

mod clock;
mod fault;
mod launch;
mod process;

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

pub(super) use clock::Clock;
pub use fault::Fault;
pub(crate) use launch::Launch;

use super::protocol::{self, Cancel, Greeting, Heading};
use process::Process;

/// How long a worker may take to drop a cancelled request before it is killed.
const CANCEL_GRACE: Duration = Duration::from_millis(100);

/// A signal may be anyone's, so only this many in a row show that the harness cannot start.
const START_ATTEMPTS: u32 = 5;

/// Dropping a worker kills it.
pub(super) struct Worker {
    process: Process,
    /// Also the id of the latest request.
    requests: u64,
    /// Whether the latest request was written in full, so that another line may follow it.
    delivered: bool,
    /// Whether it has said that its latest reply is its last.
    spent: bool,
}

impl Worker {
    /// The calling thread must outlive the worker: see [`rei_checker_sandbox::command`].
    pub(super) async fn start(launch: &Launch) -> Result<Self, Fault> {
        let mut attempts = 0;
        loop {
            attempts += 1;
            let mut clock = Clock::start(launch.start_limit);
            let cause = tokio::select! {
                biased;
                greeted = Self::greet(launch) => match greeted {
                    Ok(worker) => return Ok(worker),
                    Err(cause) => cause,
                },
                () = clock.run_out() => Fault::Timeout(launch.start_limit),
            };
            if !cause.is_signal() || attempts == START_ATTEMPTS {
                return Err(Fault::NotStarted {
                    program: launch.policy.program.clone(),
                    cause: Box::new(cause),
                });
            }
        }
    }

    async fn greet(launch: &Launch) -> Result<Self, Fault> {
        let mut process = Process::spawn(launch)?;
        let Greeting::Ready { protocol } = decode(&process.receive().await?)?;
        if protocol != protocol::VERSION {
            return Err(Fault::OtherProtocol(protocol));
        }
        Ok(Self {
            process,
            requests: 0,
            delivered: true,
            spent: false,
        })
    }

    /// After a fault the worker is unusable. After dropping the future, call [`Self::cancel`].
    pub(super) async fn ask<Reply: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
    ) -> Result<Reply, Fault> {
        self.requests += 1;
        self.send(request).await?;
        let (heading, line) = self.receive().await?;
        if heading.is_cancellation() {
            return Err(Fault::bad_reply("nothing was cancelled", &line));
        }
        decode(&line)
    }

    /// Abandons the latest request. Gives the worker back if it stops in time.
    pub(super) async fn cancel(mut self) -> Option<Self> {
        if !self.delivered {
            return None;
        }
        let stop = async {
            self.send(&Cancel {}).await?;
            self.receive().await
        };
        timeout(CANCEL_GRACE, stop).await.ok()?.ok()?;
        self.unless_spent()
    }

    pub(super) fn unless_spent(self) -> Option<Self> {
        (!self.spent).then_some(self)
    }

    /// False for an idle worker that has died or spoken out of turn.
    pub(super) fn is_usable(&mut self) -> bool {
        self.process.is_silent()
    }

    pub(super) fn requests(&self) -> u64 {
        self.requests
    }

    async fn send(&mut self, message: &impl Serialize) -> Result<(), Fault> {
        let line = protocol::encode(self.requests, message).map_err(std::io::Error::from)?;
        self.delivered = false;
        self.process.send(&line).await?;
        self.delivered = true;
        Ok(())
    }

    async fn receive(&mut self) -> Result<(Heading, Vec<u8>), Fault> {
        let line = self.process.receive().await?;
        let heading: Heading = decode(&line)?;
        if !heading.answers(self.requests) {
            let problem = format!("it does not answer request {}", self.requests);
            return Err(Fault::bad_reply(problem, &line));
        }
        self.spent = heading.last;
        Ok((heading, line))
    }
}

fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(line).map_err(|error| Fault::bad_reply(error, line))
}
