//! A server on a loopback port, and an HTTP client that can send it anything.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(100);

pub type Headers<'a> = &'a [(&'a str, &'a str)];

pub struct HttpServer {
    child: Child,
    pub address: SocketAddr,
}

impl HttpServer {
    pub fn start(mut command: Command, flags: &[&str]) -> Self {
        command.args(["mcp", "--http", "0"]).args(flags);
        command.stdin(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let address = lines.map(Result::unwrap).find_map(|line| {
            let url = line.strip_prefix("rei-checker: listening on http://")?;
            url.strip_suffix("/mcp")?.parse().ok()
        });
        let address = address.expect("the server prints its address");
        Self { child, address }
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Connection(BufReader::new(stream))
    }

    /// Sends a message on a new connection, and does not wait.
    pub fn send(&self, headers: Headers, message: &Value) -> Connection {
        let mut connection = self.connect();
        connection.send("POST /mcp", headers, message.to_string());
        connection
    }

    pub fn post(&self, headers: Headers, message: &Value) -> Reply {
        self.send(headers, message).reply()
    }

    /// Shakes hands, and returns the session's id.
    pub fn session(&self) -> String {
        let client = json!({"name": "test", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        let reply = self.post(&[], &request("initialize", hello));
        assert_eq!(reply.json()["result"]["protocolVersion"], "2025-06-18");
        reply.header("mcp-session-id").unwrap().to_owned()
    }

    pub fn stop(&mut self, signal: i32) -> Option<i32> {
        // SAFETY: the child has not been waited for, so the id is still its own.
        let sent = unsafe { libc::kill(self.child.id().try_into().unwrap(), signal) };
        assert_eq!(sent, 0);
        self.child.wait().unwrap().code()
    }
}

impl Drop for HttpServer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    /// `headers` replace the usual ones of the same names.
    pub fn send(&mut self, line: &str, headers: Headers, body: impl AsRef<[u8]>) {
        let host = self.0.get_ref().peer_addr().unwrap().to_string();
        let length = body.as_ref().len().to_string();
        let usual = [
            ("Host", &*host),
            ("Accept", "application/json, text/event-stream"),
            ("Content-Type", "application/json"),
            ("Content-Length", &*length),
        ];
        let is_kept = |(name, _): &&(&str, &str)| headers.iter().all(|(given, _)| given != name);
        let all = usual.iter().filter(is_kept).chain(headers);
        let head: String = all
            .map(|(name, text)| [name, ": ", text, "\r\n"].concat())
            .collect();
        let head = format!("{line} HTTP/1.1\r\n{head}\r\n");
        // A server that has refused may stop reading; its reply is there all the same.
        let _ = self.write([head.as_bytes(), body.as_ref()].concat());
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> std::io::Result<()> {
        self.0.get_mut().write_all(bytes.as_ref())
    }

    #[track_caller]
    pub fn reply(&mut self) -> Reply {
        let lines = (&mut self.0).lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let mut reply = Reply {
            status: head[0].split(' ').nth(1).unwrap().parse().unwrap(),
            head,
            body: String::new(),
        };
        let length = reply.header("content-length").unwrap().parse().unwrap();
        let mut body = (&mut self.0).take(length);
        body.read_to_string(&mut reply.body).unwrap();
        reply
    }

    /// Waits until a reply begins or the server closes it.
    pub fn is_answered(&mut self) -> bool {
        self.0.fill_buf().is_ok_and(|bytes| !bytes.is_empty())
    }

    /// Waits for the server to close it.
    pub fn ends(&mut self) -> bool {
        matches!(self.0.read(&mut [0]), Ok(0))
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: Vec<String>,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut lines = self.head.iter();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn content(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        self.json()["result"]["structuredContent"].take()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{self:?}");
        let message = self.json()["error"]["message"].to_string();
        assert!(message.contains(cause), "{self:?}");
        let wait = (status == 503).then_some("1");
        assert_eq!(self.header("retry-after"), wait, "{self:?}");
    }
}

/// Every request has the id 7.
pub fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params})
}

pub fn ping() -> Value {
    request("ping", json!({}))
}

pub fn verify(expression: &str) -> Value {
    let arguments = json!({"expression": expression, "timeout_ms": 50000});
    request(
        "tools/call",
        json!({"name": "verify", "arguments": arguments}),
    )
}
