//! `scripts/run`, with a stand-in for cargo.

use super::*;

#[test]
fn the_first_run_builds_the_program_and_the_harness_at_once() {
    let machine = Machine::new();
    let lean = machine.lean(".elan/toolchains/stable", "4.33.1");
    // Only cargo lets lake go on, and it waits for lake to begin.
    write(&lean.join("hold"), "");
    for name in ["cargo", "setup-alone"] {
        link_standin(name, &machine.home.join("bin").join(name));
    }
    let script = machine.home.join("checkout/scripts/run");
    fs::create_dir_all(script.parent().unwrap()).unwrap();
    symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/run"), &script).unwrap();
    let path = format!("{}:/usr/bin:/bin", machine.home.join("bin").display());
    let run = || {
        let mut command = machine.command_of(&script);
        command.env("PATH", &path).env("STANDIN_PROGRAM", BINARY);
        Run::of(command.args(["verify", "1 + 1 = 2"]))
    };

    let first = run();
    let (_, last_step) = first.stderr.split_once("step 3 of 3").unwrap();
    assert_says(last_step, "Compiling the toolsets");
    assert_eq!(succeeded(first)["verdict"], "VALID");

    let second = run();
    assert!(!second.stderr.contains("step"), "{second:?}");
    assert_eq!(succeeded(second)["verdict"], "VALID");
    let calls = ["installer", "program", "program", "program"];
    assert_eq!(lines(&machine.home.join("calls")), calls);
    assert_eq!(lines(&lean.join("builds")), ["cold"]);
}
