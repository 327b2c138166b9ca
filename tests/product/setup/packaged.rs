//! The real harness installed beside a copy of the program, as a package does it.

use super::*;

/// By `cp`: a file that this process had open for writing can be busy when a child runs it.
fn copy(from: &Path, to: &Path) {
    let status = Command::new("cp").arg("-R").args([from, to]).status();
    assert!(status.unwrap().success());
}

#[test]
fn a_packaged_harness_needs_no_environment_and_is_checked_like_any_other() {
    let scratch = Scratch::new();
    let version = succeeded(scratch.run(&["version"]))["checker_version"].clone();
    // Without this, the `setup` below would start a download from inside a test.
    assert_says(&text(&version), ".harness-");
    let real = succeeded(scratch.run(&["setup"]));

    let machine = Machine::new();
    let (program, built) = (machine.home.join("bin/rei"), machine.home.join("built"));
    copy(Path::new(BINARY), &program);
    copy(&harness_folder(&real), &built);
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("lean_backend");
    let install = || {
        let mut command = machine.command_of(&program);
        command.args(["setup", "--prebuilt", "built", "--lean"]);
        Run::of(command.arg(path(&real["lean_sysroot"])))
    };

    write(&built.join("src/Main.lean"), "-- another version");
    assert_fails(&install(), "Main.lean is not this program's copy");
    fs::remove_dir_all(built.join("src")).unwrap();
    symlink(sources, built.join("src")).unwrap();
    let installed = succeeded(install());
    let folder = machine.home.join("libexec/rei-checker");
    assert_eq!(harness_folder(&installed), folder);

    let mut bare = machine.command_of(&program);
    bare.env_clear()
        .args(["verify", "--timeout-ms", "60000", "6 * 7 = 43"]);
    let answer = succeeded(Run::of(&mut bare));
    assert_eq!(answer["verdict"], "INVALID");
    assert_eq!(answer["checker_version"], version);

    let warnings = || {
        let report = succeeded(Run::of(machine.command_of(&program).arg("doctor")));
        report["warnings"].to_string()
    };
    assert!(!warnings().contains("snapshot"));
    let snapshot = folder.join("snapshot/base");
    let mut bytes = fs::read(&snapshot).unwrap();
    let half = bytes.len() / 2;
    bytes[half..].fill(0xff);
    fs::write(&snapshot, bytes).unwrap();
    assert_says(&warnings(), "snapshot is damaged");
    assert_eq!(succeeded(Run::of(&mut bare))["verdict"], "INVALID");

    let forced = Run::of(machine.command_of(&program).args(["setup", "--force"]));
    assert_fails(&forced, "comes with its harness");

    // A per-user harness is no fallback for a damaged package.
    machine.set_up_with(&machine.lean("lean", "4.33.1"));
    write(&folder.join("lib/lean/ReiChecker/Prelude.olean"), "");
    let detail = refusal(&mut machine.command_of(&program));
    assert_says(&detail, "install the package again");
}
