//! Kills a child when we die, even one that has shed its parent-death signal.
//!
//! A child sheds that signal by calling `exec` from a second thread, which in Python is one line.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;

use super::checked;

/// From `asm-generic/fcntl.h`; the `libc` crate lacks it.
const F_SETSIG: libc::c_int = 10;

/// Both ends of a pipe, which the child cannot reach. When either closes, Linux signals the owner
/// of the other. Owners are held by reference, so a reused process id is never hit.
pub struct Tether {
    _ends: (PipeReader, PipeWriter),
}

impl Tether {
    /// The child must not have been reaped.
    pub fn to(child: u32) -> io::Result<Self> {
        let ends = io::pipe()?;
        for end in [ends.0.as_raw_fd(), ends.1.as_raw_fd()] {
            for (setting, value) in [
                (libc::F_SETOWN, child.cast_signed()),
                (F_SETSIG, libc::SIGKILL),
                (libc::F_SETFL, libc::O_ASYNC),
            ] {
                // SAFETY: these commands take no pointers, and the descriptor is open.
                checked(unsafe { libc::fcntl(end, setting, value) })?;
            }
        }
        Ok(Self { _ends: ends })
    }
}
