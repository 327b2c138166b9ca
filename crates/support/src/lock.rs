//! The file lock that keeps rows whole between processes.

use std::fs::{File, Metadata, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::thread;
use std::time::{Duration, Instant};

/// Writers hold the lock for microseconds. A stopped one must not hang every other for good.
const PATIENCE: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

/// Holds a file's lock until dropped.
pub struct Lock<'a>(&'a File);

impl<'a> Lock<'a> {
    /// Patience runs from `started`, so that calls queued in one process do not each wait it out.
    pub fn exclusive(file: &'a File, started: Instant) -> io::Result<Self> {
        Self::acquire(file, File::try_lock, started)
    }

    pub fn shared(file: &'a File) -> io::Result<Self> {
        Self::acquire(file, File::try_lock_shared, Instant::now())
    }

    fn acquire(
        file: &'a File,
        attempt: fn(&File) -> Result<(), TryLockError>,
        started: Instant,
    ) -> io::Result<Self> {
        let mut pause = FIRST_PAUSE;
        loop {
            match attempt(file) {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if started.elapsed() >= PATIENCE => {
                    let cause = format!("another process has held its lock for {PATIENCE:?}");
                    return Err(io::Error::new(io::ErrorKind::TimedOut, cause));
                }
                Err(TryLockError::WouldBlock) => thread::sleep(pause),
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // Closing the file releases the lock in any case.
        let _ = self.0.unlock();
    }
}

/// Meaningful only while one of the two is open: a closed, deleted file's number is reused.
pub fn same_file(a: &Metadata, b: &Metadata) -> bool {
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}
