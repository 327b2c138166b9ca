//! How many rows are under way, and what the user sees meanwhile.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::fd::FromRawFd;
use std::process::Stdio;
use std::ptr::null_mut;
use std::time::Duration;

use serde_json::json;

use super::{Rig, column, printed, quick, read};
use crate::stand_in::eventually;

#[test]
fn a_slow_row_holds_up_only_its_own_worker() {
    let rig = Rig::new();
    rig.scratch.write("rows", rig.gated() + &quick(0..2000));
    let batch = rig.start("batch rows --out run --jobs 2");
    rig.await_lines("ledger.jsonl", 2000);
    assert_eq!(read(&rig.scratch, "run/results.jsonl"), "");
    rig.open_gate();
    let parallel = printed(batch.wait_with_output().unwrap().into(), 0);

    let lines: Vec<_> = (1..=2001).collect();
    assert_eq!(column(&rig.scratch, "run", "line"), json!(lines));
    let pids = column(&rig.scratch, "run", "detail");
    assert_eq!(HashSet::<_>::from_iter(pids.as_array().unwrap()).len(), 2);
    let serial = printed(rig.run("batch rows --out serial --jobs 1"), 0);
    assert_eq!(serial, parallel);
}

#[test]
fn only_so_much_waits_behind_a_slow_row() {
    let rig = Rig::new();
    let large = "1".repeat(8 << 20) + "\n";
    rig.scratch
        .write("rows", rig.gated() + &large.repeat(8) + &quick(0..50));
    let batch = rig.start("batch rows --out run --jobs 2 --format lines");
    rig.await_lines("ledger.jsonl", 8);
    // Time for the quick rows to pass, if nothing held them back.
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(rig.scratch.ledger_rows().len(), 8);
    rig.open_gate();
    let manifest = printed(batch.wait_with_output().unwrap().into(), 0);
    assert_eq!(manifest["counts"]["verdicts"]["VALID"], 51);
}

#[test]
fn each_job_has_a_worker() {
    let rig = Rig::new();
    rig.scratch.write("rows", rig.gated().repeat(20));
    let batch = rig.start("batch rows --out run --jobs 12");
    eventually("twelve workers", || rig.stand_in.processes().len() == 12);
    rig.open_gate();
    printed(batch.wait_with_output().unwrap().into(), 0);
    (rig.run("batch rows --out run --jobs 0")).assert_failed(64, "--jobs");
}

#[test]
fn only_a_terminal_gets_a_progress_bar() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..2) + &rig.gated());
    let (mut screen, mut terminal) = (0, 0);
    // SAFETY: the pointers are to live integers or null, and we alone own the new descriptors.
    let (screen, terminal) = unsafe {
        let (screen, terminal) = (&raw mut screen, &raw mut terminal);
        let opened = libc::openpty(screen, terminal, null_mut(), null_mut(), null_mut());
        assert_eq!(opened, 0);
        (File::from_raw_fd(*screen), File::from_raw_fd(*terminal))
    };
    let mut command = rig.command("batch rows --out run");
    command.env("TERM", "xterm").stdout(Stdio::piped());
    let batch = command.stderr(terminal).spawn().unwrap();
    drop(command);
    let mut frames = BufReader::new(screen).split(b'\r').map_while(Result::ok);
    assert!(frames.any(|frame| String::from_utf8_lossy(&frame).contains("2/3 rows")));
    // A terminal that nobody reads fills up, and would then block the batch for ever.
    std::thread::spawn(move || frames.count());
    rig.open_gate();
    printed(batch.wait_with_output().unwrap().into(), 0);

    let piped = rig.run("batch rows --out piped");
    assert!(!piped.stderr.contains("rows"), "{piped:?}");
}
