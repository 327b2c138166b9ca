//! One run of `setup`: the lock on the per-user folder, the programs it starts, and its progress.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use rei_checker_support::files::At;

use super::{SetupError, Step};
use crate::lean::store::Store;
use crate::lean::toolchain::{HashedToolchain, Toolchain};

/// Holding one of these is the right to write to the store.
pub(super) struct Session<'a> {
    pub(super) store: Store,
    pub(super) report: &'a dyn Fn(Step),
    lock: File,
}

impl<'a> Session<'a> {
    /// Waits for any other `setup` of this user.
    pub(super) fn begin(store: Store, report: &'a dyn Fn(Step)) -> Result<Self, SetupError> {
        fs::create_dir_all(&store.root).at(&store.root)?;
        let path = store.root.join("setup.lock");
        let mut options = File::options();
        let lock = (options.read(true).append(true).create(true).open(&path)).at(&path)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                report(Step::Waiting);
                lock.lock().at(&path)?;
            }
            Err(TryLockError::Error(error)) => Err(error).at(&path)?,
        }
        Ok(Self {
            store,
            report,
            lock,
        })
    }

    /// Announces the chosen toolchain, and reads it unless `last` still describes it.
    pub(super) fn hashed(
        &self,
        toolchain: &Toolchain,
        last: Option<HashedToolchain>,
    ) -> Result<HashedToolchain, SetupError> {
        (self.report)(Step::UsingLean {
            version: &toolchain.version,
            sysroot: &toolchain.sysroot,
        });
        match last.filter(|last| last.describes(toolchain)) {
            Some(last) => Ok(last),
            None => {
                (self.report)(Step::Hashing);
                Ok(toolchain.hash()?)
            }
        }
    }

    /// Runs a program to its end, with its output on stderr.
    pub(super) fn run(&self, command: &mut Command) -> Result<(), SetupError> {
        #[expect(
            clippy::disallowed_methods,
            reason = "installers draw their own progress"
        )]
        self.run_with(command.stdout(io::stderr()), |_| {})
    }

    /// Runs a program to its end, and hands over each line of its stdout.
    pub(super) fn follow(
        &self,
        command: &mut Command,
        on_line: impl Fn(&str),
    ) -> Result<(), SetupError> {
        self.run_with(command.stdout(Stdio::piped()), on_line)
    }

    /// The program's stdin is the empty lock file, so it shares the lock: if this process is
    /// killed, the next `setup` waits for the program instead of writing to the same folder.
    fn run_with(&self, command: &mut Command, on_line: impl Fn(&str)) -> Result<(), SetupError> {
        let program = Path::new(command.get_program()).to_path_buf();
        if command.get_current_dir().is_none() {
            // Installers read settings from the folder that they start in.
            command.current_dir(&self.store.root);
        }
        command.stdin(self.lock.try_clone().at(&program)?);
        let mut child = command.spawn().at(&program)?;
        if let Some(output) = child.stdout.take() {
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                on_line(&String::from_utf8_lossy(&line));
            }
        }
        let status = child.wait().at(&program)?;
        match status.success() {
            true => Ok(()),
            false => Err(SetupError::Program { program, status }),
        }
    }
}
