//! Who can read a new ledger, and which files take rows without being named.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::rows;
use crate::stand_in::StandIn;
use crate::support::{Run, Scratch};

fn verify(scratch: &Scratch, options: &[&str]) -> Run {
    let stand_in = StandIn::new();
    let mut command = scratch.command_with(&stand_in);
    Run::of(
        command
            .args(["verify", "pid", "--timeout-ms=60000"])
            .args(options),
    )
}

#[track_caller]
fn assert_left_alone(scratch: &Scratch, cause: &str) {
    let run = verify(scratch, &[]);
    assert_eq!(run.json()["verdict"], "VALID");
    assert_eq!(run.code, Some(1), "{run:?}");
    assert!(run.stderr.contains(cause), "{run:?}");
    assert!(run.stderr.contains("--ledger"), "{run:?}");
}

#[test]
fn a_new_ledger_is_private_and_an_existing_one_keeps_its_mode() {
    let scratch = Scratch::new();
    let shared = scratch.write("shared", "");
    fs::set_permissions(shared, Permissions::from_mode(0o664)).unwrap();
    for (options, file, mode) in [
        (&[][..], "ledger.jsonl", 0o600),
        (&["--ledger=new/named"], "new/named", 0o600),
        (&["--ledger=shared"], "shared", 0o664),
    ] {
        verify(&scratch, options).assert_decided("VALID");
        let found = fs::metadata(scratch.path().join(file)).unwrap();
        assert_eq!(found.permissions().mode() & 0o777, mode, "{file}");
    }
}

#[test]
fn another_program_s_file_takes_rows_only_if_it_is_named() {
    for content in [
        "{\"account\":7}\n",
        "{\"ts_utc\":\"2026-08-22T10:15:30Z\",\"verdict\":\"VALID\"}\n",
        "\nnotes",
    ] {
        let scratch = Scratch::new();
        let path = scratch.write("ledger.jsonl", content);
        assert_left_alone(&scratch, "something other than a ledger's rows");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
        verify(&scratch, &["--ledger=ledger.jsonl"]).assert_decided("VALID");
        assert!(fs::read_to_string(&path).unwrap().len() > content.len());
    }
}

#[test]
fn a_ledger_that_is_old_torn_or_edited_still_takes_rows() {
    for content in [
        include_str!("../../fixtures/ledger-0.4.0.jsonl"),
        "\n",
        "{\"ts",
        "{\"ts_utc\":\"2026-08-2",
        "\0\0\0",
        &format!("\u{feff}a title\r\n{}", rows("VALID", 1)),
    ] {
        let scratch = Scratch::new();
        let path = scratch.write("ledger.jsonl", content);
        verify(&scratch, &[]).assert_decided("VALID");
        let added = fs::read_to_string(path).unwrap().split_off(content.len());
        assert!(added.contains("\"pid\""), "{content:?}");
    }
}

#[test]
fn a_link_is_followed_only_to_a_ledger() {
    let scratch = Scratch::new();
    symlink("target", scratch.path().join("ledger.jsonl")).unwrap();
    assert_left_alone(&scratch, "a link to a file that does not exist");
    assert!(!scratch.path().join("target").exists());
    scratch.write("target", "settings");
    assert_left_alone(&scratch, "something other than a ledger's rows");
    scratch.write("target", rows("VALID", 1));
    verify(&scratch, &[]).assert_decided("VALID");
    assert_eq!(scratch.ledger_rows().len(), 2);
}

#[test]
fn a_pipe_that_nobody_named_is_neither_written_nor_waited_for() {
    let scratch = Scratch::new();
    let made = Run::of(Command::new("mkfifo").arg(scratch.path().join("ledger.jsonl")));
    assert_eq!(made.code, Some(0), "{made:?}");
    assert_left_alone(&scratch, "not a regular file");
}
