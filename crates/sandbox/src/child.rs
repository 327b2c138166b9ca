//! Ending a confined child, and keeping its last words.

use std::collections::VecDeque;
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::io::{AsyncRead, AsyncReadExt};

const TAIL_BYTES: usize = 2000;

/// A process group that is killed when dropped.
pub struct Group {
    id: u32,
    leader: Option<Child>,
}

impl Group {
    pub fn led_by(child: Child) -> Self {
        Self {
            id: child.id(),
            leader: Some(child),
        }
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// Does not reap the leader.
    pub fn has_ended(&self) -> bool {
        // SAFETY: all zeros is a valid `siginfo_t`, and the pointer is to a live one.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_PID, self.id, &raw mut info, flags) == 0 && info.si_signo != 0
        }
    }

    /// The leader is reaped only after this, so the id cannot have passed to another process.
    pub fn kill(&mut self) -> Option<Child> {
        let leader = self.leader.take()?;
        // SAFETY: the call takes no pointers.
        unsafe { libc::killpg(self.id.cast_signed(), libc::SIGKILL) };
        Some(leader)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(mut leader) = self.kill() {
            // Unmapping Lean takes tens of milliseconds, and nobody should wait for that.
            let _ = std::thread::Builder::new().spawn(move || leader.wait());
        }
    }
}

/// The last bytes of a stream.
#[derive(Clone, Default)]
pub struct Tail(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    pub async fn follow(self, mut stream: impl AsyncRead + Unpin) {
        let mut chunk = [0; 8192];
        while let Ok(length @ 1..) = stream.read(&mut chunk).await {
            let mut bytes = self.bytes();
            bytes.extend(&chunk[..length]);
            let excess = bytes.len().saturating_sub(TAIL_BYTES);
            bytes.drain(..excess);
        }
    }

    pub fn clear(&self) {
        self.bytes().clear();
    }

    fn bytes(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn text(&self) -> String {
        let mut bytes = self.bytes();
        String::from_utf8_lossy(bytes.make_contiguous())
            .trim()
            .into()
    }
}
