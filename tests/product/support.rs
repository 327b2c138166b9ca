//! Running the real binary in a scratch folder.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::stand_in::StandIn;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rei-checker");

/// A working directory of one test's own, where the default ledger lands.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(BINARY);
        command
            .current_dir(self.path())
            .env_remove("REI_CHECKER_LEDGER")
            .env_remove("REI_CHECKER_LIBRARY")
            .env_remove("REI_CHECKER_IMPORTS")
            .env_remove("REI_CHECKER_TRACE")
            .env_remove("REI_CHECKER_HTTP_TOKEN");
        command
    }

    /// The command of a user whose home, and so whose data folder, is here.
    #[cfg(any(feature = "funsearch", feature = "numeric", feature = "search"))]
    pub fn command_at_home(&self) -> Command {
        let mut command = self.command();
        command.env("HOME", self.path()).env_remove("XDG_DATA_HOME");
        command
    }

    /// That user's data folder.
    #[cfg(any(feature = "funsearch", feature = "numeric", feature = "search"))]
    pub fn data_folder(&self) -> PathBuf {
        self.path().join(match cfg!(target_os = "macos") {
            true => "Library/Application Support/rei-checker",
            false => ".local/share/rei-checker",
        })
    }

    /// The command with a stand-in worker in place of the harness.
    pub fn command_with(&self, stand_in: &StandIn) -> Command {
        let mut command = self.command();
        command
            .env("REI_CHECKER_LEAN_BINARY", &stand_in.binary)
            .env("REI_CHECKER_LEAN_SYSROOT", &stand_in.sysroot);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(self.command().args(args))
    }

    /// The rows of the default ledger; none if it does not exist.
    pub fn ledger_rows(&self) -> Vec<Value> {
        let text = std::fs::read_to_string(self.path().join("ledger.jsonl")).unwrap_or_default();
        let rows = text.lines().map(|row| serde_json::from_str(row).unwrap());
        rows.collect()
    }
}

#[cfg(any(feature = "numeric", feature = "search"))]
pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).collect()
}

/// A finished command.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn with_stdin(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Self::of(command.stdin(file))
    }

    /// Asserts a VALID or INVALID answer, with its exit code.
    #[track_caller]
    pub fn assert_decided(&self, verdict: &str) {
        assert_eq!(self.json()["verdict"], verdict, "{self:?}");
        assert_eq!(self.code, Some(0), "{self:?}");
    }

    /// Asserts an UNDECIDED answer, with its exit code, its reason and part of its detail.
    #[track_caller]
    pub fn assert_undecided(&self, reason: &str, detail: &str) {
        let answer = self.json();
        assert_eq!(answer["verdict"], "UNDECIDED", "{self:?}");
        assert_eq!(answer["reason_code"], reason, "{self:?}");
        assert!(self.detail().contains(detail), "{self:?}");
        assert_eq!(self.code, Some(2), "{self:?}");
    }

    /// Asserts that the command printed no result, only a complaint.
    #[track_caller]
    pub fn assert_failed(&self, code: i32, complaint: &str) {
        assert_eq!((self.code, &*self.stdout), (Some(code), ""), "{self:?}");
        assert!(self.stderr.contains(complaint), "{self:?}");
    }

    #[track_caller]
    pub fn detail(&self) -> String {
        self.json()["detail"].as_str().unwrap_or_default().into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}
