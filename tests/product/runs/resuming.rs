//! Picking a run up after a kill, and leaving alone what is not this run's.

use serde_json::json;

use super::{Rig, column, edit, printed, quick, read};
use crate::support::Run;

const BATCH: &str = "batch rows --out run --jobs 1";

/// A run of ten rows that was killed with five written.
fn killed() -> Rig {
    let rig = Rig::new();
    (rig.scratch).write("rows", quick(0..5) + &rig.gated() + &quick(6..10));
    let mut batch = rig.start(BATCH);
    rig.await_lines("run/results.jsonl", 5);
    batch.kill().unwrap();
    batch.wait().unwrap();
    rig.open_gate();
    rig
}

#[test]
fn a_killed_run_asks_only_the_rest() {
    let rig = killed();
    (rig.run("reproduce run")).assert_failed(1, "is unfinished");
    let resumed = rig.run("batch rows --out run --jobs 3");
    assert!(resumed.stderr.contains("5 of 10 rows"), "{resumed:?}");
    assert_eq!(rig.scratch.ledger_rows().len(), 10);

    let results = read(&rig.scratch, "run/results.jsonl");
    let manifest = printed(resumed, 0);
    assert_eq!(printed(rig.run(BATCH), 0), manifest);
    assert_eq!(read(&rig.scratch, "run/results.jsonl"), results);
    assert_eq!(rig.scratch.ledger_rows().len(), 10);
    assert_eq!(printed(rig.run("batch rows --out whole"), 0), manifest);
}

#[test]
fn wherever_the_results_end_no_row_is_lost_or_doubled() {
    let rig = killed();
    let unfinished = read(&rig.scratch, "run/manifest.json");
    let whole = printed(rig.run(BATCH), 0);
    let results = read(&rig.scratch, "run/results.jsonl").into_bytes();
    let first_row = results.iter().position(|&byte| byte == b'\n').unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let ends = [
        0,
        first_row,
        first_row + 1,
        results.len() - 1,
        results.len(),
    ];
    let ends = ends
        .into_iter()
        .chain([0; 5].map(|_| random.usize(..results.len())));
    // What a power cut may leave, and a row that does not belong there.
    let tails: [&[u8]; 3] = [b"", b"\0\0\0\n", &results[..=first_row]];
    for end in ends {
        for tail in tails {
            rig.scratch.write("run/manifest.json", &unfinished);
            (rig.scratch).write("run/results.jsonl", [&results[..end], tail].concat());
            assert_eq!(printed(rig.run(BATCH), 0), whole, "cut at {end}");
            let lines = json!((1..=10).collect::<Vec<_>>());
            assert_eq!(column(&rig.scratch, "run", "line"), lines);
        }
    }
}

/// The stand-in dies on this row, until the file `name` exists.
fn fragile(rig: &Rig, name: &str) -> String {
    let path = rig.scratch.path().join(name);
    format!("exit-unless {}\n", path.display())
}

fn mend(rig: &Rig, name: &str) {
    rig.scratch.write(name, "");
}

#[test]
fn rows_that_were_cut_off_are_asked_again_and_no_others() {
    let rig = Rig::new();
    let rows = [
        quick(0..2),
        fragile(&rig, "a"),
        fragile(&rig, "b"),
        quick(2..4),
        fragile(&rig, "a"),
    ];
    rig.scratch.write("rows", rows.concat());
    assert_eq!(printed(rig.run(BATCH), 4)["counts"]["verdicts"]["VALID"], 4);

    mend(&rig, "a");
    let resumed = rig.run(BATCH);
    assert!(resumed.stderr.contains("4 of 7 rows"), "{resumed:?}");
    assert!(resumed.stderr.contains("asked again: 3"), "{resumed:?}");
    let cut = json!([{"line": 4, "cutoff": "crash"}]);
    assert_eq!(printed(resumed, 4)["incomplete_rows"], cut);

    // As a kill leaves it, with a cut-off row among those written.
    edit(
        &rig.scratch,
        "run/manifest.json",
        "\"incomplete\"",
        "\"unfinished\"",
    );
    let results = read(&rig.scratch, "run/results.jsonl");
    (rig.scratch).write("run/results.jsonl", &results[..results.len() - 1]);
    mend(&rig, "b");
    let asked = rig.scratch.ledger_rows().len();
    let mended = printed(rig.run(BATCH), 0);
    assert_eq!(rig.scratch.ledger_rows().len(), asked + 2);
    assert_eq!(mended, printed(rig.run("batch rows --out whole"), 0));
    assert_eq!(printed(rig.run("reproduce run"), 0)["compared"], 7);
    assert_eq!(
        rig.scratch.path().join("run").read_dir().unwrap().count(),
        2
    );
}

#[test]
fn a_merge_takes_in_rows_that_were_asked_again_and_gives_none_up() {
    let rig = Rig::new();
    rig.scratch.write("rows", fragile(&rig, "a") + &quick(0..2));
    for folder in ["one", "stale"] {
        printed(
            rig.run(&format!("batch rows --shard 1/2 --out {folder}")),
            4,
        );
    }
    printed(rig.run("batch rows --shard 2/2 --out two"), 0);
    printed(rig.run("merge one two --out run"), 4);
    mend(&rig, "a");
    printed(rig.run("batch rows --shard 1/2 --out one"), 0);
    let merged = printed(rig.run("merge one two --out run"), 0);
    assert_eq!(merged, printed(rig.run("batch rows --out whole"), 0));
    (rig.run("merge stale two --out run")).assert_failed(1, "other results");
}

#[test]
fn another_run_is_not_resumed() {
    let rig = killed();
    let results = read(&rig.scratch, "run/results.jsonl");
    rig.scratch.write("other", quick(0..10));
    for (arguments, difference) in [
        ("other", "another input"),
        ("rows --shard 1/2", "another shard"),
        ("rows --timeout-ms 900", "other budgets"),
    ] {
        (rig.run(&format!("batch {arguments} --out run"))).assert_failed(1, difference);
    }
    rig.stand_in.claim_lean_version("4.33.2");
    rig.run(BATCH).assert_failed(1, "another checker_version");
    assert_eq!(read(&rig.scratch, "run/results.jsonl"), results);

    (rig.scratch).write("two", r#"{"expression": "pid", "other": "pid"}"#);
    printed(rig.run("batch two --out fields"), 0);
    (rig.run("batch two --out fields --expression-field other")).assert_failed(1, "other fields");
}

#[test]
fn a_run_under_way_keeps_its_folder_and_notices_an_edited_input() {
    let rig = Rig::new();
    let rows = quick(0..1) + &rig.gated();
    rig.scratch.write("rows", &rows);
    let batch = rig.start(BATCH);
    rig.await_lines("run/results.jsonl", 1);
    rig.run(BATCH).assert_failed(1, "another process");

    rig.scratch.write("rows", rows.clone() + &quick(2..3));
    rig.open_gate();
    let ended = Run::from(batch.wait_with_output().unwrap());
    ended.assert_failed(1, "changed during the run");
    rig.scratch.write("rows", rows);
    assert_eq!(printed(rig.run(BATCH), 0)["counts"]["rows"], 2);
}

#[test]
fn other_people_s_files_are_left_as_they_are() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..1));
    for (file, folder) in [
        ("a/results.jsonl", "a"),
        ("b/manifest.json", "b"),
        ("c", "c"),
    ] {
        rig.scratch.write(file, "{}");
        let refused = rig.run(&format!("batch rows --out {folder}"));
        refused.assert_failed(1, &format!("{file} exists and will not be overwritten"));
        assert_eq!(read(&rig.scratch, file), "{}");
    }
    for unwritten in ["a/manifest.json", "b/results.jsonl"] {
        assert!(!rig.scratch.path().join(unwritten).exists());
    }
    printed(rig.run("batch rows --out ."), 0);
    assert_eq!(read(&rig.scratch, "rows"), quick(0..1));
}
