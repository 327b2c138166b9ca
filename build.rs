//! Names the code that indexes declarations, so that a cached index never outlives it.

use std::error::Error;
use std::fs;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-env=INDEXER_SOURCE_HASH={}", indexer_hash()?);
    Ok(())
}

/// All that decides what a cached index of declarations holds, besides the environment.
fn indexer_hash() -> Result<String, Box<dyn Error>> {
    let mut hasher = Sha256::new();
    for root in [
        "Cargo.lock",
        "src/toolsets/search/formal",
        "src/toolsets/search/lexical",
        "src/toolsets/search/words",
    ] {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hasher.update(Sha256::digest(fs::read(entry.path())?));
            }
        }
    }
    Ok(hex::encode(hasher.finalize()))
}
