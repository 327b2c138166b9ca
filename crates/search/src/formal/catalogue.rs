//! An environment's names, by the constants and the words that go with each.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::listing::{Entry, Listing};
use crate::lexical::{Builder, Index, IndexError, Searchable};

const NAMES: &str = "names.json";
const WORDS: &str = "words";

/// What is left of the score of a deprecated name, or of one that serves a tactic.
const OBSCURE_WEIGHT: f32 = 0.7;

pub(super) struct Catalogue {
    names: Names,
    words: Index<Described>,
}

#[derive(Serialize, Deserialize)]
struct Names {
    /// In the order in which hits are given.
    all: Vec<String>,
    /// For each constant, the ascending positions in `all` of those whose types mention it.
    mentioning: HashMap<String, Vec<usize>>,
}

#[derive(Serialize, Deserialize)]
struct Described {
    name: String,
    obscure: bool,
    about: String,
}

impl Searchable for Described {
    fn texts(&self) -> Vec<&str> {
        vec![&self.name, &self.name, &self.about]
    }
}

impl Described {
    fn of(entry: &Entry<usize>, constants: &[String]) -> Self {
        let mentions = entry.mentions.iter().map(|&at| last_part(&constants[at]));
        // Every numeral mentions this one, whatever its type.
        let mentions = mentions.filter(|&part| part != "ofNat");
        let texts: Vec<&str> = mentions.chain(entry.doc.as_deref()).collect();
        Self {
            name: entry.name.clone(),
            obscure: entry.is_obscure(),
            about: texts.join(". "),
        }
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Catalogue {
    pub(super) fn in_memory(listing: &Listing) -> Result<Self, IndexError> {
        Self::build(listing, Builder::in_memory()?)
    }

    /// Writes what [`Self::open`] reads, into a folder that does not exist yet.
    pub(super) fn write(listing: &Listing, folder: &Path) -> io::Result<()> {
        let words = folder.join(WORDS);
        fs::create_dir_all(&words)?;
        let built = Builder::in_folder(&words).and_then(|words| Self::build(listing, words));
        let names = serde_json::to_vec(&built.map_err(io::Error::other)?.names)?;
        let mut file = File::create(folder.join(NAMES))?;
        file.write_all(&names)?;
        file.sync_all()
    }

    pub(super) fn open(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            names: serde_json::from_slice(&fs::read(folder.join(NAMES))?)?,
            words: Index::open(&folder.join(WORDS)).map_err(io::Error::other)?,
        })
    }

    fn build(listing: &Listing, mut words: Builder<Described>) -> Result<Self, IndexError> {
        let Listing { entries, constants } = listing;
        let mut mentioning = vec![Vec::new(); constants.len()];
        for (position, entry) in entries.iter().enumerate() {
            words.add(&Described::of(entry, constants))?;
            for &constant in &entry.mentions {
                mentioning[constant].push(position);
            }
        }
        let names = Names {
            all: entries.iter().map(|entry| entry.name.clone()).collect(),
            mentioning: constants.iter().cloned().zip(mentioning).collect(),
        };
        let words = words.finish()?;
        Ok(Self { names, words })
    }

    pub(super) fn len(&self) -> usize {
        self.names.all.len()
    }

    /// The names whose types mention each constant, and that hold each fragment in either case.
    /// Those that end in a fragment come first, and among them those where it is a whole part.
    pub(super) fn names_with(&self, constants: &[String], fragments: &[String]) -> Vec<&str> {
        let Names { all, mentioning } = &self.names;
        let lists = constants.iter().map(|constant| mentioning.get(constant));
        let Some(mut lists) = lists.collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        lists.sort_by_key(|list| list.len());
        let mut names: Vec<&str> = match lists.split_first() {
            None => all.iter().map(String::as_str).collect(),
            Some((shortest, rest)) => (shortest.iter())
                .filter(|at| rest.iter().all(|list| list.binary_search(at).is_ok()))
                .filter_map(|&at| Some(all.get(at)?.as_str()))
                .collect(),
        };
        for fragment in fragments.iter().map(|text| text.to_ascii_lowercase()) {
            names.retain(|name| name.to_ascii_lowercase().contains(&fragment));
            names.sort_by_cached_key(|name| {
                let name = name.to_ascii_lowercase();
                let start = name.strip_suffix(&fragment);
                let is_whole = start.is_some_and(|start| start.is_empty() || start.ends_with('.'));
                (!is_whole, start.is_none())
            });
        }
        names
    }

    /// The best `k` names for some words, with their scores.
    pub(super) fn names_about(
        &self,
        text: &str,
        k: usize,
    ) -> Result<Vec<(String, f32)>, IndexError> {
        let found = self.words.search(text, k)?.into_iter();
        let weighed = found.map(|(Described { name, obscure, .. }, score)| {
            (name, score * if obscure { OBSCURE_WEIGHT } else { 1.0 })
        });
        let mut weighed: Vec<_> = weighed.collect();
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(weighed)
    }
}
