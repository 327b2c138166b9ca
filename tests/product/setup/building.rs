//! What `setup` installs, and what it does when repeated, raced, killed or let down.

use std::io::{BufRead, BufReader};

use super::*;

const LEAN: &str = ".elan/toolchains/stable";

/// Starts a `setup` and returns once it says that it is waiting for the lock.
fn start_waiting_setup(machine: &Machine) -> Child {
    let mut child = machine.start_setup();
    let mut line = String::new();
    let mut stderr = BufReader::new(child.stderr.as_mut().unwrap());
    stderr.read_line(&mut line).unwrap();
    assert_says(&line, "waiting for another setup");
    child
}

fn finish(child: Child) -> Value {
    succeeded(child.wait_with_output().unwrap().into())
}

#[test]
fn setup_keeps_only_what_a_worker_needs_and_ends_with_a_trial() {
    let machine = Machine::new();
    machine.lean(LEAN, "4.33.1");
    let run = machine.run(&["setup"]);
    assert_says(&run.stderr, "Build completed");
    assert_says(&run.stderr, "`1 + 1 = 3` is INVALID");

    let folder = harness_folder(&succeeded(run));
    let entries = walkdir::WalkDir::new(&folder).sort_by_file_name();
    let files: Vec<_> = (entries.into_iter().map(|entry| entry.unwrap().into_path()))
        .filter(|path| path.is_file())
        .collect();
    let expected = [
        "bin/lean_checker_repl",
        "harness.json",
        "lib/lean/ReiChecker/Prelude.olean",
    ];
    assert_eq!(files, expected.map(|name| folder.join(name)));
    assert!(!machine.home.join("ledger.jsonl").exists());
}

#[test]
fn a_log_gets_a_line_for_each_tenth_of_the_build_and_none_for_a_module() {
    let machine = Machine::new();
    machine.lean(LEAN, "4.33.1");
    let said = machine.run(&["setup"]).stderr;

    let progress: Vec<_> = said.lines().filter(|line| line.contains('%')).collect();
    assert_eq!(progress, ["rei-checker: the harness is 50% built"]);
    assert!(!said.contains("Built"), "{said}");
}

#[test]
fn a_second_run_does_nothing_and_force_starts_from_nothing() {
    let machine = Machine::new();
    let lean = machine.lean(LEAN, "4.33.1");
    let first = succeeded(machine.run(&["setup"]));

    let again = machine.run(&["setup"]);
    assert_eq!(again.stderr, "");
    let again = succeeded(again);
    assert_eq!(first["changed"], true);
    assert_eq!(again["changed"], false);
    assert_eq!(again["checker_version"], first["checker_version"]);
    assert_eq!(lines(&lean.join("builds")), ["cold"]);

    succeeded(machine.run(&["setup", "--force"]));
    assert_eq!(lines(&lean.join("builds")), ["cold", "cold"]);
}

#[test]
fn two_runs_at_once_build_once() {
    let machine = Machine::new();
    let lean = machine.lean(LEAN, "4.33.1");
    write(&lean.join("hold"), "");
    let first = machine.start_setup();
    wait_for(&lean.join("builds"));
    let second = start_waiting_setup(&machine);
    fs::remove_file(lean.join("hold")).unwrap();

    assert_eq!(finish(first)["changed"], true);
    assert_eq!(finish(second)["changed"], false);
    assert_eq!(lines(&lean.join("builds")), ["cold"]);
}

#[test]
fn after_a_kill_the_next_run_waits_for_the_orphaned_lake_and_resumes() {
    let machine = Machine::new();
    let lean = machine.lean(LEAN, "4.33.1");
    write(&lean.join("hold"), "");
    let mut killed = machine.start_setup();
    wait_for(&lean.join("builds"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_says(&machine.refusal(), "not built");

    let next = start_waiting_setup(&machine);
    fs::remove_file(lean.join("hold")).unwrap();
    assert_eq!(finish(next)["changed"], true);
    assert_eq!(lines(&lean.join("builds")), ["cold", "warm"]);
}

#[test]
fn an_unfinished_build_of_other_sources_is_not_trusted() {
    let machine = Machine::new();
    let lean = machine.lean(LEAN, "4.33.1");
    let installed = machine.set_up_with(&lean);
    fs::remove_dir_all(harness_folder(&installed)).unwrap();
    let marker = path(&installed["build_cache"]).join(".unfinished");
    write(&marker, "another hash");

    machine.set_up_with(&lean);
    assert_eq!(lines(&lean.join("builds")), ["cold", "cold"]);
}

#[test]
fn a_failed_build_leaves_the_earlier_harness_in_use() {
    let machine = Machine::new();
    let working = machine.set_up_with(&machine.lean("working", "4.33.0"));
    write(&machine.lean("broken", "4.33.1").join("fail"), "");

    let run = machine.run(&["setup", "--lean", "broken"]);
    assert_fails(&run, "lake failed");
    assert_says(&run.stderr, "no space left");
    assert_eq!(working["checker_version"], machine.checker_version());
}

#[test]
fn a_harness_that_gives_a_wrong_verdict_is_not_installed() {
    let machine = Machine::new();
    let lean = machine.lean(LEAN, "4.33.1");
    link_standin("credulous-harness", &lean.join("harness"));

    assert_fails(&machine.run(&["setup"]), "`1 + 1 = 3` gave VALID");
    assert_says(&machine.refusal(), "not built");
}

#[test]
fn another_leans_settings_do_not_reach_lake() {
    let machine = Machine::new();
    let lean = machine.lean(LEAN, "4.33.1");
    let foreign = ["LEAN_PATH", "LEAN_SYSROOT", "LAKE_HOME", "ELAN_TOOLCHAIN"];
    let mut command = machine.command(&["setup"]);
    command.envs(foreign.map(|name| (name, "/elsewhere")));
    succeeded(Run::of(command.env("LEAN_NUM_THREADS", "3")));

    let environment = fs::read_to_string(lean.join("environment")).unwrap();
    assert!(!environment.contains("/elsewhere"), "{environment}");
    assert_says(&environment, "LEAN_NUM_THREADS=3");
}

#[test]
fn setup_says_when_an_override_hides_its_work() {
    let machine = Machine::new();
    machine.lean(LEAN, "4.33.1");
    let mut command = machine.command(&["setup"]);
    let run = Run::of(command.env("REI_CHECKER_LEAN_BINARY", "absent"));
    assert_says(&run.stderr, "not used while REI_CHECKER_LEAN_BINARY is set");
    assert_eq!(succeeded(run)["changed"], true);
}

#[test]
fn a_relative_home_is_refused() {
    let machine = Machine::new();
    let run = Run::of(machine.command(&["setup"]).env("HOME", "here"));
    assert_fails(&run, "set HOME to an absolute path");
}
