//! Syncs rows to disk in groups, on a thread of its own, so that no call waits for the disk.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Once};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rei_checker_support::terminal::log;

/// How long a row waits for others to share its sync.
const GROUP_WINDOW: Duration = Duration::from_secs(1);

/// A ledger file that is open for appending.
#[derive(Debug)]
pub(super) struct OpenLedger {
    pub(super) file: File,
    path: PathBuf,
    folder_synced: Once,
}

impl OpenLedger {
    pub(super) fn new(file: File, path: &Path) -> Self {
        Self {
            file,
            path: path.to_owned(),
            folder_synced: Once::new(),
        }
    }

    fn sync(&self) {
        // The calls have had their replies, so the log is the only place left to say it.
        if let Err(error) = self.file.sync_data() {
            log(format_args!(
                "cannot sync the ledger {}, so its latest rows may be lost: {error}",
                self.path.display()
            ));
        }
        // A new file's name is stored in its folder. Not every file system can sync one.
        self.folder_synced.call_once(|| {
            if let Some(Ok(folder)) = self.path.parent().map(File::open) {
                let _ = folder.sync_all();
            }
        });
    }
}

#[derive(Debug, Default)]
pub(super) struct Syncer {
    running: Option<(Sender<Arc<OpenLedger>>, JoinHandle<()>)>,
}

impl Syncer {
    /// Has `written` synced with the current group.
    pub(super) fn schedule(&mut self, written: Arc<OpenLedger>) {
        if self.running.is_none() {
            let (sender, receiver) = mpsc::channel();
            let thread = thread::Builder::new().spawn(move || sync_in_groups(&receiver));
            self.running = thread.ok().map(|thread| (sender, thread));
        }
        match &self.running {
            Some((sender, _)) => sender.send(written).unwrap_or_else(|lost| lost.0.sync()),
            None => written.sync(),
        }
    }

    /// Syncs the current group now and waits for it.
    pub(super) fn finish(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl Drop for Syncer {
    fn drop(&mut self) {
        self.finish();
    }
}

fn sync_in_groups(written: &Receiver<Arc<OpenLedger>>) {
    while let Ok(first) = written.recv() {
        let deadline = Instant::now() + GROUP_WINDOW;
        // More than one file only across a rotation.
        let mut group = vec![first];
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(next) = written.recv_timeout(left)
        {
            group.push(next);
            group.dedup_by(|a, b| Arc::ptr_eq(a, b));
        }
        group.iter().for_each(|file| file.sync());
    }
}
