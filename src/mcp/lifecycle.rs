//! How a server starts and when it stops, whatever carries its messages.

use std::io;
use std::time::Duration;

use rei_checker_core::Checker;
use tokio::signal::unix::{SignalKind, signal};

use super::Choice;
use super::server::Server;

/// After a signal, how long the last replies may take to reach a client that is slow to read.
pub(super) const SIGNAL_GRACE: Duration = Duration::from_secs(2);

/// The server, with its workers starting behind it.
pub(super) fn start(checker: &Checker, choice: Choice) -> Server {
    let server = Server::new(checker.clone(), &choice);
    // Finding the harness hashes files, and the handshake must not wait for that.
    let warming = checker.clone();
    tokio::task::spawn_blocking(move || {
        warming.warm_up();
        choice.warm_up(&warming);
    });
    server
}

pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}
