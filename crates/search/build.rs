//! Names the code that indexes declarations, so that a cached index never outlives it.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-env=INDEXER_SOURCE_HASH={}", indexer_hash()?);
    Ok(())
}

/// All that decides what a cached index of declarations holds, besides the environment.
fn indexer_hash() -> Result<String, Box<dyn Error>> {
    let mut hasher = Sha256::new();
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // The workspace's, or the one that `cargo package` puts in the crate.
    let mut locks = package.ancestors().map(|folder| folder.join("Cargo.lock"));
    let lock = locks.find(|lock| lock.exists());
    let sources = ["src/formal", "src/lexical", "src/words"].map(PathBuf::from);
    for root in lock.into_iter().chain(sources) {
        println!("cargo::rerun-if-changed={}", root.display());
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hasher.update(Sha256::digest(fs::read(entry.path())?));
            }
        }
    }
    Ok(hex::encode(hasher.finalize()))
}
