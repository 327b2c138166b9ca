//! A client that can send anything and sees every line that comes back.

use std::fs;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Scratch;

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(100);

pub struct Server {
    child: Child,
    lines: Receiver<String>,
    stderr: fs::File,
    last_id: u64,
}

/// How a server ended, with the messages that had not been read.
#[derive(Debug)]
pub struct Ending {
    pub code: Option<i32>,
    pub messages: Vec<Value>,
    pub stderr: String,
}

impl Server {
    /// A server that has shaken hands.
    pub fn start(scratch: &Scratch) -> Self {
        let mut server = Self::spawn(scratch.command().arg("mcp"));
        server.initialize("2025-06-18");
        server
    }

    pub fn spawn(command: &mut Command) -> Self {
        let stderr = tempfile::tempfile().unwrap();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(stderr.try_clone().unwrap()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self {
            child,
            lines,
            stderr,
            last_id: 0,
        }
    }

    pub fn initialize(&mut self, version: &str) -> Value {
        let client = json!({"name": "test", "version": "1"});
        let params = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client});
        let mut reply = self.request("initialize", params);
        self.notify("notifications/initialized", json!({}));
        reply["result"].take()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        let stdin = self.child.stdin.as_mut().unwrap();
        stdin.write_all(bytes.as_ref()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.write(format!("{message}\n"));
    }

    /// Sends a request and returns its id.
    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let id = self.last_id;
        let message = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        self.write(format!("{message}\n"));
        id
    }

    pub fn send_call(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        self.next_or_end().expect("the server closed its output")
    }

    /// The reply must be the very next message.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let reply = self.next();
        assert_eq!(reply["id"], id, "{reply}");
        reply
    }

    /// A tool call's whole result.
    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let params = json!({"name": tool, "arguments": arguments});
        self.request("tools/call", params)["result"].take()
    }

    /// A successful tool call's structured content, which its text must repeat.
    #[track_caller]
    pub fn result(&mut self, tool: &str, arguments: Value) -> Value {
        let mut result = self.call(tool, arguments);
        assert_eq!(result["isError"], false, "{result}");
        let text: Value = serde_json::from_str(text(&result, 0)).unwrap();
        assert_eq!(text, result["structuredContent"]);
        result["structuredContent"].take()
    }

    #[track_caller]
    pub fn verify(&mut self, expression: &str) -> Value {
        self.result(
            "verify",
            json!({"expression": expression, "timeout_ms": 50000}),
        )
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: the child has not been waited for, so the id is still its own.
        let sent = unsafe { libc::kill(self.id().try_into().unwrap(), signal) };
        assert_eq!(sent, 0);
    }

    /// Ends the input and waits for the exit.
    pub fn finish(mut self) -> Ending {
        drop(self.child.stdin.take());
        self.wait()
    }

    /// Waits for the exit with the input still open.
    pub fn wait(mut self) -> Ending {
        let messages = std::iter::from_fn(|| self.next_or_end()).collect();
        let code = self.child.wait().unwrap().code();
        let mut stderr = String::new();
        self.stderr.rewind().unwrap();
        self.stderr.read_to_string(&mut stderr).unwrap();
        Ending {
            code,
            messages,
            stderr,
        }
    }

    #[track_caller]
    fn next_or_end(&mut self) -> Option<Value> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(serde_json::from_str(&line).expect("only JSON on stdout")),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the server is silent"),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// One of a tool result's text blocks.
#[track_caller]
pub fn text(result: &Value, index: usize) -> &str {
    let text = result["content"][index]["text"].as_str();
    text.unwrap_or_else(|| panic!("no text block {index} in {result}"))
}
