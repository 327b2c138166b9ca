//! The ways in which Python is installed, and its absence.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{CAP_SET, CUBE, Lab, python};
use crate::support::Run;

impl Lab {
    fn evaluate_with(&self, python: &Path, program: &str) -> Run {
        let mut evaluate = self.patient("evaluate", CAP_SET);
        Run::with_stdin(evaluate.env("REI_CHECKER_PYTHON", python), program)
    }

    /// Installed by another process, so that none of our threads holds it open for writing.
    fn script(&self, name: &str, body: &str) -> PathBuf {
        let text = self.0.write("script", format!("#!/bin/sh\n{body}\n"));
        let script = self.0.path().join(name);
        let installed = Command::new("install").arg(text).arg(&script).status();
        assert!(installed.unwrap().success());
        script
    }

    /// The interpreter, and its folder of packages.
    fn venv(&self, style: &str) -> (PathBuf, PathBuf) {
        let root = self.0.path().join("my venv é");
        let mut make = Command::new(python());
        make.args(["-m", "venv", "--without-pip", style]).arg(&root);
        assert!(make.status().unwrap().success());
        let library = fs::read_dir(root.join("lib")).unwrap().next().unwrap();
        let packages = library.unwrap().path().join("site-packages");
        (root.join("bin/python"), packages)
    }
}

#[test]
fn a_venv_s_packages_are_there_and_its_owner_s_projects_are_not() {
    for style in ["--symlinks", "--copies"] {
        let lab = Lab::new();
        let (python, packages) = lab.venv(style);
        fs::write(packages.join("cube.py"), CUBE).unwrap();
        let private = lab.0.write("project/private.py", "");
        let project = private.parent().unwrap().to_str().unwrap();
        fs::write(packages.join("editable.pth"), project).unwrap();

        let run = lab.evaluate_with(&python, "from cube import solve");
        assert_eq!(run.score(), 16.0);
        lab.evaluate_with(&python, &format!("open({private:?})"))
            .assert_unscored("PermissionError");
    }
}

#[test]
fn the_standard_library_s_native_modules_load() {
    let imports = "import ctypes, dataclasses, decimal, fractions, hashlib, statistics, zlib\n\
        @dataclasses.dataclass\nclass Point: x: 'int'\n";
    let run = Lab::new().evaluate(CAP_SET, &format!("{imports}{CUBE}"));
    assert_eq!(run.score(), 16.0);
}

#[test]
fn a_shim_on_the_path_is_followed_past_one_that_fails() {
    let lab = Lab::new();
    lab.script("python3", "echo 'no such version' >&2; exit 127");
    lab.script("python", &format!("echo hello; exec {:?} \"$@\"", python()));
    // The working directory is not searched for modules.
    lab.0.write("json.py", "raise SystemExit(1)");
    let mut evaluate = lab.patient("evaluate", CAP_SET);
    evaluate.env_remove("REI_CHECKER_PYTHON");
    let run = Run::with_stdin(evaluate.env("PATH", lab.0.path()), CUBE);
    assert_eq!(run.score(), 16.0);
}

#[test]
fn an_empty_entry_of_pythonpath_does_not_bring_in_the_working_directory() {
    let lab = Lab::new();
    lab.0.write("json.py", "raise SystemExit(1)");
    let launch = format!("PYTHONPATH=:/nonexistent exec {:?} \"$@\"", python());
    let shim = lab.script("shim", &launch);
    assert_eq!(lab.evaluate_with(&shim, CUBE).score(), 16.0);

    lab.0.write("sitecustomize.py", "raise SystemExit(1)");
    let mut evaluate = lab.patient("evaluate", CAP_SET);
    let run = Run::with_stdin(evaluate.env("PYTHONPATH", ":/nonexistent:./"), CUBE);
    assert_eq!(run.score(), 16.0);
}

/// As pyenv's Python needs Homebrew's libraries, and a cluster's those of its environment module.
#[test]
#[cfg(target_os = "linux")]
fn a_library_that_only_the_launcher_finds_is_loaded() {
    let lab = Lab::new();
    let library = lab
        .0
        .write("shelf/libanswer.c", "int answer(void) { return 42; }");
    let private = lab.0.write("shelf/private", "");
    let shelf = library.parent().unwrap();
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", "libanswer.so", "libanswer.c"]);
    assert!(compile.current_dir(shelf).status().unwrap().success());
    // It stands in for a standard module that is linked to the library.
    let module = "import ctypes\nanswer = ctypes.CDLL('libanswer.so').answer\n";
    let modules = lab.0.write("site-packages/_zstd.py", module);
    let settings = format!(
        "LD_LIBRARY_PATH={shelf:?} PYTHONPATH={:?}",
        modules.parent().unwrap()
    );
    let shim = lab.script("shim", &format!("{settings} exec {:?} \"$@\"", python()));

    let program =
        format!("import ctypes\nassert ctypes.CDLL('libanswer.so').answer() == 42\n{CUBE}");
    assert_eq!(lab.evaluate_with(&shim, &program).score(), 16.0);
    lab.evaluate_with(&shim, &format!("open({private:?})"))
        .assert_unscored("PermissionError");
}

#[test]
fn without_python_the_cause_and_the_cure_are_named() {
    let lab = Lab::new();
    let mut evaluate = lab.patient("evaluate", CAP_SET);
    evaluate.env("REI_CHECKER_PYTHON", "");
    Run::with_stdin(evaluate.env("PATH", lab.0.path()), CUBE).assert_failed(
        1,
        "no usable Python (`python3` was not found; `python` was not found); install Python 3, \
         or set REI_CHECKER_PYTHON",
    );

    let reporting = |version: &str| {
        let paths = r#""binary": "/bin/cat", "home": "", "libraries": [], "packages": []"#;
        format!(r#"echo '{{"version": {version}, {paths}}}'"#)
    };
    for (body, complaint) in [
        ("echo 'no such version' >&2; exit 1", "no such version"),
        ("echo hello", "did not answer as Python does"),
        (&reporting("[2, 7, 18]"), "version 2.7.18, older than 3.6"),
        (&reporting("[3, 12, 0]"), "did not start in the sandbox"),
    ] {
        lab.evaluate_with(&lab.script("impostor", body), CUBE)
            .assert_failed(1, complaint);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_data_folder_that_programs_could_read_is_refused() {
    let lab = Lab::new();
    let (python, packages) = lab.venv("--symlinks");
    let mut evaluate = lab.patient("evaluate", super::PACKING);
    evaluate.env("REI_CHECKER_PYTHON", python);
    Run::with_stdin(evaluate.env("XDG_DATA_HOME", packages), super::BEST_FIT)
        .assert_failed(1, "which programs may read");
}

#[test]
fn a_client_s_entry_names_the_chosen_python() {
    let lab = Lab::new();
    let absolute = lab.0.path().canonicalize().unwrap().join("venv/python");
    for (named, written) in [
        ("python3.12", "python3.12"),
        ("venv/python", absolute.to_str().unwrap()),
    ] {
        let mut config = lab.bare_command();
        config.args(["config", "claude-code", "--tools", "funsearch"]);
        let entry = Run::of(config.env("REI_CHECKER_PYTHON", named)).json();
        let variables = &entry["mcpServers"]["rei-checker"]["env"];
        assert_eq!(variables["REI_CHECKER_PYTHON"], written);
    }
}
