//! A confined child and its three pipes, read within bounds.

use std::io;
use std::pin::Pin;
use std::process::Stdio;
use std::task::{Context, Waker};

use rei_checker_sandbox::{Group, Tail};
use rei_checker_support::lines::{End, LineReader};
use tokio::io::{AsyncBufRead, AsyncWriteExt, BufReader};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::task::JoinHandle;

use super::{Fault, Launch};

pub(super) struct Process {
    group: Group,
    stdin: ChildStdin,
    stdout: LineReader<BufReader<ChildStdout>>,
    /// Kept here so that a `receive` that is dropped half-way loses nothing.
    partial_line: Vec<u8>,
    stderr_tail: Tail,
    stderr_reader: JoinHandle<()>,
    max_line_bytes: usize,
    memory_bytes: u64,
}

impl Process {
    pub(super) fn spawn(launch: &Launch) -> io::Result<Self> {
        let mut child = launch
            .command()?
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let group = Group::led_by(child);
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let stderr_tail = Tail::default();
        Ok(Self {
            group,
            stdin: ChildStdin::from_std(stdin)?,
            stdout: LineReader::new(
                BufReader::new(ChildStdout::from_std(stdout)?),
                launch.max_reply_bytes,
            ),
            partial_line: Vec::new(),
            stderr_reader: tokio::spawn(stderr_tail.clone().follow(ChildStderr::from_std(stderr)?)),
            stderr_tail,
            max_line_bytes: launch.max_reply_bytes,
            memory_bytes: launch.policy.memory_bytes,
        })
    }

    /// Also forgets earlier stderr, which must not be blamed for what this line causes.
    pub(super) async fn send(&mut self, line: &[u8]) -> Result<(), Fault> {
        self.stderr_tail.clear();
        match self.stdin.write_all(line).await {
            Ok(()) => Ok(()),
            Err(_) => Err(self.cause_of_death().await),
        }
    }

    pub(super) async fn receive(&mut self) -> Result<Vec<u8>, Fault> {
        let end = tokio::select! {
            end = self.stdout.read_async(&mut self.partial_line) => end?,
            () = rei_checker_sandbox::outgrown(self.group.id(), self.memory_bytes) => {
                return Err(Fault::OutOfMemory { cap_bytes: self.memory_bytes });
            }
        };
        match end {
            End::Break => Ok(std::mem::take(&mut self.partial_line)),
            End::Limit => Err(Fault::ReplyTooLong(self.max_line_bytes)),
            End::Input => Err(self.cause_of_death().await),
        }
    }

    /// False once the child has ended, or has written something that nobody asked for.
    pub(super) fn is_silent(&mut self) -> bool {
        let mut context = Context::from_waker(Waker::noop());
        let output = Pin::new(self.stdout.source()).poll_fill_buf(&mut context);
        // The runtime hears of a closed pipe late, and never while a forked child has a copy of it.
        output.is_pending() && !self.group.has_ended()
    }

    /// A child that is already exiting keeps its own status: the kill is for one that only
    /// closed a pipe.
    async fn cause_of_death(&mut self) -> Fault {
        let Some(mut leader) = self.group.kill() else {
            return io::Error::from(io::ErrorKind::BrokenPipe).into();
        };
        let reaped = tokio::task::spawn_blocking(move || leader.wait());
        let _ = (&mut self.stderr_reader).await;
        match reaped.await.unwrap_or_else(|error| Err(error.into())) {
            Ok(status) => Fault::of_exit(status, self.stderr_tail.text(), self.memory_bytes),
            Err(error) => error.into(),
        }
    }
}
