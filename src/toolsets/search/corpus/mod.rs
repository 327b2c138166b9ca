//! The corpora in the per-user folder.
//!
//! Only a corpus's record and its `documents.jsonl` last. Its index and its vectors are derived
//! from them, and are named after the way in which they were made.

mod index;
mod input;
pub(super) mod name;

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::SearchError;
use super::document::Document;
use super::stored::{self, Place, Record};
use crate::lean::files::{At, hash_file};
use crate::runs::parallel::progress_bar;
use crate::toolsets::data;
pub(crate) use input::Reading;

const DOCUMENTS: &str = "documents.jsonl";

#[derive(Debug, Serialize, Deserialize)]
struct Facts {
    documents: u64,
}

pub(crate) struct Corpus {
    pub(super) name: String,
    place: Place,
    record: Record<Facts>,
}

/// What `data add` says besides the corpus's summary.
#[derive(Debug, Serialize)]
pub(crate) struct Added {
    replaced: bool,
    skipped_rows: u64,
}

fn place(name: &str) -> Result<Place, SearchError> {
    Ok(Place(data::folder()?.join("corpora").join(name)))
}

impl Corpus {
    /// In the order of their names. One that was never finished has no record.
    pub(super) fn all() -> Result<Vec<Self>, SearchError> {
        let Ok(Place(folder)) = place("") else {
            return Ok(Vec::new());
        };
        let mut all = Vec::new();
        for entry in stored::entries(&folder)? {
            let place = Place(entry.path());
            if place.0.is_dir()
                && let Some(record) = place.record()?
            {
                let name = entry.file_name().to_string_lossy().into_owned();
                all.push(Self {
                    name,
                    place,
                    record,
                });
            }
        }
        Ok(all)
    }

    /// Takes the place of any corpus of that name in one step, once the whole file is indexed.
    pub(super) fn add(
        file: &Path,
        name: Option<&str>,
        reading: &Reading,
    ) -> Result<(Self, Added), SearchError> {
        let name = name::checked(name.unwrap_or(&name::of_file(file)))?;
        let place = place(&name)?;
        let mut skipped_rows = 0;
        let (record, replaced) = place.replace(|folder| {
            let path = folder.join(DOCUMENTS);
            let mut copy = BufWriter::new(File::create(&path).at(&path)?);
            let mut builder = index::builder(folder)?;
            let progress = progress_bar(None);
            skipped_rows = reading.read(file, &name, |document| {
                let written = serde_json::to_writer(&mut copy, document).map_err(Into::into);
                written.and_then(|()| writeln!(copy)).at(&path)?;
                progress.inc(1);
                Ok(builder.add(document)?)
            })?;
            copy.flush().at(&path)?;
            let documents = builder.finish()?.count();
            Ok(Record {
                digest: hash_file(&path)?,
                facts: Facts { documents },
            })
        })?;
        Ok((
            Self {
                name,
                place,
                record,
            },
            Added {
                replaced,
                skipped_rows,
            },
        ))
    }

    /// Says whether there was one.
    pub(crate) fn remove(name: &str) -> Result<bool, SearchError> {
        place(&name::checked(name)?)?.remove()
    }

    pub(super) fn count(&self) -> u64 {
        self.record.facts.documents
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.place.content(&self.record)
    }

    /// Fails unless the stored documents are as they were written.
    pub(super) fn check(&self) -> Result<(), SearchError> {
        let path = self.folder().join(DOCUMENTS);
        match path.exists() && hash_file(&path)? == self.record.digest {
            true => Ok(()),
            false => Err(SearchError::Damaged(path)),
        }
    }

    /// The stored documents, in the order of their positions.
    pub(super) fn documents(
        &self,
    ) -> Result<impl Iterator<Item = Result<Document, SearchError>>, SearchError> {
        self.check()?;
        let path = self.folder().join(DOCUMENTS);
        let lines = BufReader::new(File::open(&path).at(&path)?).lines();
        Ok(lines.map(move |line| {
            serde_json::from_str(&line.at(&path)?).map_err(|_| SearchError::Damaged(path.clone()))
        }))
    }
}
