//! What an earlier release stored opens whole. `tests/stored/README.md` says how it was made.

#[cfg(any(feature = "funsearch", feature = "numeric", feature = "search"))]
mod data;
mod results;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Scratch, files_under};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored/format-1")
        .join(name)
}

/// Tests work on a copy, since opening may write.
fn copy(name: &str, scratch: &Scratch, folder: &Path) {
    let fixture = fixture(name);
    for file in files_under(&fixture) {
        let copy = folder.join(file.strip_prefix(&fixture).unwrap());
        scratch.write(copy.to_str().unwrap(), fs::read(file).unwrap());
    }
}

/// The values in a file of JSON or JSON Lines.
fn values(file: &Path) -> Vec<Value> {
    let text = fs::read_to_string(file).unwrap();
    let values = serde_json::Deserializer::from_str(&text).into_iter();
    values.map(Result::unwrap).collect()
}

/// A later release may add fields, but loses and changes none.
#[track_caller]
fn assert_holds(now: &Value, stored: &Value) {
    for (field, value) in stored.as_object().unwrap() {
        assert_eq!(&now[field], value, "`{field}` in {now}");
    }
}
