//! Carries messages between rmcp and the standard streams, and tracks the unanswered requests.

use std::collections::HashSet;
use std::io::{self, BufReader};
use std::time::Duration;
use std::{future, thread};

use rei_checker_support::terminal::{self, log};
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, RequestId, ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use tokio::sync::{mpsc, oneshot};

use super::frames::{Frame, Frames};
use crate::mcp::verbatim::VerbatimTools;

/// Reading pauses at this many, so that a file of requests piped in neither fills memory nor
/// spends its deadlines in the queue.
const MAX_UNANSWERED: usize = 128;
/// Longer than any call may run, so only a fault in a tool can use it up.
const MAX_SILENCE: Duration = Duration::from_secs(120);
/// What a pipe holds, so that a long message takes few reads.
const PIPE_BYTES: usize = 64 << 10;

pub(super) struct StdioTransport {
    input: mpsc::Receiver<Frame>,
    /// Unbounded, or a client that writes all its requests before it reads would deadlock.
    output: mpsc::UnboundedSender<ServerJsonRpcMessage>,
    unanswered: HashSet<RequestId>,
    input_ended: bool,
}

impl StdioTransport {
    /// The future is ready once the transport is dropped and all that it sent is written.
    pub(super) fn start(
        verbatim_tools: VerbatimTools,
    ) -> io::Result<(Self, impl Future<Output = io::Result<()>>)> {
        let (frames, input) = mpsc::channel(1);
        let (output, messages) = mpsc::unbounded_channel();
        let (report, written) = oneshot::channel();
        thread::Builder::new().spawn(move || read_input(&frames, verbatim_tools))?;
        thread::Builder::new().spawn(move || report.send(write_output(messages)))?;
        let transport = Self {
            input,
            output,
            unanswered: HashSet::new(),
            input_ended: false,
        };
        Ok((transport, async {
            written.await.map_err(io::Error::other)?
        }))
    }

    /// Returns the message if it is one for the service.
    fn admit(&mut self, message: ClientJsonRpcMessage) -> Option<ClientJsonRpcMessage> {
        match &message {
            JsonRpcMessage::Request(request) => {
                // rmcp would answer only one of the two, with whichever result came first.
                if !self.unanswered.insert(request.id.clone()) {
                    let cause = format!("the id {} belongs to a call in progress", request.id);
                    self.refuse(None, ErrorData::invalid_request(cause, None));
                    return None;
                }
            }
            JsonRpcMessage::Notification(notice) => {
                if let ClientNotification::CancelledNotification(cancelled) = &notice.notification
                    && let Some(id) = &cancelled.params.request_id
                {
                    self.unanswered.remove(id);
                }
            }
            // This server asks nothing, and before the handshake a stray reply would end it.
            JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => return None,
        }
        Some(message)
    }

    fn refuse(&self, id: Option<RequestId>, error: ErrorData) {
        self.write(JsonRpcMessage::error(error, id));
    }

    fn write(&self, message: ServerJsonRpcMessage) {
        // If the writer has stopped, it reports why and `receive` ends the input.
        let _ = self.output.send(message);
    }
}

impl Transport<RoleServer> for StdioTransport {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let id = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            JsonRpcMessage::Request(_) | JsonRpcMessage::Notification(_) => None,
        };
        if let Some(id) = id {
            self.unanswered.remove(id);
        }
        self.write(message);
        future::ready(Ok(()))
    }

    /// Reports the end of input only when every request has been answered.
    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        while !self.input_ended && self.unanswered.len() < MAX_UNANSWERED {
            let frame = tokio::select! {
                frame = self.input.recv() => frame,
                () = self.output.closed() => None,
            };
            match frame {
                Some(Frame::Message(message)) => {
                    if let Some(message) = self.admit(*message) {
                        return Some(message);
                    }
                }
                Some(Frame::Refused { id, error }) => self.refuse(id, error),
                Some(Frame::Ignored) => {}
                None => self.input_ended = true,
            }
        }
        if !self.unanswered.is_empty() {
            // No wake-up is needed: to call `send`, rmcp must drop this future and ask again.
            tokio::time::sleep(MAX_SILENCE).await;
        }
        None
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read_input(frames: &mpsc::Sender<Frame>, verbatim_tools: VerbatimTools) {
    let stdin = BufReader::with_capacity(PIPE_BYTES, io::stdin().lock());
    let mut input = Frames::new(stdin, verbatim_tools);
    while let Some(frame) = input.read().transpose() {
        match frame.map(|frame| frames.blocking_send(frame)) {
            Ok(Ok(())) => {}
            Ok(Err(_server_stopped)) => return,
            Err(error) => return log(format_args!("cannot read standard input: {error}")),
        }
    }
}

/// A client that has left is not an error.
fn write_output(mut messages: mpsc::UnboundedReceiver<ServerJsonRpcMessage>) -> io::Result<()> {
    while let Some(message) = messages.blocking_recv() {
        match terminal::print(&(serde_json::to_string(&message)? + "\n")) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}
