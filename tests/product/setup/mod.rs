//! `setup`, finding the harness, and `checker_version`.
//!
//! A real build takes minutes, and `scripts/test` begins with one. Most tests here put stand-ins for
//! lake and the installers on a private PATH; `packaged` uses the real harness and the real Lean.

mod building;
mod finding_lean;
mod first_run;
mod for_library;
mod identity;
mod packaged;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{BINARY, Run, Scratch};

/// A user with an empty home and nothing on PATH.
struct Machine {
    _scratch: Scratch,
    home: PathBuf,
}

impl Machine {
    fn new() -> Self {
        Self::with_home("Zoë's home")
    }

    fn with_home(name: &str) -> Self {
        let scratch = Scratch::new();
        let home = scratch.path().canonicalize().unwrap().join(name);
        fs::create_dir_all(home.join("bin")).unwrap();
        Self {
            _scratch: scratch,
            home,
        }
    }

    /// Lays out a stand-in toolchain.
    fn lean(&self, folder: &str, version: &str) -> PathBuf {
        let sysroot = self.home.join(folder);
        let header = format!("#define LEAN_VERSION_STRING \"{version}\"\n");
        write(&sysroot.join("include/lean/version.h"), &header);
        write(&sysroot.join("lib/lean/Init.olean"), "modules");
        write(&sysroot.join("lib/lean/libleanshared.so"), "kernel");
        write(&sysroot.join("bin/lean"), "");
        link_standin("lake", &sysroot.join("bin/lake"));
        link_standin("harness", &sysroot.join("harness"));
        sysroot
    }

    fn has_program(&self, name: &str) {
        link_standin("installer", &self.home.join("bin").join(name));
    }

    fn command_of(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_clear().current_dir(&self.home);
        command.env("HOME", &self.home);
        command.env("PATH", self.home.join("bin"));
        command.env("STANDIN_PATH", std::env::var_os("PATH").unwrap());
        command
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.command_of(BINARY);
        command.args(args);
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    fn start_setup(&self) -> Child {
        let mut command = self.command(&["setup"]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    #[track_caller]
    fn set_up_with(&self, sysroot: &Path) -> Value {
        succeeded(Run::of(self.command(&["setup", "--lean"]).arg(sysroot)))
    }

    fn checker_version(&self) -> String {
        text(&self.run(&["version"]).json()["checker_version"])
    }

    /// The `detail` of a claim that finds no usable harness.
    #[track_caller]
    fn refusal(&self) -> String {
        refusal(&mut self.command(&[]))
    }
}

#[track_caller]
fn refusal(command: &mut Command) -> String {
    let run = Run::of(command.args(["verify", "1 + 1 = 2"]));
    let answer = run.json();
    assert_eq!(run.code, Some(2), "{run:?}");
    assert_eq!(answer["reason_code"], "OUT_OF_SCOPE");
    assert!(text(&answer["checker_version"]).ends_with("+no-harness"));
    text(&answer["detail"])
}

#[track_caller]
fn succeeded(run: Run) -> Value {
    assert_eq!(run.code, Some(0), "{run:?}");
    run.json()
}

#[track_caller]
fn assert_fails(run: &Run, cause: &str) {
    assert_eq!((run.code, &*run.stdout), (Some(1), ""), "{run:?}");
    assert_says(&run.stderr, cause);
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

fn link_standin(name: &str, link: &Path) {
    let standins = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/setup/standins");
    let _ = fs::remove_file(link);
    symlink(standins.join(name), link).unwrap();
}

fn write(path: &Path, content: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn lines(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.lines().map(String::from).collect()
}

#[track_caller]
fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

#[track_caller]
fn path(value: &Value) -> PathBuf {
    text(value).into()
}

/// The folder that holds `bin` and `lib`, from what `setup` printed.
fn harness_folder(installed: &Value) -> PathBuf {
    let binary = path(&installed["harness"]);
    binary.ancestors().nth(2).unwrap().into()
}

#[track_caller]
fn wait_for(file: &Path) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !file.exists() {
        assert!(Instant::now() < deadline, "no {}", file.display());
        std::thread::sleep(Duration::from_millis(10));
    }
}
