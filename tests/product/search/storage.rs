//! What is stored must open in every later release, and damage must not pass for an answer.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use walkdir::WalkDir;

use super::{THEOREMS, User, ids};

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    entries.filter(|path| path.is_file()).collect()
}

/// The fixture has no index, as if another release had made it. Never change its files.
#[test]
fn a_corpus_and_findings_of_format_1_still_open() {
    let user = User::new();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/search-format-1");
    for file in files(&fixture) {
        let copy = user
            .folder()
            .join("data")
            .join(file.strip_prefix(&fixture).unwrap());
        user.0
            .write(copy.to_str().unwrap(), fs::read(&file).unwrap());
    }
    let best = |query| user.search(query).json()["candidates"][0].take();
    let banach = best("contraction");
    assert_eq!(
        json!([banach["id"], banach["source"]]),
        json!(["banach", "arXiv:2101.00001"])
    );
    assert_eq!(
        best("successor")["proved"]["lean_statement"],
        "∀ n : ℕ, n < n + 1"
    );
    let again = user
        .run("search add-finding Goldbach. --slogan other --source other")
        .json();
    assert_eq!(
        json!([again["duplicate"], again["provenance"]]),
        json!([true, "unverified_finding"])
    );
}

#[test]
fn a_damaged_index_is_made_again_from_the_documents() {
    let user = User::new();
    let content = user.add("theorems", THEOREMS);
    let expected = user.search("fixed point").json();
    for ending in ["idx", "store", "term", "fieldnorm", "meta.json"] {
        let is_it = |file: &PathBuf| file.to_str().unwrap().ends_with(ending);
        let file = files(&content).into_iter().find(is_it).unwrap();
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
    let add = "search add-finding Goldbach --slogan sums --source folklore";
    let id = user.run(add).json()["id"].as_str().unwrap().to_owned();
    let finding = user.folder().join(format!("data/findings/{id}.json"));
    for (file, changes) in [
        (
            record,
            [
                "data add corpus theorems.jsonl",
                "data remove corpus theorems",
            ],
        ),
        (finding, [add, &format!("data remove finding {id}")]),
    ] {
        let (before, later) = (fs::read(&file).unwrap(), r#"{"format": 2}"#);
        fs::write(&file, later).unwrap();
        for command in changes
            .into_iter()
            .chain(["search existing ring", "data list"])
        {
            user.run(command).assert_failed(1, "has format 2");
        }
        assert_eq!(fs::read_to_string(&file).unwrap(), later);
        fs::write(&file, before).unwrap();
    }
}
