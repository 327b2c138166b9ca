//! Which file is the ledger.

use std::process::Command;

use super::rows;
use crate::support::{Run, Scratch};

fn total(command: &mut Command) -> serde_json::Value {
    Run::of(command.arg("stats")).json()["total"].take()
}

#[test]
fn the_flag_beats_the_variable_which_beats_the_working_directory() {
    let scratch = Scratch::new();
    scratch.write("ledger.jsonl", rows("VALID", 1));
    scratch.write("variable.jsonl", rows("VALID", 2));
    scratch.write("flag.jsonl", rows("VALID", 3));
    let with_variable = |value| {
        let mut command = scratch.command();
        command.env("REI_CHECKER_LEDGER", value);
        command
    };
    assert_eq!(total(&mut scratch.command()), 1);
    assert_eq!(total(&mut with_variable("")), 1);
    assert_eq!(total(&mut with_variable("variable.jsonl")), 2);
    let flag = ["--ledger", "flag.jsonl"];
    assert_eq!(total(with_variable("variable.jsonl").args(flag)), 3);
}

#[test]
fn a_tilde_that_no_shell_expanded_means_home() {
    let scratch = Scratch::new();
    scratch.write("home/claims.jsonl", rows("VALID", 2));
    let mut command = scratch.command();
    command.env("HOME", scratch.path().join("home"));
    assert_eq!(total(command.arg("--ledger=~/claims.jsonl")), 2);
}

#[test]
fn missing_folders_are_created() {
    let scratch = Scratch::new();
    let ledger = ["--ledger", "new folder/ü/rows.jsonl"];
    let run = Run::of(scratch.command().args(ledger).args(["verify", "1 + 1 = 2"]));
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_eq!(total(scratch.command().args(ledger)), 1);
}

/// Not even root can create a file in /proc.
#[cfg(target_os = "linux")]
#[test]
fn an_unwritable_working_directory_gives_way_to_the_per_user_folder() {
    let scratch = Scratch::new();
    let command = || {
        let mut command = scratch.command();
        command.current_dir("/proc");
        command.env("XDG_DATA_HOME", scratch.path());
        command
    };
    Run::of(command().args(["verify", "1 + 1 = 2"]));
    assert!(scratch.path().join("rei-checker/ledger.jsonl").is_file());
    assert_eq!(total(&mut command()), 1);
}
