//! Adding, listing and removing corpora.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use super::{THEOREMS, User, ask, ids, row};
use crate::support::{Run, gzip};

#[test]
fn a_running_server_follows_corpora_as_they_come_change_and_go() {
    let user = User::with_theorems();
    let mut server = user.server();
    assert_eq!(ids(&ask(&mut server, "matroid")), [""; 0]);
    for (id, replaced) in [("old", false), ("new", true)] {
        user.0.write(
            "My Notes.v2.jsonl.gz",
            gzip(&row(id, "Every matroid has a basis.")),
        );
        let added = Run::of(user.command().args([
            "data",
            "add",
            "corpus",
            "My Notes.v2.jsonl.gz",
            "--replace",
        ]))
        .json();
        assert_eq!(
            json!([added["name"], added["replaced"]]),
            json!(["my-notes.v2", replaced])
        );
        assert_eq!(ids(&ask(&mut server, "matroid")), [id]);
    }
    let listed = user.run("data list").json();
    let listed = listed["data"].as_array().unwrap().iter();
    let listed: Vec<_> = listed
        .map(|it| json!([it["kind"], it["name"], it["documents"]]))
        .collect();
    assert_eq!(
        json!(listed),
        json!([["corpus", "my-notes.v2", 1], ["corpus", "theorems", 8]])
    );
    for removed in [true, false] {
        assert_eq!(
            user.run("data remove corpus My-Notes.v2").json()["removed"],
            removed
        );
    }
    assert_eq!(ids(&ask(&mut server, "matroid")), [""; 0]);
    for name in ["..", "../theorems", "lean", "findings"] {
        user.run(&format!("data remove corpus {name}"))
            .assert_failed(1, "cannot name a corpus");
        user.run(&format!("data add corpus theorems.jsonl --name {name}"))
            .assert_failed(1, "cannot name a corpus");
    }
}

#[test]
fn other_documents_replace_a_corpus_only_when_that_is_asked_for() {
    let user = User::new();
    user.0
        .write("a/train.jsonl", row("a", "Every matroid has a basis."));
    user.0
        .write("b/Train.json", row("b", "Every matroid has a dual."));
    let add = |words: &str| user.run(&format!("data add corpus {words}"));
    let refusal =
        "the corpus `train` already holds other documents; give --name to keep both, or --replace";
    for _ in 0..2 {
        assert_eq!(add("a/train.jsonl").json()["replaced"], false);
    }
    for words in [
        "b/Train.json",
        "b/Train.json --name train",
        "a/train.jsonl --id-field=",
    ] {
        add(words).assert_failed(1, refusal);
    }
    assert_eq!(ids(&user.search("matroid").json()), ["a"]);

    // A damaged record does not make its documents free to delete.
    fs::write(user.folder().join("data/corpora/train/record.json"), "{").unwrap();
    add("b/Train.json").assert_failed(1, refusal);
    assert_eq!(add("a/train.jsonl").json()["replaced"], false);
    assert_eq!(ids(&user.search("matroid").json()), ["a"]);

    assert_eq!(add("b/Train.json --replace").json()["replaced"], true);
    assert_eq!(ids(&user.search("matroid").json()), ["b"]);
}

#[test]
fn a_file_as_users_save_it_gives_the_same_corpus() {
    let user = User::new();
    let clean = user.add("theorems", THEOREMS);
    let windows = format!("\u{feff}{}", THEOREMS.replace('\n', " \r\n\r\n"));
    for content in [
        gzip(THEOREMS),
        THEOREMS.trim_end().into(),
        THEOREMS.repeat(2).into(),
        THEOREMS.replace("null", "NaN").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
    ] {
        // The folder is named after the digest of the documents.
        assert_eq!(user.add("theorems", content), clean);
    }
}

#[test]
fn gzip_is_known_on_a_pipe_that_gives_its_first_byte_alone() {
    let user = User::new();
    let mut command = user.command();
    command.args(["data", "add", "corpus", "/dev/stdin", "--name", "slow"]);
    let command = command.stdin(Stdio::piped()).stdout(Stdio::null());
    let mut adding = command.spawn().unwrap();
    let packed = gzip(&row("basis", "Every matroid has a basis."));
    let mut pipe = adding.stdin.take().unwrap();
    pipe.write_all(&packed[..1]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    pipe.write_all(&packed[1..]).unwrap();
    drop(pipe);
    assert!(adding.wait().unwrap().success());
    assert_eq!(ids(&user.search("matroid").json()), ["basis"]);
}

#[test]
fn options_name_other_fields() {
    let user = User::new();
    let rows = r#"
{"body": {"tex": "Every matroid has a basis."}, "title": "Steinitz", "url": "book", "slogan": "hidden", "label": "secret"}
{"body": {"tex": ""}}"#;
    user.0.write("rows.jsonl", rows);
    let add = |flags: &str| {
        user.run(&format!(
            "data add corpus rows.jsonl --id-field= --statement-field /body/tex {flags}"
        ))
    };
    add("--name-field title").assert_failed(1, "line 3: no text in `/body/tex`");
    add("--skip-bad-rows --name-field titel").assert_failed(1, "has the field `titel`");
    let added = add("--skip-bad-rows --name-field title --source-field url --slogan-field=").json();
    assert_eq!(
        json!([added["documents"], added["skipped_rows"]]),
        json!([1, 1])
    );
    let best = &user.search("Steinitz").json()["candidates"][0];
    assert_eq!(
        json!([best["id"], best["source"], best["slogan"]]),
        json!(["2", "book", null])
    );
    assert_eq!(ids(&user.search("secret").json()), [""; 0]);
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_the_old_corpus_stays() {
    let user = User::with_theorems();
    let packed = gzip(THEOREMS);
    let bomb = gzip(&(" ".repeat(100_000) + "\n")).repeat(10_000);
    let twice = row("a", "One.") + &row("a", "Another.");
    let long = row("a", &"x".repeat(300_000));
    for (content, cause) in [
        (&packed[..packed.len() - 4], "cannot read bad"),
        (&bomb, "over 200 times its size"),
        (b"\n", "bad has no documents"),
        (b"id,statement\n", "line 1: not JSON"),
        (b"[{\"id\": 1}]", "line 1: the start of an array"),
        (
            b"{\"id\": 1, \"statement\": \"\xe9tale\"}",
            "line 1: neither UTF-8",
        ),
        (
            br#"{"id": 1, "text": "a"}"#,
            "[`id`, `text`]; name another with --statement-field",
        ),
        (br#"{"statement": "a"}"#, "name another with --id-field"),
        (
            br#"{"id": 1, "statement": ["a"]}"#,
            "`statement` is not a string",
        ),
        (twice.as_bytes(), "line 2: line 1 has the same id, `a`"),
        (
            long.as_bytes(),
            "line 1: longer than the limit of 262144 bytes",
        ),
    ] {
        user.0.write("bad", content);
        user.run("data add corpus bad --name theorems")
            .assert_failed(1, cause);
    }
    user.run("data add corpus absent")
        .assert_failed(1, "cannot read absent");
    assert_eq!(
        user.run("data list").json()["data"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(ids(&user.search("Lagrange").json()), ["7"]);
}

#[test]
fn the_old_corpus_serves_during_an_addition_and_after_it_is_killed() {
    let user = User::new();
    let place = user.add("theorems", THEOREMS).parent().unwrap().to_owned();
    let mut command = user.command();
    command.args(["data", "add", "corpus", "/dev/stdin", "--name", "theorems"]);
    let mut adding = command.stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so it is reading by the time this is written.
    let rows: String = (0..3000)
        .map(|n| row(&n.to_string(), "Every matroid has a basis."))
        .collect();
    adding
        .stdin
        .as_ref()
        .unwrap()
        .write_all(rows.as_bytes())
        .unwrap();
    assert_eq!(ids(&user.search("Lagrange").json()), ["7"]);
    adding.kill().unwrap();
    adding.wait().unwrap();
    assert!(place.join("partial").exists());
    assert_eq!(ids(&user.search("Lagrange").json()), ["7"]);

    user.add("theorems", row("new", "Every matroid has a basis."));
    assert_eq!(ids(&user.search("matroid").json()), ["new"]);
    assert_eq!(
        fs::read_dir(place).unwrap().count(),
        2,
        "a record and one content"
    );
}

#[cfg(not(feature = "encoder"))]
#[test]
fn a_build_without_the_encoder_says_how_to_get_one() {
    let user = User::new();
    user.run("data add encoder owner/model")
        .assert_failed(1, "--features encoder");
}
