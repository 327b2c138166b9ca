//! `rei-checker data`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Subcommand, ValueEnum};
use serde_json::json;

use super::output::{Outcome, print_json};
use crate::toolsets::numeric::sequences::Store as Oeis;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Index a data set in the per-user folder, in place of any earlier copy
    #[command(subcommand)]
    Add(Source),
    /// Check and describe the data sets that have been added
    List,
    /// Delete a data set's index
    Remove {
        /// Which data set
        kind: Kind,
    },
}

#[derive(Debug, Subcommand)]
pub(super) enum Source {
    /// The On-Line Encyclopedia of Integer Sequences, for identify_sequence
    Oeis {
        #[arg(help = "The terms, from https://oeis.org/stripped.gz")]
        stripped: PathBuf,
        #[arg(help = "The names, from https://oeis.org/names.gz")]
        names: Option<PathBuf>,
    },
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum Kind {
    Oeis,
}

pub(super) fn run(command: Command) -> Outcome {
    let oeis = Oeis::of_user()?;
    match command {
        Command::Add(Source::Oeis { stripped, names }) => {
            oeis.add(&stripped, names.as_deref())?;
            print_json(&oeis.summary()?)?;
        }
        Command::List => print_json(&json!({"data": Vec::from_iter(oeis.summary()?)}))?,
        Command::Remove { kind: Kind::Oeis } => {
            print_json(&json!({"kind": "oeis", "removed": oeis.remove()?}))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
