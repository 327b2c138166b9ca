//! `rei-checker version`.

use std::process::ExitCode;

use serde::Serialize;

use super::output::{Outcome, print_json};

#[derive(Serialize)]
struct Versions {
    package_version: &'static str,
    checker_version: String,
}

pub(super) fn run() -> Outcome {
    print_json(&Versions {
        package_version: env!("CARGO_PKG_VERSION"),
        checker_version: crate::checker::current_version(),
    })?;
    Ok(ExitCode::SUCCESS)
}
