//! The two flags that give a command its context.

use std::path::PathBuf;

use rei_checker_core::limits::MAX_CONTEXT_BYTES;

use super::input::{self, InputError};

#[derive(Debug, clap::Args)]
pub struct Context {
    /// Lean definitions and lemmas that the other inputs may name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    context: Option<String>,
    /// A file of such definitions
    #[arg(long, value_name = "FILE", conflicts_with = "context")]
    context_file: Option<PathBuf>,
}

impl Context {
    pub fn read(self) -> Result<Option<String>, InputError> {
        match &self.context_file {
            Some(path) => input::read_file(path, MAX_CONTEXT_BYTES).map(Some),
            None => Ok(self.context),
        }
    }
}
