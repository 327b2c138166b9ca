//! What a toolset is to the front doors, and what its commands and tools are made of.

pub mod cli;
pub mod data;
pub mod mcp;

use std::ffi::OsString;

use cli::Commands;
use data::DataSets;
use mcp::Tools;

/// A part of the program that the front doors know only through this.
pub trait Toolset {
    /// Its subcommands of `rei-checker`.
    fn commands(&self) -> Commands {
        Commands::default()
    }

    /// What it adds to `rei-checker mcp --tools`.
    fn tools(&self) -> Option<Tools> {
        None
    }

    /// What it keeps through `rei-checker data`.
    fn data_sets(&self) -> Option<DataSets> {
        None
    }

    /// Rewrites those of the program's arguments that clap would mistake for flags.
    fn shield(&self, _arguments: &mut [OsString]) {}
}
