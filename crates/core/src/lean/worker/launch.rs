//! How to start one kind of worker.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use rei_checker_sandbox::Policy;

use crate::lean::snapshot::Snapshot;
use crate::limits::{MAX_VERDICT_BYTES, WORKER_MEMORY_BYTES, WORKER_STACK_KIB, WORKER_START_LIMIT};

#[derive(Debug, Clone)]
pub struct Launch {
    pub policy: Policy,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) start_limit: Duration,
    pub(crate) max_reply_bytes: usize,
}

impl Launch {
    /// The harness as it decides claims. Other kinds of worker adjust the fields.
    pub(crate) fn new(binary: &Path, sysroot: &Path, prelude: &Path) -> Self {
        // Not the whole sysroot, which may be `/usr` or a conda environment full of other things.
        let modules = sysroot.join("lib/lean");
        let mut readable = vec![prelude.to_owned(), modules.clone()];
        readable.extend(link_target_folder(&modules.join("Init.olean")));
        let arguments = ["--sysroot".as_ref(), sysroot, "--prelude".as_ref(), prelude];
        Self {
            policy: Policy {
                program: binary.to_owned(),
                readable,
                library_folders: vec![sysroot.join("lib")],
                memory_bytes: WORKER_MEMORY_BYTES,
            },
            arguments: arguments.map(OsString::from).into(),
            start_limit: WORKER_START_LIMIT,
            max_reply_bytes: MAX_VERDICT_BYTES,
        }
    }

    /// Starts from the snapshot, if there is a sound one. It holds the prelude, not a library.
    pub(crate) fn with_snapshot(mut self, snapshot: &Snapshot) -> Self {
        if let Snapshot::Ready(file) = snapshot {
            self.policy
                .readable
                .extend(file.parent().map(PathBuf::from));
            self.arguments.extend(["--snapshot".into(), file.into()]);
        }
        self
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = rei_checker_sandbox::command(&self.policy)?;
        // Every stack counts in full against the memory cap. Lean's default is a gigabyte each,
        // and a thread for each core.
        command
            .args(&self.arguments)
            .env("LEAN_STACK_SIZE_KB", WORKER_STACK_KIB.to_string())
            .env("LEAN_NUM_THREADS", "1");
        Ok(command)
    }
}

/// A toolchain may be a tree of links, as Nix profiles are, and the sandbox judges their targets.
fn link_target_folder(file: &Path) -> Option<PathBuf> {
    Some(file.canonicalize().ok()?.parent()?.to_owned())
}
