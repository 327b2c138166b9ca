//! Builds the stand-in worker, and lays it out as a harness with a toolchain.
//!
//! Shared by the pool's unit tests and the product tests.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub struct StandIn {
    pub binary: PathBuf,
    pub prelude: PathBuf,
    pub sysroot: PathBuf,
    _folder: TempDir,
}

impl StandIn {
    pub fn new() -> Self {
        let built = build();
        // Linked, not copied: a file that any forked thread has open for writing cannot be run.
        let folder = TempDir::with_prefix_in("a stand-in ", built.parent().unwrap()).unwrap();
        let root = folder.path();
        let stand_in = Self {
            binary: root.join("harness/bin/lean_checker_repl"),
            prelude: root.join("harness/lib/lean"),
            sysroot: root.join("toolchain"),
            _folder: folder,
        };
        fs::create_dir_all(stand_in.binary.parent().unwrap()).unwrap();
        fs::hard_link(built, &stand_in.binary).unwrap();
        write(&stand_in.prelude.join("ReiChecker/Prelude.olean"), "");
        write(&stand_in.sysroot.join("bin/lake"), "");
        write(&stand_in.sysroot.join("lib/lean/Init.olean"), "");
        stand_in.claim_lean_version("4.33.1");
        stand_in
    }

    pub fn claim_lean_version(&self, version: &str) {
        let header = format!("#define LEAN_VERSION_STRING \"{version}\"\n");
        write(&self.sysroot.join("include/lean/version.h"), &header);
    }

    /// Workers that start from now on take this action instead of greeting.
    pub fn at_startup(&self, action: &str) {
        write(&self.prelude.join("startup"), action);
    }

    /// The ids of this stand-in's running processes.
    pub fn processes(&self) -> Vec<u32> {
        let mut ps = Command::new("ps");
        let listing = ps.args(["-A", "-ww", "-o", "pid=,args="]).output().unwrap();
        let wanted = format!("{} --sysroot", self.binary.display());
        let listing = String::from_utf8_lossy(&listing.stdout);
        let ours = listing.lines().filter(|line| line.contains(&wanted));
        ours.map(|line| line.split_whitespace().next().unwrap().parse().unwrap())
            .collect()
    }
}

/// Waits for a condition, far longer than a loaded machine needs.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed().as_secs() < 30, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn write(path: &Path, content: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Once for each version of the source, however many tests and processes ask.
fn build() -> PathBuf {
    const SOURCE: &str = include_str!("worker.rs");
    let mut hasher = DefaultHasher::new();
    SOURCE.hash(&mut hasher);
    let folder = std::env::current_exe().unwrap().with_file_name("stand-in");
    let built = folder.join(format!("worker-{:x}", hasher.finish()));
    fs::create_dir_all(&folder).unwrap();
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    if !built.exists() {
        let source = folder.join("worker.rs");
        write(&source, SOURCE);
        let unfinished = folder.join("unfinished");
        let mut rustc = Command::new("rustc");
        rustc
            .args(["--edition=2024", "-Dwarnings"])
            .arg(source)
            .arg("-o");
        assert!(rustc.arg(&unfinished).status().unwrap().success());
        fs::rename(unfinished, &built).unwrap();
    }
    built
}
