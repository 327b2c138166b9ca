//! The ways in which a request gets no reply, and the reason code of each.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use crate::ReasonCode;
use crate::lean::protocol;
use crate::verdict::Cutoff;

/// How the lines begin that Lean's runtime, C++ and GMP print as they give up.
const OUT_OF_STACK: [&str; 1] = ["Stack overflow detected"];
const OUT_OF_MEMORY: [&str; 6] = [
    "INTERNAL PANIC: out of memory",
    "INTERNAL PANIC: Nat.pow exponent is too big",
    "INTERNAL PANIC: Nat.shiftl exponent is too big",
    "terminate called after throwing an instance of 'std::bad_alloc'",
    "libc++abi: terminating due to uncaught exception of type std::bad_alloc",
    "GNU MP: Cannot ",
];

#[derive(Debug, Clone, thiserror::Error)]
pub enum Fault {
    #[error("no answer within {} ms", .0.as_millis())]
    Timeout(Duration),
    #[error("the checker is busy: {0} calls are already waiting")]
    QueueFull(usize),
    #[error("Lean ran out of stack")]
    OutOfStack,
    #[error("Lean ran out of memory (it may use at most {} MiB)", .cap_bytes >> 20)]
    OutOfMemory { cap_bytes: u64 },
    #[error("the worker ended ({status}){}{stderr}", if .stderr.is_empty() { "" } else { ": " })]
    Crashed { status: ExitStatus, stderr: String },
    #[error("the worker sent a line of more than {0} bytes")]
    ReplyTooLong(usize),
    #[error("unusable message from the worker ({problem}): {excerpt}")]
    BadReply { problem: String, excerpt: String },
    #[error("{0}")]
    Io(Arc<io::Error>),
    #[error(
        "the harness {} did not start: {cause}. Run `rei-checker setup`, or point \
         REI_CHECKER_LEAN_BINARY at a working harness",
        .program.display()
    )]
    NotStarted { program: PathBuf, cause: Box<Fault> },
    #[error("it speaks protocol {0}, and this program speaks protocol {v}", v = protocol::VERSION)]
    OtherProtocol(u32),
}

impl Fault {
    pub(crate) fn reason_code(&self) -> ReasonCode {
        match self {
            Self::Timeout(_) => ReasonCode::Timeout,
            Self::OutOfStack | Self::OutOfMemory { .. } => ReasonCode::DepthLimit,
            Self::NotStarted { .. } | Self::OtherProtocol(_) => ReasonCode::OutOfScope,
            Self::QueueFull(_)
            | Self::Crashed { .. }
            | Self::ReplyTooLong(_)
            | Self::BadReply { .. }
            | Self::Io(_) => ReasonCode::Unclassified,
        }
    }

    pub(crate) fn cutoff(&self) -> Cutoff {
        match self {
            Self::Timeout(_) => Cutoff::Backstop,
            Self::OutOfMemory { .. } => Cutoff::Memory,
            Self::OutOfStack => Cutoff::Stack,
            Self::Crashed { .. } | Self::ReplyTooLong(_) | Self::BadReply { .. } | Self::Io(_) => {
                Cutoff::Crash
            }
            Self::NotStarted { .. } | Self::OtherProtocol(_) | Self::QueueFull(_) => {
                Cutoff::NoWorker
            }
        }
    }

    pub(super) fn is_signal(&self) -> bool {
        matches!(self, Self::Crashed { status, .. } if status.signal().is_some())
    }

    /// Only the worker's own last words name a cause. A signal does not: `SIGKILL` may be anyone's.
    pub(super) fn of_exit(status: ExitStatus, stderr: String, cap_bytes: u64) -> Self {
        let said = |openings: &[&str]| {
            let mut lines = stderr.lines();
            lines.any(|line| openings.iter().any(|opening| line.starts_with(opening)))
        };
        if said(&OUT_OF_STACK) {
            Self::OutOfStack
        } else if said(&OUT_OF_MEMORY) {
            Self::OutOfMemory { cap_bytes }
        } else {
            Self::Crashed { status, stderr }
        }
    }

    pub(super) fn bad_reply(problem: impl ToString, line: &[u8]) -> Self {
        let excerpt = |text: &str| text.trim().chars().take(300).collect();
        Self::BadReply {
            problem: excerpt(&problem.to_string()),
            excerpt: excerpt(&String::from_utf8_lossy(line)),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}
