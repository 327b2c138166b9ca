//! Embeds the harness sources and their hash, so that `setup` needs no checkout.
//!
//! `lean_backend` here is a link, which `cargo package` follows.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("lean_backend");
    let mut table = String::new();
    let mut hasher = Sha256::new();

    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_left_out(entry)) {
        let entry = entry?;
        let path = entry.path();
        if entry.depth() == 1 {
            // Watching the root itself would recompile the crate after every `lake build`.
            println!("cargo::rerun-if-changed={}", path.display());
        }
        if !is_source(path) {
            continue;
        }
        let name = path.strip_prefix(&root)?.to_string_lossy();
        let digest = hex::encode(Sha256::digest(fs::read(path)?));
        hasher.update(format!("{digest}  {name}\n"));
        writeln!(table, "({name:?}, include_bytes!({path:?})),")?;
    }

    let generated = PathBuf::from(env::var("OUT_DIR")?).join("harness_sources.rs");
    fs::write(generated, format!("&[\n{table}]\n"))?;
    let hash = hex::encode(hasher.finalize());
    println!("cargo::rustc-env=HARNESS_SOURCE_HASH={hash}");
    Ok(())
}

/// Lake's build folder, editors' files and the Lean tests are no part of the harness's identity.
fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || (entry.depth() == 1 && name.contains("Test"))
}

fn is_source(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("lean" | "toml" | "json" | "c" | "h"))
        || path.ends_with("lean-toolchain")
}
