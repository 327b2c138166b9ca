//! The findings in the per-user folder: a file for each, named after its statement.

use std::fs::{self, DirEntry, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{DirEntryExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rei_checker_support::atomic;
use rei_checker_support::files::{At, if_found};
use rei_checker_support::hash::hash_bytes;
use rei_checker_toolset::data::{self, lock_file};
use unicode_normalization::UnicodeNormalization;

use crate::cache::Cache;
use crate::dense::Encoder;
use crate::document::Document;
use crate::lexical::Index;
use crate::{SearchError, stored};

const ID_PREFIX: &str = "finding-";

static OPENED: Cache<Searched> = Cache::new();

/// Statements that differ only in spacing, normal form or a final full stop are the same. Case
/// counts, as it does in formulas. Stored findings depend on this rule.
pub(super) fn id_of(statement: &str) -> String {
    let visible = statement
        .nfc()
        .filter(|c| !matches!(c, '\u{200b}' | '\u{feff}'));
    let spaced = visible
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let plain = spaced.strip_suffix('.').unwrap_or(&spaced).trim_end();
    format!("{ID_PREFIX}{:.16}", hash_bytes(plain))
}

/// What storing a finding did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Added,
    Upgraded,
    Nothing,
}

/// The findings as a search needs them.
pub(crate) struct Searched {
    pub(crate) index: Index<Document>,
    pub(crate) rows: Vec<u8>,
    /// Why each of the others was left out.
    pub(crate) faults: Vec<Arc<SearchError>>,
}

pub(crate) struct Findings {
    pub(crate) folder: PathBuf,
}

impl Findings {
    pub(crate) fn of_user() -> Result<Self, SearchError> {
        let folder = data::folder()?.join("findings");
        Ok(Self { folder })
    }

    /// Keeps the earlier finding with its statement, unless this one adds a proof. Returns the one
    /// that is kept. A damaged one is the only copy of its proof, and is left for the user to repair.
    pub(super) fn put(&self, finding: Document) -> Result<(Document, Change), SearchError> {
        let _lock = self.lock()?;
        let path = self.path(&finding.id);
        let (finding, change) = match stored::read::<Document>(&path)? {
            None => (finding, Change::Added),
            Some(earlier) if earlier.proved.is_some() || finding.proved.is_none() => {
                return Ok((earlier, Change::Nothing));
            }
            Some(earlier) => {
                let (proved, unproved_lean_statement) = (finding.proved, None);
                (
                    Document {
                        proved,
                        unproved_lean_statement,
                        ..earlier
                    },
                    Change::Upgraded,
                )
            }
        };
        stored::write(&path, &finding)?;
        Ok((finding, change))
    }

    /// Says whether there was one.
    pub(crate) fn remove(&self, id: &str) -> Result<bool, SearchError> {
        let id = id.trim();
        if !self
            .files()?
            .iter()
            .any(|file| file.file_name() == *format!("{id}.json"))
        {
            return Ok(false);
        }
        let _lock = self.lock()?;
        stored::read_unless_damaged::<Document>(&self.path(id))?;
        stored::sweep(&self.folder, |name| !name.starts_with(&format!("{id}.")))?;
        Ok(true)
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.path(id).exists()
    }

    pub(super) fn count(&self) -> Result<usize, SearchError> {
        Ok(self.files()?.len())
    }

    /// Each finding, or why its file cannot be read.
    fn each(&self) -> Result<impl Iterator<Item = Result<Document, SearchError>>, SearchError> {
        let files = self.files()?.into_iter();
        Ok(files.filter_map(|file| stored::read(&file.path()).transpose()))
    }

    pub(crate) fn all(&self) -> Result<Vec<Document>, SearchError> {
        self.each()?.collect()
    }

    /// Gives the finding a vector, unless it has one.
    pub(crate) fn embed(&self, finding: &Document, encoder: &Encoder) -> Result<(), SearchError> {
        if self.row(finding, encoder)?.is_some() {
            return Ok(());
        }
        let row = encoder.rows(std::slice::from_ref(finding))?;
        let _lock = self.lock()?;
        let path = self.vector_path(finding, encoder);
        Ok(atomic::write(&path, row).at(&path)?)
    }

    /// `None` if none was ever stored. They are indexed again only when a file has come, gone or changed.
    pub(crate) fn open(
        &self,
        encoder: Option<&Encoder>,
    ) -> Result<Option<Arc<Searched>>, SearchError> {
        let Some(folder) = if_found(fs::metadata(&self.folder)).at(&self.folder)? else {
            return Ok(None);
        };
        // Two changes may fall within one tick of the clock, and an inode may be used again.
        let mut stamp = DefaultHasher::new();
        (folder.modified().ok(), encoder.map(Encoder::file_name)).hash(&mut stamp);
        for entry in stored::entries(&self.folder)? {
            // An editor may change a file in place.
            let change = (entry.metadata().ok()).map(|it| (it.len(), it.ctime(), it.ctime_nsec()));
            (entry.file_name(), entry.ino(), change).hash(&mut stamp);
        }
        let opened = OPENED.get(&self.folder, stamp.finish(), || {
            let (mut all, mut rows, mut faults) = (Vec::new(), Vec::new(), Vec::new());
            for finding in self.each()? {
                match finding {
                    Ok(finding) => all.push(finding),
                    Err(fault) => faults.push(Arc::new(fault)),
                }
            }
            if let Some(encoder) = encoder {
                for finding in &all {
                    let row = self.row(finding, encoder)?;
                    rows.extend(row.unwrap_or_else(|| vec![0; encoder.row_bytes()]));
                }
            }
            Ok(Searched {
                index: Index::in_memory(&all)?,
                rows,
                faults,
            })
        })?;
        Ok(Some(opened))
    }

    fn row(&self, finding: &Document, encoder: &Encoder) -> Result<Option<Vec<u8>>, SearchError> {
        let path = self.vector_path(finding, encoder);
        let row = if_found(fs::read(&path)).at(&path)?;
        Ok(row.filter(|row| row.len() == encoder.row_bytes()))
    }

    fn files(&self) -> Result<Vec<DirEntry>, SearchError> {
        let mut entries = stored::entries(&self.folder)?;
        entries.retain(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            name.starts_with(ID_PREFIX) && Path::new(&name).extension() == Some("json".as_ref())
        });
        Ok(entries)
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn vector_path(&self, finding: &Document, encoder: &Encoder) -> PathBuf {
        self.folder
            .join(format!("{}.{}", finding.id, encoder.file_name()))
    }

    fn lock(&self) -> Result<File, SearchError> {
        let path = self.folder.join(".lock");
        let lock = lock_file(&path).at(&path)?;
        lock.lock().at(&path)?;
        Ok(lock)
    }
}
