//! A plain `rei-checker setup`, which needs only the core. `scripts/run` starts it while cargo
//! compiles the rest, so that Lean's download and the harness do not wait for the toolsets.
//!
//! It is an example because `cargo install --git` refuses a repository with two programs.

use std::process::ExitCode;

use rei_checker_core::lean::setup::{self, Request};
use rei_checker_installer::Progress;
use rei_checker_support::terminal::log;

fn main() -> ExitCode {
    let outcome = Progress::of(|report| setup::run(&Request::default(), report));
    match outcome {
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            log(error);
            ExitCode::FAILURE
        }
    }
}
