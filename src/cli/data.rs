//! `rei-checker data`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use serde_json::{Value, json};

use super::output::{Failure, Outcome, print_json};
use crate::toolsets::data::IfTaken;
#[cfg(feature = "numeric")]
use crate::toolsets::numeric::sequences::Store as Oeis;
#[cfg(feature = "search")]
use crate::toolsets::search::{
    corpus::{Corpus, Reading},
    findings::Findings,
    upkeep,
};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Index a data set in the per-user folder
    Add {
        #[command(subcommand)]
        source: Source,
        /// Delete other data that is stored in its place
        #[arg(long, global = true)]
        replace: bool,
    },
    /// Check and describe the data sets that have been added
    List,
    /// Delete a data set and its index
    #[command(subcommand)]
    Remove(Kind),
    /// Make the indexes and vectors that corpora and findings lack, as after an upgrade
    #[cfg(feature = "search")]
    Reindex,
}

#[derive(Debug, Subcommand)]
pub(super) enum Source {
    /// The On-Line Encyclopedia of Integer Sequences, for identify_sequence
    #[cfg(feature = "numeric")]
    Oeis {
        #[arg(help = "The terms, from https://oeis.org/stripped.gz")]
        stripped: PathBuf,
        #[arg(help = "The names, from https://oeis.org/names.gz")]
        names: Option<PathBuf>,
    },
    /// Statements for search_existing_math
    #[cfg(feature = "search")]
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
    #[cfg(feature = "search")]
    Encoder {
        /// A folder, or a name on the Hugging Face hub such as sentence-transformers/all-MiniLM-L6-v2
        model: String,
    },
}

#[derive(Debug, Subcommand)]
pub(super) enum Kind {
    /// The OEIS
    #[cfg(feature = "numeric")]
    Oeis,
    /// One corpus
    #[cfg(feature = "search")]
    Corpus {
        /// As `data list` shows it
        name: String,
    },
    /// One finding
    #[cfg(feature = "search")]
    Finding {
        /// As a search shows it
        id: String,
    },
    /// The encoder, and the vectors that it made
    #[cfg(feature = "search")]
    Encoder,
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Add { source, replace } => match replace {
            true => add(source, IfTaken::Replace)?,
            false => add(source, IfTaken::Refuse)?,
        },
        Command::List => list()?,
        Command::Remove(kind) => print_json(&remove(kind)?)?,
        #[cfg(feature = "search")]
        Command::Reindex => {
            upkeep::reindex()?;
            print_json(&json!({"data": upkeep::list()?}))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn add(source: Source, if_taken: IfTaken) -> Result<(), Failure> {
    Ok(match source {
        #[cfg(feature = "numeric")]
        Source::Oeis { stripped, names } => {
            let oeis = Oeis::of_user()?;
            oeis.add(&stripped, names.as_deref(), if_taken)?;
            print_json(&oeis.summary()?)
        }
        #[cfg(feature = "search")]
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
            if_taken,
        )?),
        #[cfg(feature = "search")]
        Source::Encoder { model } => print_json(&upkeep::add_encoder(&model, if_taken)?),
    }?)
}

fn list() -> Result<(), Failure> {
    let mut all: Vec<Value> = Vec::new();
    #[cfg(feature = "numeric")]
    all.extend(Oeis::of_user()?.summary()?.map(|summary| json!(summary)));
    #[cfg(feature = "search")]
    all.extend(upkeep::list()?.iter().map(|summary| json!(summary)));
    Ok(print_json(&json!({"data": all}))?)
}

fn remove(kind: Kind) -> Result<Value, Failure> {
    let (kind, removed) = match kind {
        #[cfg(feature = "numeric")]
        Kind::Oeis => ("oeis", Oeis::of_user()?.remove()?),
        #[cfg(feature = "search")]
        Kind::Corpus { name } => ("corpus", Corpus::remove(&name)?),
        #[cfg(feature = "search")]
        Kind::Finding { id } => ("finding", Findings::of_user()?.remove(&id)?),
        #[cfg(feature = "search")]
        Kind::Encoder => ("encoder", upkeep::remove_encoder()?),
    };
    Ok(json!({"kind": kind, "removed": removed}))
}
