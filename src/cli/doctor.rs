//! `rei-checker doctor`.

use std::process::ExitCode;

use rei_checker_core::diagnosis::diagnose;

use super::output::{EXIT_FAILURE, Outcome, print_text};
use super::{Globals, block_on};

pub(super) fn run(globals: &Globals) -> Outcome {
    let diagnosis = block_on(diagnose(globals.options()))??;
    print_text(&(serde_json::to_string_pretty(&diagnosis)? + "\n"))?;
    Ok(ExitCode::from(if diagnosis.ok { 0 } else { EXIT_FAILURE }))
}
