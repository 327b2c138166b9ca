//! `rei-checker version`.

use std::process::ExitCode;

use serde::Serialize;

use super::Globals;
use super::output::{Outcome, print_json};

#[derive(Serialize)]
struct Versions {
    package_version: &'static str,
    checker_version: String,
}

pub(super) fn run(globals: &Globals) -> Outcome {
    let library = globals.options().named_library()?;
    print_json(&Versions {
        package_version: env!("CARGO_PKG_VERSION"),
        checker_version: rei_checker_core::current_version(library.as_ref()),
    })?;
    Ok(ExitCode::SUCCESS)
}
