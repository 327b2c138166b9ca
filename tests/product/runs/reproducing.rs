//! `reproduce`, the digest, and the example run of REPRODUCING.md.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Rig, edit, in_repository, printed, quick, read, run};
use crate::support::{Run, Scratch};

fn example(file: &str) -> String {
    fs::read_to_string(in_repository("examples/paper").join(file)).unwrap()
}

/// As docs/runs.md defines it.
fn digest_of(results: &str) -> String {
    let mut text = String::new();
    for row in results.lines().map(|row| row.parse::<Value>().unwrap()) {
        let fields = "expression statement proof context verdict proof_status reason_code cutoff";
        for field in fields.split(' ') {
            text += &match row[field].as_str() {
                Some(value) => format!("{}:{value}\n", value.len()),
                None => "-\n".into(),
            };
        }
    }
    hex::encode(Sha256::digest(text))
}

#[test]
fn the_example_run_reproduces_from_its_folder_alone() {
    let scratch = Scratch::new();
    // As git may check it out on Windows, and made by another build of Lean.
    for file in ["run/manifest.json", "run/results.jsonl"] {
        scratch.write(file, example(file).replace('\n', "\r\n"));
    }
    edit(&scratch, "run/manifest.json", "toolchain-", "toolchain-0");
    let ended = run(&scratch, "reproduce run");
    let words = "the verdicts match in 12 of 12 rows compared; the toolchain differs";
    assert!(ended.stderr.contains(words), "{ended:?}");
    let found = printed(ended, 0);
    assert_eq!(found["toolchain_matches"], false);
    assert_eq!(found["verdicts_match"], true);
    let digest = digest_of(&example("run/results.jsonl"));
    assert_eq!(found["digest"], json!({"recorded": digest, "now": digest}));
    assert!(!scratch.path().join("ledger.jsonl").exists());
}

#[test]
fn the_example_s_input_gives_its_digest_in_a_folder_that_names_no_path() {
    let scratch = Scratch::new();
    let input = scratch.write("claims.jsonl", example("claims.jsonl"));
    let batch = Run::of(scratch.command().args(["batch", "--out=run"]).arg(input));
    let made = printed(batch, 0);
    let recorded: Value = example("run/manifest.json").parse().unwrap();
    for field in ["input", "counts", "digest"] {
        assert_eq!(made[field], recorded[field]);
    }
    let hash = hex::encode(Sha256::digest(example("claims.jsonl")));
    assert_eq!(made["input"]["sha256"], hash);
    let stored = read(&scratch, "run/manifest.json") + &read(&scratch, "run/results.jsonl");
    assert!(!stored.contains(scratch.path().to_str().unwrap()));
    assert_eq!(fs::read_dir(scratch.path().join("run")).unwrap().count(), 2);
}

#[test]
fn rows_that_differ_are_listed_even_if_the_manifest_was_made_to_fit() {
    let scratch = Scratch::new();
    scratch.write("rows", "1 = 1\n1 = 2\n2 = 2\n");
    let digest = printed(run(&scratch, "batch rows --out run -j1"), 0)["digest"].take();
    edit(&scratch, "run/results.jsonl", "2 = 2", "2 = 3");
    let edited = printed(run(&scratch, "reproduce run -j1"), 3);
    assert_eq!(edited["manifest_matches"], false);

    let fitting = digest_of(&read(&scratch, "run/results.jsonl"));
    edit(
        &scratch,
        "run/manifest.json",
        digest.as_str().unwrap(),
        &fitting,
    );
    let found = printed(run(&scratch, "reproduce run -j1"), 3);
    let flags = ["verdicts_match", "toolchain_matches", "manifest_matches"];
    assert_eq!(flags.map(|flag| &found[flag]), [false, true, true]);
    let [difference] = &found["differences"].as_array().unwrap()[..] else {
        panic!("{found}");
    };
    assert_eq!(difference["line"], 3);
    assert_eq!(difference["expression"], "2 = 3");
    assert_eq!(difference["recorded"]["verdict"], "VALID");
    assert_eq!(difference["now"]["verdict"], "INVALID");
}

#[test]
fn an_edited_or_unreadable_run_never_passes() {
    let rig = Rig::new();
    rig.scratch.write("rows", quick(0..2));
    printed(rig.run("batch rows --out run"), 0);
    let after = |file: &str, from: &str, to: &str| {
        let original = read(&rig.scratch, file);
        edit(&rig.scratch, file, from, to);
        let ended = rig.run("reproduce run");
        rig.scratch.write(file, original);
        ended
    };
    let (results, manifest) = ("run/results.jsonl", "run/manifest.json");
    let rows = read(&rig.scratch, results);
    let shortened = printed(after(results, rows.lines().last().unwrap(), ""), 3);
    assert_eq!(shortened["manifest_matches"], false);
    let recounted = printed(after(manifest, "\"VALID\": 2", "\"VALID\": 3"), 3);
    assert_eq!(recounted["manifest_matches"], false);
    for hiding in ["\"cutoff\":\"backstop\",\"expression\"", "\"note\""] {
        let hidden = printed(after(results, "\"expression\"", hiding), 3);
        assert_eq!(hidden["differences"][0]["line"], 1);
    }
    let verified = r#""UNDECIDED","proof_status":"VERIFIED_PROOF","cutoff":"backstop""#;
    let hidden = printed(after(results, "\"VALID\"", verified), 3);
    assert_eq!(hidden["differences"][0]["line"], 1);

    after(results, "VALID", "TRUE").assert_failed(1, "is damaged; line 1");
    after(manifest, "\"digest\"", "\"hash\"").assert_failed(1, "missing field `digest`");
    let newer = after(manifest, "\"format_version\": 1", "\"format_version\": 2");
    newer.assert_failed(1, "needs a newer rei-checker");
    let with_library = after(
        manifest,
        ".override-",
        ".library-0.imports-Mathlib.override-",
    );
    with_library.assert_failed(1, "--library");
    (rig.run("reproduce absent")).assert_failed(1, "cannot read absent");
}
