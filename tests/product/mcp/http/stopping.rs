//! Cancelling, disconnecting and signals, with a stand-in worker for calls that must last.

use serde_json::{Value, json};

use super::client::{Connection, HttpServer, verify};
use crate::stand_in::{StandIn, eventually};
use crate::support::Scratch;

/// Returns once a worker has the call: a later call has overtaken it.
pub(super) fn begin(server: &HttpServer, session: &str, action: &str) -> Connection {
    let call = server.send(&[("Mcp-Session-Id", session)], &verify(action));
    assert_eq!(
        server.post(&[], &verify("pid")).content()["verdict"],
        "VALID"
    );
    call
}

fn cancellation() -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 7}})
}

#[track_caller]
fn assert_kills_a_worker(stand_in: &StandIn, action: impl FnOnce()) {
    let workers = stand_in.processes();
    action();
    eventually("the hung worker is killed", || {
        let left = stand_in.processes();
        workers.iter().any(|worker| !left.contains(worker))
    });
}

#[test]
fn cancelling_or_disconnecting_stops_the_worker_and_leaves_no_row() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let server = HttpServer::start(scratch.command_with(&stand_in), &["--max-calls", "2"]);
    let session = server.session();
    let mut call = begin(&server, &session, "hang");
    assert_kills_a_worker(&stand_in, || {
        let reply = server.post(&[("Mcp-Session-Id", &session)], &cancellation());
        assert_eq!(reply.status, 202);
    });
    let reply = call.reply();
    assert_eq!((reply.status, &*reply.body), (200, ""));

    // The id and the place in the queue are free again.
    for _ in 0..2 {
        let call = begin(&server, &session, "hang");
        assert_kills_a_worker(&stand_in, || drop(call));
    }
    let rows = scratch.ledger_rows();
    let claims: Vec<_> = rows
        .iter()
        .map(|row| &row["expression_normalized"])
        .collect();
    assert_eq!(claims, ["pid"; 3]);
}

#[test]
fn an_id_belongs_to_its_own_session() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let server = HttpServer::start(scratch.command_with(&stand_in), &[]);
    let (mine, theirs) = (server.session(), server.session());
    let release = stand_in.prelude.join("release");
    let mut call = begin(&server, &mine, &format!("wait-for {}", release.display()));
    let again = server.post(&[("Mcp-Session-Id", &mine)], &verify("pid"));
    again.assert_refused(400, "a call in progress");
    for headers in [&[("Mcp-Session-Id", &*theirs)][..], &[]] {
        assert_eq!(server.post(headers, &verify("pid")).status, 200);
        assert_eq!(server.post(headers, &cancellation()).status, 202);
    }
    std::fs::write(release, "").unwrap();
    assert_eq!(call.reply().content()["verdict"], "VALID");
}

#[test]
fn a_signal_answers_pending_calls_and_ends_cleanly() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        let (scratch, stand_in) = (Scratch::new(), StandIn::new());
        let mut server = HttpServer::start(scratch.command_with(&stand_in), &[]);
        let mut unfinished = server.connect();
        unfinished.write("POST /mcp HT").unwrap();
        let mut call = begin(&server, "a", "hang");
        assert_eq!(server.stop(signal), Some(0));
        let reply = call.reply();
        reply.assert_refused(503, "the server is shutting down");
        assert_eq!(reply.json()["id"], 7);
        assert_eq!(scratch.ledger_rows().len(), 1);
        eventually("the workers end", || stand_in.processes().is_empty());
    }
}
