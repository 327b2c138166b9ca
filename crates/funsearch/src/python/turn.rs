//! One program's time on the machine: its processes, under one deadline and the other caps.

use std::io;
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use rei_checker_sandbox::{Group, Tail};
use rei_checker_support::machine::cores;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until, timeout};

use super::interpreter::Interpreter;
use super::{MAX_PRINTED_BYTES, MEMORY_BYTES, Program};
use crate::error::{Error, Fault};

/// Waiting for a turn and running must together end before an MCP client gives up.
const CALL_LIMIT: Duration = Duration::from_secs(55);

/// One program for each core, so that a burst of calls neither fills memory nor times itself out.
static TURNS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(cores().get()));

pub(crate) struct Turn {
    python: &'static Interpreter,
    /// The first question: the program's text, and the function to call.
    task: Value,
    started: Instant,
    limit: Duration,
    _permit: SemaphorePermit<'static>,
}

/// How one process fared.
pub(crate) struct Run<T> {
    pub(crate) outcome: Result<T, Fault>,
    pub(crate) printed: String,
}

impl Turn {
    /// The only way to run a program, so that none runs where a layer of the sandbox is missing.
    pub(crate) async fn take(
        source: &str,
        entry_point: &str,
        limit: Duration,
    ) -> Result<Self, Error> {
        if let Some(shortfall) = rei_checker_sandbox::shortfall() {
            return Err(Error::NoSandbox(shortfall));
        }
        let python = Interpreter::of_user().await?;
        let patience = CALL_LIMIT.saturating_sub(limit);
        let Ok(Ok(permit)) = timeout(patience, TURNS.acquire()).await else {
            return Err(Error::Busy(patience));
        };
        Ok(Self {
            python,
            task: json!({"source": source, "entry_point": entry_point}),
            started: Instant::now(),
            limit,
            _permit: permit,
        })
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn python_version(&self) -> String {
        self.python.version()
    }

    /// Loads the program in a new process for `examine` to question. The process is gone when this
    /// returns, and is killed if the future is dropped.
    pub(crate) async fn run<T, F: Future<Output = Result<T, Fault>>>(
        &self,
        examine: impl FnOnce(Program) -> F,
    ) -> Result<Run<T>, Error> {
        let (mut group, mut program, stderr) = self.spawn().await?;
        #[cfg(target_os = "linux")]
        let _tether = rei_checker_sandbox::tether::Tether::to(group.id())?;

        let mut greeted = false;
        let dialogue = async {
            program.receive().await?;
            greeted = true;
            program.ask(&self.task).await?;
            examine(program).await
        };
        let (tail, mut prints) = (Tail::default(), stderr.take(MAX_PRINTED_BYTES + 1));
        let flood = async {
            tail.clone().follow(&mut prints).await;
            if prints.limit() > 0 {
                std::future::pending().await
            }
        };
        let outcome = tokio::select! {
            outcome = dialogue => outcome,
            () = flood => Err(Fault::PrintedTooMuch),
            () = sleep_until(self.started + self.limit) => Err(Fault::Timeout(self.limit)),
            () = rei_checker_sandbox::outgrown(group.id(), MEMORY_BYTES) => Err(Fault::OutOfMemory),
        };

        let leader = group.kill();
        let reap = move || leader.map(|mut leader| leader.wait()).transpose();
        let status = spawn_blocking(reap).await??;
        tail.clone().follow(&mut prints).await;
        let printed = tail.text();
        let outcome = match outcome {
            Err(Fault::Ended(_) | Fault::Garbled) if !greeted => {
                let status = status.map(|status| status.to_string()).unwrap_or_default();
                return Err(self.python.not_started(format!("{status} {printed}")));
            }
            _ if prints.limit() == 0 => Err(Fault::PrintedTooMuch),
            Err(Fault::Ended(_)) => Err(Fault::Ended(status)),
            outcome => outcome,
        };
        Ok(Run { outcome, printed })
    }

    async fn spawn(&self) -> Result<(Group, Program, ChildStderr), Error> {
        let python = self.python;
        let mut command = spawn_blocking(|| python.command()).await??;
        // Not on the blocking thread, whose end would kill the child.
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| python.not_started(error))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let group = Group::led_by(child);
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
        };
        let program = Program::new(ChildStdin::from_std(stdin)?, ChildStdout::from_std(stdout)?);
        Ok((group, program, ChildStderr::from_std(stderr)?))
    }
}
