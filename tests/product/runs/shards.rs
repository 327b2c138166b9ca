//! `--shard` and `merge`.

use serde_json::json;

use super::{Rig, column, edit, in_repository, printed, quick, read};
use crate::support::{Run, Scratch};

fn shard(rig: &Rig, arguments: &str, folder: &str) {
    printed(rig.run(&format!("batch {arguments} --out {folder}")), 0);
}

#[test]
fn any_number_of_shards_merge_into_the_single_run() {
    let rig = Rig::new();
    let rows = [quick(0..3).as_bytes(), b"\n\xff\n", quick(3..6).as_bytes()].concat();
    rig.scratch.write("rows", rows);
    let single = printed(rig.run("batch rows --out single"), 0);
    for count in [1, 3, 9] {
        let mut merge = format!("merge --out merged-{count}");
        for index in (1..=count).rev() {
            let folder = format!("{index}-of-{count}");
            shard(&rig, &format!("rows --shard {index}/{count}"), &folder);
            merge += &format!(" {folder}");
        }
        // A second time as a requeued job would.
        for _ in 0..2 {
            assert_eq!(printed(rig.run(&merge), 0), single);
        }
        let lines = column(&rig.scratch, &format!("merged-{count}"), "line");
        assert_eq!(lines, json!([1, 2, 3, 5, 6, 7, 8]));
    }
    assert_eq!(column(&rig.scratch, "1-of-3", "line"), json!([1, 5, 8]));
    assert_eq!(printed(rig.run("reproduce 2-of-3"), 0)["compared"], 2);
    let empty = printed(rig.run("reproduce 9-of-9"), 4);
    assert_eq!(empty["verdicts_match"], false);

    edit(
        &rig.scratch,
        "merged-3/manifest.json",
        "complete",
        "unfinished",
    );
    let torn = &read(&rig.scratch, "merged-3/results.jsonl")[..100];
    rig.scratch.write("merged-3/results.jsonl", torn);
    let resumed = rig.run("merge 1-of-3 2-of-3 3-of-3 --out merged-3");
    assert_eq!(printed(resumed, 0), single);
}

#[test]
fn missing_doubled_and_mismatched_shards_are_refused() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..4));
    rig.scratch.write("others", quick(1..5));
    for (arguments, folder) in [
        ("rows", "whole"),
        ("rows --shard 1/2", "one"),
        ("rows --shard 2/2", "two"),
        ("rows --shard 2/2", "edited"),
        ("rows --shard 2/2", "unfinished"),
        ("rows --shard 1/2", "renamed"),
        ("rows --shard 2/3", "third"),
        ("others --shard 2/2", "input"),
        ("rows --shard 2/2 --timeout-ms 59000", "budget"),
    ] {
        shard(&rig, arguments, folder);
    }
    rig.stand_in.claim_lean_version("4.33.2");
    shard(&rig, "rows --shard 2/2", "newer");
    edit(&rig.scratch, "renamed/manifest.json", "1/2", "2/2");
    edit(&rig.scratch, "edited/results.jsonl", "VALID", "INVALID");
    edit(
        &rig.scratch,
        "unfinished/manifest.json",
        "complete",
        "unfinished",
    );
    for (shards, complaint) in [
        ("third", "missing shards: 1/3, 3/3"),
        ("one two one", "shard 1/2 is given twice"),
        ("one two edited", "not those that its manifest describes"),
        ("one renamed", "line 1 of the input is doubled"),
        ("one unfinished", "is unfinished"),
        ("one third", "another number of shards (3, not 2)"),
        ("one input", "another input"),
        ("one budget", "other budgets"),
        ("one newer", "another checker_version"),
        ("one whole", "not a shard"),
        ("one .", "has no manifest.json"),
    ] {
        (rig.run(&format!("merge {shards} --out merged"))).assert_failed(1, complaint);
        assert!(!rig.scratch.path().join("merged").exists());
    }
    (rig.run("merge one two --out one")).assert_failed(1, "another shard");
    for shard in ["0/2", "3/2", "1/0", "1", "1/1001", "a/b"] {
        let refused = rig.run(&format!("batch rows --out run --shard {shard}"));
        refused.assert_failed(64, "I from 1 to N");
    }
}

/// The fixture is frozen: later releases must go on reading it.
#[test]
fn shards_of_format_1_merge_and_reproduce() {
    let scratch = Scratch::new();
    let shards = ["1", "2"].map(|name| in_repository("tests/fixtures/run-format-1").join(name));
    let merged = Run::of(scratch.command().args(["merge", "--out=run"]).args(shards));
    let manifest = printed(merged, 4);
    let digest = "332e800aa5317abf349e11df9f9ba7beab3978987e3d296987a6fd36182e25fc";
    assert_eq!(manifest["digest"], digest);
    let cut = json!([{"line": 2, "id": "memory", "cutoff": "memory"}]);
    assert_eq!(manifest["incomplete_rows"], cut);
    let again = printed(scratch.run(&["reproduce", "run"]), 0);
    assert_eq!(again["compared"], 5);
    assert_eq!(again["digest"]["now"], digest);
}
