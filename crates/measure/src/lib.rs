//! Runs that others can reproduce, and instruments that measure against the kernel.

mod commands;
mod instruments;
mod runs;

use rei_checker_toolset::Toolset;
use rei_checker_toolset::cli::Commands;

/// The commands `batch`, `reproduce`, `merge` and `harness`.
pub struct Measure;

impl Toolset for Measure {
    fn commands(&self) -> Commands {
        Commands::new(commands::run)
    }
}
