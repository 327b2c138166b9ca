//! Landlock decides which files a child reads, and seccomp which system calls it makes.

mod files;
mod loader;
mod system_calls;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{Layer, Policy, enforces};

const LANDLOCK: &str = "Landlock";
const SECCOMP: &str = "seccomp";

pub(super) fn try_layers() -> Vec<Layer> {
    vec![
        Layer::new(LANDLOCK, "file access", on_own_thread(files::trial)),
        Layer::new(
            SECCOMP,
            "sockets, writes, signals and new processes",
            on_own_thread(system_calls::trial),
        ),
    ]
}

/// Both mechanisms bind only the calling thread, so a trial leaves the rest of us free.
fn on_own_thread(trial: fn() -> io::Result<()>) -> io::Result<()> {
    let outcome = std::thread::Builder::new().spawn(trial)?.join();
    outcome.unwrap_or_else(|_| Err(io::Error::other("the trial panicked")))
}

pub(super) fn launcher(policy: &Policy) -> io::Result<Command> {
    Ok(Command::new(&policy.program))
}

pub(super) fn confine(command: &mut Command, policy: &Policy) -> io::Result<()> {
    if enforces(LANDLOCK) {
        let rules = files::Rules::of(policy)?;
        // SAFETY: `apply` makes system calls only; it neither allocates nor locks.
        unsafe { command.pre_exec(move || rules.apply()) };
    }
    if enforces(SECCOMP) {
        let mut filter = system_calls::Filter::new()?;
        // SAFETY: as above.
        unsafe { command.pre_exec(move || filter.apply()) };
    }
    Ok(())
}
