//! MCP over standard input and output.
//!
//! rmcp's own stdio transport leaves a client waiting in several cases: it ignores a request with
//! one bad byte, an oversized one whose id comes last and a last line with no newline, and it
//! abandons calls five seconds after the end of input. This one answers them all.

mod frames;
mod transport;

use std::io;
use std::pin::pin;

use rei_checker_core::Checker;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio::time::timeout;

use super::Choice;
use super::lifecycle::{self, SIGNAL_GRACE, stop_signal};
use super::server::Server;
use transport::StdioTransport;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ServeError {
    #[error("cannot start the server")]
    Start(#[source] io::Error),
    #[error("the MCP handshake failed")]
    Handshake(#[source] Box<ServerInitializeError>),
    #[error("the server failed")]
    Crashed(#[from] tokio::task::JoinError),
    #[error("cannot write to standard output")]
    Output(#[source] io::Error),
}

/// Serves until the input ends and every call is answered, or until SIGTERM or SIGINT.
pub(crate) async fn serve_stdio(checker: Checker, choice: Choice) -> Result<(), ServeError> {
    let stop = stop_signal().map_err(ServeError::Start)?;
    let served = serve(lifecycle::start(&checker, choice), stop).await;
    checker.ledger().sync();
    served
}

async fn serve(server: Server, stop: impl Future<Output = ()>) -> Result<(), ServeError> {
    let mut stop = pin!(stop);
    let started = StdioTransport::start(server.verbatim_tools.clone());
    let (transport, written) = started.map_err(ServeError::Start)?;
    let handshake = tokio::select! {
        handshake = server.serve(transport) => handshake,
        () = &mut stop => return Ok(()),
    };
    let (cancellation, service) = match handshake {
        Ok(service) => (Some(service.cancellation_token()), Some(service)),
        // A client may leave before it shakes hands, with replies to its probes still to write.
        Err(ServerInitializeError::ConnectionClosed(_)) => (None, None),
        Err(error) => return Err(ServeError::Handshake(error.into())),
    };
    let mut finished = pin!(async {
        if let Some(service) = service {
            service.waiting().await?;
        }
        written.await.map_err(ServeError::Output)
    });
    tokio::select! {
        result = &mut finished => result,
        () = stop => {
            if let Some(cancellation) = cancellation {
                cancellation.cancel();
            }
            timeout(SIGNAL_GRACE, finished).await.unwrap_or(Ok(()))
        }
    }
}
