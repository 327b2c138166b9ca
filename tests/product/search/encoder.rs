//! Search by meaning, with a real model that is downloaded by its name.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{THEOREMS, User, ask, ids, row};

const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";

fn vectors_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension() == Some("vectors".as_ref()))
        .collect()
}

#[track_caller]
fn similarity(found: &Value, id: &str) -> f64 {
    let place = ids(found).iter().position(|other| *other == id).unwrap();
    found["candidates"][place]["similarity"].as_f64().unwrap()
}

/// One test, so that the model is downloaded once.
#[test]
fn an_encoder_adds_search_by_meaning() {
    let user = User::new();
    let sunny = row("sunny", "It's so sunny outside!");
    let content = user.add("theorems", sunny + THEOREMS);
    let mut server = user.server();
    let weather = "The weather is lovely today.";
    assert_eq!(ids(&ask(&mut server, weather)), [""; 0]);

    let installed = user.run(&format!("data add encoder {MODEL}")).json();
    assert_eq!(installed["dimensions"], 384);
    let found = ask(&mut server, weather);
    assert_eq!(
        (ids(&found), &found["encoder"]),
        (vec!["sunny"], &json!(MODEL))
    );
    // The figure that sentence-transformers' quickstart gives for these two sentences.
    assert!(
        (similarity(&found, "sunny") - 0.666).abs() < 0.003,
        "{found}"
    );
    assert_eq!(
        ids(&ask(&mut server, "contraction has a fixed point"))[0],
        "banach"
    );
    assert_eq!(ids(&ask(&mut server, "how to repair a flat tire")), [""; 0]);
    let elsewhere = json!({"query": weather, "source_filter": "arxiv"});
    assert_eq!(
        ids(&server.result("search_existing_math", elsewhere)),
        [""; 0]
    );

    let finding = json!({"statement": "A beautiful, cloudless afternoon", "slogan": "Nice climate", "source": "s"});
    let id = server.result("add_finding", finding)["id"].take();
    let found = ask(&mut server, weather);
    assert!(similarity(&found, id.as_str().unwrap()) > 0.3);
    server.finish();

    // Cut off within a row, as by an interruption: the rest is found by its words meanwhile.
    let file = &vectors_in(&content)[0];
    let whole = fs::read(file).unwrap();
    fs::write(file, &whole[..whole.len() - 500]).unwrap();
    assert_eq!(user.run("data list").json()["data"][0]["embedded"], 7);
    let best = &user.search("Lagrange").json()["candidates"][0];
    assert_eq!(json!([best["id"], best["similarity"]]), json!(["7", null]));
    assert_eq!(user.run("data reindex").json()["data"][0]["embedded"], 9);
    let resumed = fs::read(file).unwrap();
    assert_eq!(resumed.len(), whole.len());
    assert!(
        similarity(
            &user.search("order of a subgroup of a finite group").json(),
            "7"
        ) > 0.6
    );

    // From a folder, and before the corpus. A text past the model's length is cut, not refused.
    let other = User::new();
    let folder = installed["path"].as_str().unwrap();
    assert_eq!(
        other.run(&format!("data add encoder {folder}")).json()["model"],
        folder
    );
    other.add("long", row("long", &"A ring is given. ".repeat(200)));
    assert!(similarity(&other.search("ring").json(), "long") > 0.2);

    assert_eq!(user.run("data remove encoder").json()["removed"], true);
    assert!(vectors_in(&content).is_empty());
    assert_eq!(ids(&user.search(weather).json()), [""; 0]);
}

#[test]
fn a_model_that_cannot_be_used_is_refused_with_the_cause() {
    let user = User::new();
    user.run("data add encoder ../no/where")
        .assert_failed(1, "neither a folder nor a model's name");
    user.0
        .write("model/config.json", r#"{"model_type": "mpnet"}"#);
    user.0.write("model/tokenizer.json", "{}");
    user.run("data add encoder model")
        .assert_failed(1, "found no model.safetensors in model");
    user.0.write("model/model.safetensors", "");
    user.run("data add encoder model")
        .assert_failed(1, "its model_type is `mpnet`");
    assert_eq!(user.run("data list").json(), json!({"data": []}));
}
