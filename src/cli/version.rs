//! `rei-checker version`.

use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_toolset::cli::output::{Outcome, print_json};
use serde::Serialize;

#[derive(Serialize)]
struct Versions {
    package_version: &'static str,
    checker_version: String,
}

pub(super) fn run(options: &Options) -> Outcome {
    let library = options.named_library()?;
    print_json(&Versions {
        package_version: env!("CARGO_PKG_VERSION"),
        checker_version: rei_checker_core::current_version(library.as_ref()),
    })?;
    Ok(ExitCode::SUCCESS)
}
