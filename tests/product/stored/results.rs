//! Ledgers, runs and certificates.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::{assert_holds, copy, values};
use crate::support::{Run, Scratch};

fn project() -> Scratch {
    let scratch = Scratch::new();
    copy("project", &scratch, Path::new(""));
    scratch
}

#[track_caller]
fn printed(scratch: &Scratch, words: &str) -> Value {
    let run = Run::of(scratch.command().args(words.split(' ')));
    assert_eq!(run.code, Some(0), "{run:?}");
    run.json()
}

#[test]
fn a_ledger_is_listed_counted_replayed_and_appended_to() {
    let scratch = project();
    let stored = scratch.ledger_rows();
    let page = printed(&scratch, "ledger --full");
    let listed = page["rows"].as_array().unwrap();
    assert_eq!((listed.len(), stored.len()), (11, 11));
    for (now, stored) in listed.iter().zip(&stored) {
        assert_holds(now, stored);
    }
    let counts = json!({"total": 7, "valid": 4, "invalid": 2, "undecided": 1});
    assert_holds(&printed(&scratch, "stats"), &counts);
    let replay = printed(&scratch, "harness regression ledger.jsonl --jobs=1");
    assert_holds(
        &replay,
        &json!({"rows": 11, "calls": 10, "unchanged": 10, "not_replayed": []}),
    );

    printed(&scratch, "verify 2+2=4 --timeout-ms=60000");
    assert_eq!(scratch.ledger_rows().split_last().unwrap().1, stored);
}

#[test]
fn a_run_is_reproduced_and_its_shards_merge_into_it() {
    let scratch = project();
    let manifest = values(&scratch.path().join("run/manifest.json")).remove(0);
    let again = printed(&scratch, "reproduce run --jobs=1");
    let expected =
        json!({"verdicts_match": true, "manifest_matches": true, "rows": 6, "compared": 5});
    assert_holds(&again, &expected);
    assert_eq!(again["digest"]["now"], manifest["digest"]);

    assert_holds(
        &printed(&scratch, "merge shard-1 shard-2 --out=merged"),
        &manifest,
    );
    let rows = |folder: &str| values(&scratch.path().join(folder).join("results.jsonl"));
    let mut stored = [rows("shard-1"), rows("shard-2")].concat();
    stored.sort_by_key(|row| row["line"].as_u64());
    assert_eq!(rows("merged"), stored);
}

#[test]
fn certificates_pass_their_own_checker_and_today_s() {
    let scratch = project();
    printed(
        &scratch,
        "verify 2+2=4 --timeout-ms=60000 --certificate=today",
    );
    let sysroot = scratch.run(&["doctor"]).json()["harness"]["sysroot"].take();
    let lean = Path::new(sysroot.as_str().unwrap()).join("bin/lean");
    for (folder, shown) in [
        ("valid", "∀ (n : Nat), n < (2 : Nat) ^ n"),
        ("invalid", "¬ReiChecker.Prelude.Nat.Prime (91 : Nat)"),
        ("proof", "two = (2 : Nat)"),
    ] {
        for checker in [folder, "today"] {
            let files = [
                format!("{checker}/Check.lean"),
                format!("{folder}/certificate.json"),
            ];
            let mut command = Command::new(&lean);
            let run = Run::of(command.current_dir(scratch.path()).arg("--run").args(files));
            assert!(
                run.stdout.contains(shown) && run.stdout.ends_with("ACCEPTED\n"),
                "{run:?}"
            );
            assert_eq!(run.code, Some(0), "{run:?}");
        }
    }
}
