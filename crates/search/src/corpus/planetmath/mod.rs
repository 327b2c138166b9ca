//! PlanetMath's theorems, from the repositories in which its encyclopedia is published.

mod archive;
mod entry;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rei_checker_support::files::At;
use rei_checker_support::packed::unpacked;
use rei_checker_support::rows::{Lines, ReadError};

use super::{Origin, Take};
use crate::SearchError;
use crate::download::{DownloadError, download};

pub(crate) const NAME: &str = "planetmath";

const PINS: &str = include_str!("pins.txt");
const CREDIT: &str = "Excerpts from PlanetMath (https://planetmath.org), by the authors that each \
    source names, under CC BY-SA 3.0 (https://creativecommons.org/licenses/by-sa/3.0/). Proofs and \
    links are left out.";

#[derive(Debug, clap::Args)]
pub(crate) struct PlanetMath {
    /// A mirror that has REPOSITORY/archive/COMMIT.tar.gz
    #[arg(
        long,
        value_name = "URL",
        default_value = "https://github.com/planetmath"
    )]
    from: String,
    /// Other commits than the built-in ones: lines of REPOSITORY COMMIT DIGEST
    #[arg(long, value_name = "FILE")]
    pins: Option<PathBuf>,
}

struct Pin {
    url: String,
    digest: String,
}

impl PlanetMath {
    fn pins(&self) -> Result<Vec<Pin>, SearchError> {
        let path = self.pins.as_deref().unwrap_or(Path::new(NAME));
        let text = match &self.pins {
            Some(path) => unpacked(path).map_err(ReadError::of(path))?,
            None => Box::new(PINS.as_bytes()),
        };
        let mut pins = Vec::new();
        for line in Lines::new(text, path)? {
            let line = line?;
            let text = (line.text).map_err(|it| SearchError::Row(path.into(), line.number, it))?;
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                [first, ..] if first.starts_with('#') => {}
                [repository, commit, digest] => pins.push(Pin {
                    url: format!(
                        "{}/{repository}/archive/{commit}.tar.gz",
                        self.from.trim_end_matches('/')
                    ),
                    digest: digest.to_ascii_lowercase(),
                }),
                _ => return Err(SearchError::Pin(path.into(), line.number)),
            }
        }
        match pins.is_empty() {
            true => Err(SearchError::Pin(path.into(), 1)),
            false => Ok(pins),
        }
    }
}

impl Origin for PlanetMath {
    fn credit(&self) -> Option<&'static str> {
        Some(CREDIT)
    }

    fn read(&self, _: &str, scratch: &Path, take: Take) -> Result<u64, SearchError> {
        let copy = scratch.join("download");
        let mut ids = HashSet::new();
        for Pin { url, digest } in self.pins()? {
            let failed = |cause| DownloadError(url.clone(), cause);
            if !download(&url, &copy, false)? {
                return Err(failed("the server has no such file".into()).into());
            }
            let entries = archive::entries(&copy, &digest).map_err(|it| failed(it.to_string()))?;
            fs::remove_file(&copy).at(&copy)?;
            for document in entries.iter().filter_map(|tex| entry::theorem(tex)) {
                // A few are filed under two subjects.
                if ids.insert(document.id.clone()) {
                    take(&document)?;
                }
            }
        }
        match ids.is_empty() {
            true => Err(SearchError::NoDocuments(self.from.clone().into())),
            false => Ok(0),
        }
    }
}
