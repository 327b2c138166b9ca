//! Writing a run's folder so that a kill at any moment loses only work.
//!
//! The manifest comes first and marks the folder as ours. Rows are then appended in order, so that
//! those on disk are always the start of the run, and the finished manifest comes last. A finished run
//! is revised in a draft, which then takes the place of its rows.

use std::fs::{self, File, TryLockError};
use std::io::{BufReader, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rei_checker_support::atomic;
use rei_checker_support::lines::{End, LineReader};
use rei_checker_support::lock::same_file;

use super::manifest::{self, Plan};
use super::results::{self, MAX_ROW_BYTES};
use super::summary::Tally;
use super::{FinishedRun, Manifest, Row, RunError};

/// A process that was just killed, or a worker that it was starting, holds the lock a moment more.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const DRAFT: &str = ".results.jsonl.draft";

pub(super) enum Destination {
    /// The same run is already there, with all its rows.
    Finished(FinishedRun),
    Open(Writer),
}

pub(super) struct Writer {
    folder: PathBuf,
    plan: Plan,
    path: PathBuf,
    /// Its lock is the folder's.
    results: File,
    tally: Tally,
    /// The rows that a draft will replace, held for their lock.
    replaced: Option<File>,
}

impl Destination {
    /// Takes a folder that holds no run, or this very one.
    pub(super) fn claim(folder: &Path, plan: Plan) -> Result<Self, RunError> {
        let finished = || FinishedRun::open(folder).map(Self::Finished);
        let is_finished = |found: &Manifest| found.summary().is_some();
        // Before anything is created, so that a refusal leaves no trace.
        if manifest_for(folder, &plan)?.is_some_and(|found| is_finished(&found)) {
            return finished();
        }
        fs::create_dir_all(folder).map_err(RunError::writing(folder))?;
        let path = folder.join(results::FILE);
        let results = open_locked(&path, folder)?;
        match manifest_for(folder, &plan)? {
            Some(found) if is_finished(&found) => return finished(),
            Some(_) => {}
            None if results.metadata().map_err(RunError::reading(&path))?.len() > 0 => {
                return Err(RunError::Occupied(path));
            }
            None => Manifest::new(plan.clone(), None).write(folder)?,
        }
        Ok(Self::Open(Writer {
            folder: folder.to_owned(),
            plan,
            path,
            results,
            tally: Tally::default(),
            replaced: None,
        }))
    }
}

impl Writer {
    /// The finished run in `folder`, and a writer of all its rows anew. The run stays as it is
    /// until [`Self::finish`].
    pub(super) fn revise(folder: &Path) -> Result<(FinishedRun, Self), RunError> {
        let replaced = Some(open_locked(&folder.join(results::FILE), folder)?);
        let run = FinishedRun::open(folder)?;
        let path = folder.join(DRAFT);
        let results = open_locked(&path, folder)?;
        results.set_len(0).map_err(RunError::writing(&path))?;
        let writer = Self {
            folder: folder.to_owned(),
            plan: run.plan.clone(),
            path,
            results,
            tally: Tally::default(),
            replaced,
        };
        Ok((run, writer))
    }

    /// Keeps the rows on disk as far as they are whole and answer `wanted`, which it advances past
    /// them. Gives their tally.
    pub(super) fn resume<T>(
        &mut self,
        wanted: &mut Peekable<impl Iterator<Item = Result<T, RunError>>>,
        answers: impl Fn(&Row, &T) -> bool,
    ) -> Result<&Tally, RunError> {
        let mut reader = LineReader::new(BufReader::new(&self.results), MAX_ROW_BYTES);
        let (mut line, mut kept_bytes) = (Vec::new(), 0);
        loop {
            line.clear();
            let end = reader.read(&mut line);
            if end.map_err(RunError::reading(&self.path))? == End::Break
                && let Ok(row) = serde_json::from_slice(&line)
                && let Some(_) = wanted.next_if(|next| matches!(next, Ok(it) if answers(&row, it)))
            {
                self.tally.add(&row);
                kept_bytes += line.len() as u64 + 1;
            } else {
                let cut = self.results.set_len(kept_bytes);
                cut.map_err(RunError::writing(&self.path))?;
                return Ok(&self.tally);
            }
        }
    }

    pub(super) fn append(&mut self, row: &Row) -> Result<(), RunError> {
        let mut write = || {
            let mut line = serde_json::to_vec(row)?;
            line.push(b'\n');
            self.results.write_all(&line)
        };
        write().map_err(RunError::writing(&self.path))?;
        self.tally.add(row);
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Manifest, RunError> {
        let synced = self.results.sync_all();
        synced.map_err(RunError::writing(&self.path))?;
        if self.replaced.is_some() {
            // Either set of rows can be resumed, but only one fits a finished manifest.
            Manifest::new(self.plan.clone(), None).write(&self.folder)?;
            let path = self.folder.join(results::FILE);
            atomic::replace(&self.path, &path).map_err(RunError::writing(&path))?;
        }
        let manifest = Manifest::new(self.plan, Some(self.tally.finish()));
        manifest.write(&self.folder)?;
        Ok(manifest)
    }
}

/// The folder's manifest, which must be of the run that `plan` describes.
fn manifest_for(folder: &Path, plan: &Plan) -> Result<Option<Manifest>, RunError> {
    if folder.is_file() {
        return Err(RunError::Occupied(folder.to_owned()));
    }
    let found = Manifest::read(folder).map_err(|error| match error {
        RunError::NotManifest { .. } => RunError::Occupied(folder.join(manifest::FILE)),
        other => other,
    })?;
    if (found.as_ref()).is_some_and(|found| found.plan.input.sha256 != plan.input.sha256) {
        return Err(RunError::OtherInput(folder.to_owned()));
    }
    match (found.as_ref()).and_then(|found| found.plan.difference_from(plan)) {
        None => Ok(found),
        Some(difference) => Err(RunError::OtherRun {
            folder: folder.to_owned(),
            difference,
        }),
    }
}

fn open_locked(path: &Path, folder: &Path) -> Result<File, RunError> {
    let mut options = File::options();
    let file = options.read(true).append(true).create(true).open(path);
    let file = file.map_err(RunError::writing(path))?;
    lock(&file, folder)?;
    // Whoever held the lock may have put a revision in this file's place.
    match (file.metadata(), fs::metadata(path)) {
        (Ok(held), Ok(named)) if same_file(&held, &named) => Ok(file),
        _ => Err(RunError::Busy(folder.to_owned())),
    }
}

fn lock(file: &File, folder: &Path) -> Result<(), RunError> {
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::Error(source)) => {
                let folder = folder.to_owned();
                return Err(RunError::Lock { folder, source });
            }
            Err(TryLockError::WouldBlock) if started.elapsed() > LOCK_PATIENCE => {
                return Err(RunError::Busy(folder.to_owned()));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
        }
    }
}
