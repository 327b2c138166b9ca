//! Appends lines to whichever file the ledger's path names now.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rei_checker_support::lock::{Lock, same_file};

use super::ownership;
use super::syncer::{OpenLedger, Syncer};

/// More than one reopening in a row takes a rotation within microseconds of the last.
const MAX_REOPENINGS: usize = 16;

/// Rows hold the user's texts as they were given.
const PRIVATE: u32 = 0o600;

#[derive(Debug)]
pub(super) struct Writer {
    /// The user chose the file, and so vouches for it.
    is_named: bool,
    open: Option<Arc<OpenLedger>>,
    syncer: Syncer,
}

impl Writer {
    pub(super) fn new(is_named: bool) -> Self {
        Self {
            is_named,
            open: None,
            syncer: Syncer::default(),
        }
    }

    /// Writes `line`, which ends in a newline, with a single call under the file's lock.
    pub(super) fn append(
        &mut self,
        path: &Path,
        mut line: Vec<u8>,
        started: Instant,
    ) -> io::Result<()> {
        for _ in 0..MAX_REOPENINGS {
            let open = match self.open.take() {
                Some(open) => open,
                None => Arc::new(OpenLedger::new(self.open_file(path)?, path)),
            };
            let mut file = &open.file;
            let lock = Lock::exclusive(file, started)?;
            let metadata = file.metadata()?;
            // Checked under the lock, so a rotation that takes the lock never misses a row.
            if !fs::metadata(path).is_ok_and(|named| same_file(&named, &metadata)) {
                continue;
            }
            if metadata.is_file() && ends_mid_line(file, metadata.len())? {
                line.insert(0, b'\n');
            }
            file.write_all(&line)?;
            drop(lock);
            if metadata.is_file() {
                self.syncer.schedule(Arc::clone(&open));
            }
            self.open = Some(open);
            return Ok(());
        }
        Err(io::Error::other("the file keeps being replaced"))
    }

    fn open_file(&self, path: &Path) -> io::Result<File> {
        if self.is_named {
            return create(path);
        }
        ownership::check_link(path)?;
        let file = create(path)?;
        ownership::check_file(&file, path)?;
        Ok(file)
    }

    pub(super) fn sync(&mut self) {
        self.syncer.finish();
    }
}

fn create(path: &Path) -> io::Result<File> {
    let open = || {
        File::options()
            .read(true)
            .append(true)
            .create(true)
            .mode(PRIVATE)
            .open(path)
    };
    match (open(), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            open()
        }
        (result, _) => result,
    }
}

/// True after a torn write, or an editor that drops the last newline.
fn ends_mid_line(file: &File, length: u64) -> io::Result<bool> {
    // Reading nothing, from a file that is empty or was just truncated, leaves this as it is.
    let mut last = [b'\n'];
    file.read_at(&mut last, length.saturating_sub(1))?;
    Ok(last != [b'\n'])
}
