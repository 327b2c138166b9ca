//! Landlock rules: a list of what may be read or run, and nothing that may be written.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    path_beneath_rules,
};

use super::loader::Dependencies;
use crate::{Policy, checked};

/// The loader's index of libraries, and the seed that Lean's runtime reads as it starts.
const SYSTEM_FILES: [&str; 2] = ["/etc/ld.so.cache", "/dev/urandom"];

pub(super) struct Rules(OwnedFd);

impl Rules {
    pub(super) fn of(policy: &Policy) -> io::Result<Self> {
        let needed = Dependencies::of(&policy.program)?;
        let mut readable = needed.libraries;
        readable.extend(policy.readable.iter().cloned());
        readable.extend(SYSTEM_FILES.map(PathBuf::from));
        Self::allowing(&needed.executables, &readable)
    }

    fn allowing(executable: &[PathBuf], readable: &[PathBuf]) -> io::Result<Self> {
        let run = AccessFs::ReadFile | AccessFs::Execute;
        let read = AccessFs::ReadFile | AccessFs::ReadDir;
        // An older kernel drops the rights that it does not know. seccomp covers all of those.
        let build = || -> Result<Option<OwnedFd>, RulesetError> {
            let ruleset = Ruleset::default()
                .handle_access(AccessFs::from_all(ABI::V5))?
                .create()?
                .add_rules(path_beneath_rules(executable, run))?
                .add_rules(path_beneath_rules(readable, read))?;
            Ok(ruleset.into())
        };
        let descriptor = build().map_err(io::Error::other)?;
        let absent = || io::Error::other("it needs Linux 5.13 or later, with Landlock enabled");
        descriptor.map(Self).ok_or_else(absent)
    }

    /// Binds the calling thread, and what it runs, for good. Safe between `fork` and `exec`.
    pub(super) fn apply(&self) -> io::Result<()> {
        let (on, unused): (libc::c_ulong, libc::c_ulong) = (1, 0);
        // SAFETY: the call takes no pointers.
        checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, unused, unused, unused) })?;
        // SAFETY: as above.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) })
    }
}

/// Binds the calling thread to an empty list, and checks that a read is then refused.
pub(super) fn trial() -> io::Result<()> {
    Rules::allowing(&[], &[])?.apply()?;
    match std::fs::read_dir("/") {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        _ => Err(io::Error::other("a trial read was not refused")),
    }
}
