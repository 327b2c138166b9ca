//! Corpora, findings and the encoder under `rei-checker data`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::cli::output::{Failure, Outcome, print_json};
use rei_checker_toolset::data::{DataSets, IfTaken, print_removal};
use serde_json::{Value, json};

use crate::corpus::{Corpus, Reading};
use crate::findings::Findings;
use crate::upkeep;

#[derive(Debug, Subcommand)]
enum Source {
    /// Statements for search_existing_math
    Corpus {
        /// JSON Lines, plain or gzipped, with id and statement, and optionally name, slogan and source
        file: PathBuf,
        /// The corpus's name [default: the file's, without its ending]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        reading: Reading,
        /// Leave its vectors to a later `data reindex`, even if an encoder is installed
        #[arg(long)]
        no_vectors: bool,
    },
    /// A sentence encoder, with which corpora are also searched by meaning
    Encoder {
        /// A folder, or a name on the Hugging Face hub such as sentence-transformers/all-MiniLM-L6-v2
        model: String,
    },
}

#[derive(Debug, Subcommand)]
enum Kind {
    /// One corpus
    Corpus {
        /// As `data list` shows it
        name: String,
    },
    /// One finding
    Finding {
        /// As a search shows it
        id: String,
    },
    /// The encoder, and the vectors that it made
    Encoder,
}

#[derive(Debug, Subcommand)]
enum Upkeep {
    /// Make the indexes and vectors that corpora and findings lack, as after an upgrade
    Reindex,
}

pub(crate) fn sets() -> DataSets {
    DataSets {
        add: Commands::new(add),
        remove: Commands::new(remove),
        upkeep: Commands::new(reindex),
        list,
    }
}

fn add(source: Source, if_taken: &IfTaken) -> Outcome {
    match source {
        Source::Corpus {
            file,
            name,
            reading,
            no_vectors,
        } => print_json(&upkeep::add_corpus(
            &file,
            name.as_deref(),
            &reading,
            !no_vectors,
            *if_taken,
        )?),
        Source::Encoder { model } => print_json(&upkeep::add_encoder(&model, *if_taken)?),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn remove(kind: Kind, _: &()) -> Outcome {
    match kind {
        Kind::Corpus { name } => print_removal("corpus", Corpus::remove(&name)?),
        Kind::Finding { id } => print_removal("finding", Findings::of_user()?.remove(&id)?),
        Kind::Encoder => print_removal("encoder", upkeep::remove_encoder()?),
    }
}

fn reindex(Upkeep::Reindex: Upkeep, _: &()) -> Outcome {
    upkeep::reindex()?;
    print_json(&json!({"data": upkeep::list()?}))?;
    Ok(ExitCode::SUCCESS)
}

fn list() -> Result<Vec<Value>, Failure> {
    Ok(upkeep::list()?
        .iter()
        .map(|summary| json!(summary))
        .collect())
}
