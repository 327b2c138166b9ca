//! `funsearch`, with a real Python and a data folder of each test's own.

mod archive;
mod bin_packing;
mod cap_set;
mod guards;
mod pythons;
mod server;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::mcp::client::Server;
use crate::support::{Run, Scratch};

const CAP_SET: &str = "cap_set";
const PACKING: &str = "online_bin_packing";

/// {0,1}ⁿ is a cap set.
const CUBE: &str = "import itertools\ndef solve(n): return itertools.product((0, 1), repeat=n)\n";
const BEST_FIT: &str = "def priority(item, bins): return [-room for room in bins]\n";

/// The interpreter behind `python3`, since a shim is slow to start.
fn python() -> &'static Path {
    static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
        let ask = ["-c", "import sys; print(sys.executable)"];
        let answer = Run::of(Command::new("python3").args(ask));
        answer.stdout.trim_end().into()
    });
    &PYTHON
}

struct Lab(Scratch);

impl Lab {
    fn new() -> Self {
        Self(Scratch::new())
    }

    fn bare_command(&self) -> Command {
        let mut command = self.0.command_at_home();
        command.env("REI_CHECKER_PYTHON", python());
        command
    }

    fn command(&self, action: &str, problem: &str) -> Command {
        let mut command = self.bare_command();
        command.args(["funsearch", action, problem]);
        command
    }

    /// Reads its program from stdin, and has time to spare on a loaded machine.
    fn patient(&self, action: &str, problem: &str) -> Command {
        let mut command = self.command(action, problem);
        command.args(["-", "--timeout-s=50"]);
        command
    }

    fn evaluate(&self, problem: &str, program: &str) -> Run {
        Run::with_stdin(&mut self.patient("evaluate", problem), program)
    }

    fn register(&self, problem: &str, program: &str) -> Run {
        Run::with_stdin(&mut self.patient("register", problem), program)
    }

    fn status(&self, problem: &str) -> Value {
        Run::of(self.command("status", problem).arg("--top-k=20")).json()
    }

    fn server(&self) -> Server {
        let mut server = Server::spawn(self.bare_command().args(["mcp", "--tools", "funsearch"]));
        server.initialize("2025-06-18");
        server
    }

    fn archive(&self, name: &str) -> PathBuf {
        let folder = self.0.data_folder().join("funsearch");
        folder.join(name).with_extension("json")
    }
}

impl Run {
    #[track_caller]
    fn score(&self) -> f64 {
        let report = self.json();
        assert_eq!(report["ok"], true, "{self:?}");
        assert_eq!(self.code, Some(0), "{self:?}");
        report["score"].as_f64().unwrap()
    }

    #[track_caller]
    fn assert_unscored(&self, reason: &str) {
        let report = self.json();
        assert_eq!(report["ok"], false, "{self:?}");
        assert!(report["score"].is_null(), "{self:?}");
        let error = report["error"].as_str().unwrap();
        assert!(error.contains(reason), "{self:?}");
        assert_eq!(self.code, Some(3), "{self:?}");
    }
}

fn returning(points: &str) -> String {
    format!("def solve(n): return {points}\n")
}
