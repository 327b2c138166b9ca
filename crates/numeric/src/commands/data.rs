//! The OEIS under `rei-checker data`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::cli::output::{Failure, Outcome, print_json};
use rei_checker_toolset::data::{DataSets, IfTaken, print_removal};
use serde_json::{Value, json};

use crate::sequences::Store;

#[derive(Debug, Subcommand)]
enum Source {
    /// The On-Line Encyclopedia of Integer Sequences, for identify_sequence
    Oeis {
        #[arg(help = "The terms, from https://oeis.org/stripped.gz")]
        stripped: PathBuf,
        #[arg(help = "The names, from https://oeis.org/names.gz")]
        names: Option<PathBuf>,
    },
}

#[derive(Debug, Subcommand)]
enum Kind {
    /// The OEIS
    Oeis,
}

pub(crate) fn sets() -> DataSets {
    DataSets {
        add: Commands::new(add),
        remove: Commands::new(remove),
        upkeep: Commands::default(),
        list,
    }
}

fn add(Source::Oeis { stripped, names }: Source, if_taken: &IfTaken) -> Outcome {
    let oeis = Store::of_user()?;
    oeis.add(&stripped, names.as_deref(), *if_taken)?;
    print_json(&oeis.summary()?)?;
    Ok(ExitCode::SUCCESS)
}

fn remove(Kind::Oeis: Kind, _: &()) -> Outcome {
    print_removal("oeis", Store::of_user()?.remove()?)
}

fn list() -> Result<Vec<Value>, Failure> {
    let summary = Store::of_user()?.summary()?;
    Ok(summary.iter().map(|summary| json!(summary)).collect())
}
