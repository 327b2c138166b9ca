//! Finds the user's Python, and works out how to start it in the sandbox.
//!
//! A shim, Apple's stub or a venv's link cannot simply be confined: it reads settings and starts
//! other programs. So it is run once as it is, and asked which interpreter, libraries and packages
//! it ends up with.

use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rei_checker_sandbox::Policy;
use serde::Deserialize;
use tokio::sync::OnceCell;

use super::MEMORY_BYTES;
use crate::error::Error;
use crate::store;

pub(crate) const PYTHON_VARIABLE: &str = "REI_CHECKER_PYTHON";

const OLDEST_VERSION: [u32; 3] = [3, 6, 0];
const PROBE_LIMIT: Duration = Duration::from_secs(15);

const ENVIRONMENT: [(&str, &str); 6] = [
    // The order of a set of strings must not change from run to run.
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8:backslashreplace"),
    // NumPy's libraries would take a thread and a buffer for each core, out of the memory cap.
    ("OPENBLAS_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];

/// What `probe.py` reports. The paths have no links in them.
#[derive(Debug, Deserialize)]
pub(super) struct Interpreter {
    version: [u32; 3],
    pub(super) binary: PathBuf,
    /// The value of `PYTHONHOME`, which stands in for a venv's `pyvenv.cfg`.
    home: String,
    /// `LD_LIBRARY_PATH` as the user or a launcher set it. Clusters find `libpython` that way.
    library_path: Option<String>,
    libraries: Vec<PathBuf>,
    packages: Vec<PathBuf>,
}

pub(crate) fn named_python() -> Option<PathBuf> {
    let named = env::var_os(PYTHON_VARIABLE);
    named.filter(|name| !name.is_empty()).map(PathBuf::from)
}

impl Interpreter {
    /// A failure is not remembered, so a server notices when Python gets installed.
    pub(super) async fn of_user() -> Result<&'static Self, Error> {
        static FOUND: OnceCell<Interpreter> = OnceCell::const_new();
        FOUND.get_or_try_init(Self::find).await
    }

    async fn find() -> Result<Self, Error> {
        let usual = || vec!["python3".into(), "python".into()];
        let mut failures = Vec::new();
        for command in named_python().map_or_else(usual, |named| vec![named]) {
            match Self::probe(&command).await {
                Ok(found) => return Ok(found),
                Err(cause) => failures.push(format!("`{}` {cause}", command.display())),
            }
        }
        Err(Error::NoPython(failures.join("; ")))
    }

    async fn probe(command: &Path) -> Result<Self, String> {
        let mut probe = tokio::process::Command::new(command);
        probe.args(["-B", "-c", include_str!("probe.py")]);
        // An empty entry is the working directory, and Python imports from it as it starts.
        if let Some(path) = env::var_os("PYTHONPATH") {
            let elsewhere =
                env::split_paths(&path).filter(|it| Path::new(".").join(it) != Path::new("."));
            let path = env::join_paths(elsewhere).map_err(|it| format!("cannot be run: {it}"))?;
            probe.env("PYTHONPATH", path);
        }
        let finished = probe.stdin(Stdio::null()).kill_on_drop(true).output();
        let output = tokio::time::timeout(PROBE_LIMIT, finished)
            .await
            .map_err(|_| format!("did not answer within {} s", PROBE_LIMIT.as_secs()))?
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => "was not found".into(),
                _ => format!("cannot be run: {error}"),
            })?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            let (status, complaint) = (output.status, complaint.trim());
            return Err(format!("failed with {status} {complaint:.300}"));
        }
        // A start-up hook may print lines of its own.
        let lines = output.stdout.rsplit(|&byte| byte == b'\n');
        let mut reports = lines.filter_map(|line| serde_json::from_slice::<Self>(line).ok());
        let found = reports.next().ok_or("did not answer as Python does")?;
        if found.version < OLDEST_VERSION {
            let (version, [major, minor, _]) = (found.version(), OLDEST_VERSION);
            return Err(format!("is version {version}, older than {major}.{minor}"));
        }
        Ok(found)
    }

    pub(super) fn version(&self) -> String {
        self.version.map(|part| part.to_string()).join(".")
    }

    /// Blocks while the sandbox asks the loader for its libraries.
    pub(super) fn command(&self) -> Result<Command, Error> {
        let policy = Policy {
            program: self.binary.clone(),
            readable: self.readable()?,
            library_folders: Vec::new(),
            memory_bytes: MEMORY_BYTES,
        };
        let mut command =
            rei_checker_sandbox::command(&policy).map_err(|error| self.not_started(error))?;
        // No `site`, whose work the probe has done; no `.pyc` files; no buffering of prints.
        command
            .args(["-S", "-B", "-u", "-c", include_str!("runner.py")])
            .args(&self.packages)
            .env("PYTHONHOME", &self.home)
            .envs(ENVIRONMENT);
        if let Some(folders) = &self.library_path {
            command.env("LD_LIBRARY_PATH", folders);
        }
        Ok(command)
    }

    pub(super) fn not_started(&self, cause: impl ToString) -> Error {
        Error::NotStarted {
            python: self.binary.clone(),
            cause: cause.to_string(),
        }
    }

    fn readable(&self) -> Result<Vec<PathBuf>, Error> {
        let mut readable = [&self.libraries[..], &self.packages].concat();
        // There each library has a folder of its own, and anyone may read them all.
        if self.binary.starts_with("/nix/store") {
            readable.push("/nix/store".into());
        }
        // The folder itself may not exist yet.
        let real = |folder: PathBuf| folder.ancestors().find_map(|path| path.canonicalize().ok());
        let archives = store::folder().ok().and_then(real);
        let exposes = |path: &&PathBuf| archives.as_ref().is_some_and(|a| a.starts_with(path));
        match readable.iter().find(exposes) {
            Some(folder) => Err(Error::StoreExposed(folder.clone())),
            None => Ok(readable),
        }
    }
}
