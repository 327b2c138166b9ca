//! Damage must not pass for an answer, nor cost more than the file that has it.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{THEOREMS, User, ask, ids, row};
use crate::support::files_under;

const ADD_FINDING: &str = "search add-finding Möbius --slogan band --source folklore";

impl User {
    /// Returns its id and its file.
    fn add_finding(&self) -> (String, PathBuf) {
        let id = self.run(ADD_FINDING).json()["id"].take();
        let id = id.as_str().unwrap();
        (
            id.into(),
            self.folder().join(format!("data/findings/{id}.json")),
        )
    }
}

#[track_caller]
fn assert_noted(found: &Value, part: &str) {
    let note = found["note"].as_str().unwrap_or_default();
    assert!(note.contains(part), "{found}");
}

#[test]
fn stored_files_open_as_an_editor_saves_them() {
    let user = User::new();
    let content = user.add("theorems", THEOREMS);
    let (id, finding) = user.add_finding();
    let answers = || ["Möbius band", "fixed point"].map(|query| user.search(query).json());
    let expected = answers();
    assert_eq!(ids(&expected[0]), [id]);
    let files = [
        finding,
        content.with_file_name("record.json"),
        content.join("documents.jsonl"),
    ];
    let texts = files
        .each_ref()
        .map(|file| fs::read_to_string(file).unwrap());
    let encodings: [fn(String) -> Vec<u8>; 2] = [String::into_bytes, |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }];
    for encode in encodings {
        // With the index gone, the documents are read again.
        fs::remove_dir_all(&content).unwrap();
        for (file, text) in files.iter().zip(&texts) {
            let saved = encode(format!("\u{feff}{}", text.replace('\n', "\r\n")));
            user.0.write(file.to_str().unwrap(), saved);
        }
        assert_eq!(answers(), expected);
        assert_eq!(user.run("data list").json()["data"][1]["findings"], 1);
        assert_eq!(user.run(ADD_FINDING).json()["duplicate"], true);
    }
}

#[test]
fn a_damaged_finding_is_named_and_kept_and_the_rest_is_searched() {
    let user = User::with_theorems();
    let (id, file) = user.add_finding();
    let other = user.run("search add-finding Matroid --slogan s --source s");
    let whole = fs::read_to_string(&file).unwrap();
    let mut server = user.server();
    let latin1 = whole.chars().map(|it| u8::try_from(it).unwrap()).collect();
    for (damaged, cause) in [
        (
            whole.replace('}', "").into_bytes(),
            "EOF while parsing an object at line",
        ),
        (
            whole.replace("source", "origin").into_bytes(),
            "missing field `source`",
        ),
        (latin1, "invalid unicode code point at line"),
    ] {
        fs::write(&file, &damaged).unwrap();
        let complaint = format!("{id}.json is damaged: {cause}");
        let found = ask(&mut server, "contraction");
        assert_eq!(ids(&found), ["banach"]);
        assert_noted(&found, &complaint);
        assert_noted(&user.run("search directive contraction").json(), &complaint);
        assert_eq!(ids(&ask(&mut server, "matroid")), [&other.json()["id"]]);
        for command in ["data list", ADD_FINDING] {
            user.run(command).assert_failed(1, &complaint);
        }
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
    fs::write(&file, whole).unwrap();
    let found = ask(&mut server, "Möbius band");
    assert_eq!((ids(&found), &found["note"]), (vec![&*id], &Value::Null));
}

#[test]
fn a_damaged_corpus_is_named_and_the_others_are_searched() {
    let user = User::with_theorems();
    for name in ["a", "b", "c", "d", "e"] {
        let content = user.add(name, row(name, "A contraction."));
        match name {
            "a" => fs::remove_dir_all(content).unwrap(),
            _ => fs::write(content.with_file_name("record.json"), "{").unwrap(),
        }
    }
    let found = user.search("contraction").json();
    assert_eq!(ids(&found), ["banach"]);
    assert_eq!(
        found["corpus"],
        json!([{"name": "theorems", "documents": 8}])
    );
    for part in [
        "documents.jsonl is damaged",
        "b/record.json is damaged",
        "2 more",
    ] {
        assert_noted(&found, part);
    }
}

#[test]
fn a_damaged_index_is_made_again_from_the_documents() {
    let user = User::new();
    let content = user.add("theorems", THEOREMS);
    let expected = user.search("fixed point").json();
    for ending in ["idx", "store", "term", "fieldnorm", "meta.json"] {
        let is_it = |file: &PathBuf| file.to_str().unwrap().ends_with(ending);
        let file = files_under(&content).into_iter().find(is_it).unwrap();
        let mut bytes = fs::read(&file).unwrap();
        bytes[0] ^= 1;
        fs::write(&file, bytes).unwrap();
        assert_eq!(user.search("fixed point").json(), expected, "{ending}");
    }

    let stale = content.join("words-0000000000000000");
    fs::create_dir(&stale).unwrap();
    assert_eq!(user.run("data reindex").json()["data"][0]["documents"], 8);
    assert!(!stale.exists());
}

#[test]
fn damaged_documents_are_never_indexed_and_adding_again_mends_them() {
    let user = User::new();
    let content = user.add("theorems", THEOREMS);
    let documents = content.join("documents.jsonl");
    let altered = fs::read_to_string(&documents)
        .unwrap()
        .replace("unique", "double");
    fs::remove_dir_all(&content).unwrap();
    user.0.write(documents.to_str().unwrap(), altered);
    user.search("fixed point")
        .assert_failed(1, "documents.jsonl is damaged; add it again");
    user.run("data list")
        .assert_failed(1, "documents.jsonl is damaged");
    user.add("theorems", THEOREMS);
    assert_eq!(ids(&user.search("contraction").json()), ["banach"]);

    fs::write(content.with_file_name("record.json"), "{").unwrap();
    user.search("fixed point")
        .assert_failed(1, "record.json is damaged");
    assert_eq!(
        user.run("data remove corpus theorems").json()["removed"],
        true
    );
}

#[test]
fn a_later_format_is_refused_and_left_alone() {
    let user = User::new();
    let record = user.add("theorems", THEOREMS).with_file_name("record.json");
    let (id, finding) = user.add_finding();
    for (file, changes) in [
        (
            record,
            [
                "data add corpus theorems.jsonl --replace",
                "data remove corpus theorems",
            ],
        ),
        (finding, [ADD_FINDING, &format!("data remove finding {id}")]),
    ] {
        let (before, later) = (fs::read(&file).unwrap(), r#"{"format": 2}"#);
        fs::write(&file, later).unwrap();
        for command in changes.into_iter().chain(["data list"]) {
            user.run(command).assert_failed(1, "has format 2");
        }
        assert_noted(&user.search("ring").json(), "has format 2");
        assert_eq!(fs::read_to_string(&file).unwrap(), later);
        fs::write(&file, before).unwrap();
    }
}
