//! Start-up, concurrency, cancellation and shutdown. Where a call must last, a stand-in worker
//! takes Lean's place, since no real claim is slow on every machine.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use super::client::Server;
use crate::stand_in::{StandIn, eventually};
use crate::support::{Run, Scratch};

fn start(scratch: &Scratch, stand_in: &StandIn) -> Server {
    let mut server = Server::spawn(scratch.command_with(stand_in).arg("mcp"));
    server.initialize("2025-06-18");
    server
}

/// Returns the call's id once a worker has it: a later call has overtaken it.
fn begin(server: &mut Server, action: &str) -> u64 {
    let id = server.send_call("verify", json!({"expression": action, "timeout_ms": 50000}));
    assert_eq!(server.verify("pid")["verdict"], "VALID");
    id
}

fn recorded_claims(scratch: &Scratch) -> Vec<Value> {
    let rows = scratch.ledger_rows().into_iter();
    rows.map(|mut row| row["expression_normalized"].take())
        .collect()
}

#[test]
fn the_handshake_does_not_wait_for_the_worker_that_warms_behind_it() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    stand_in.at_startup("hang");
    let mut server = start(&scratch, &stand_in);
    assert_eq!(server.result("stats", json!({}))["total"], 0);
    eventually("a worker starts", || !stand_in.processes().is_empty());
    assert_eq!(server.finish().code, Some(0));
    eventually("the workers end", || stand_in.processes().is_empty());
}

#[test]
fn cancelling_stops_the_worker_and_leaves_no_reply_and_no_row() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let mut server = start(&scratch, &stand_in);
    let id = begin(&mut server, "hang");
    let workers = stand_in.processes();
    server.notify("notifications/cancelled", json!({"requestId": id}));
    eventually("the hung worker is killed", || {
        let left = stand_in.processes();
        workers.iter().any(|worker| !left.contains(worker))
    });
    assert_eq!(server.verify("pid")["verdict"], "VALID");
    let ending = server.finish();
    assert_eq!((ending.code, ending.messages), (Some(0), vec![]));
    assert_eq!(recorded_claims(&scratch), ["pid", "pid"]);
}

#[test]
fn the_id_of_a_call_in_progress_is_refused_and_that_call_goes_on() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let mut server = start(&scratch, &stand_in);
    let release = stand_in.prelude.join("release");
    let id = begin(&mut server, &format!("wait-for {}", release.display()));
    server.write(format!(
        "{}\n",
        json!({"jsonrpc": "2.0", "id": id, "method": "ping"})
    ));
    let refusal = server.next();
    assert_eq!(refusal.get("id"), None);
    assert_eq!(refusal["error"]["code"], -32600);
    std::fs::write(release, "").unwrap();
    let reply = server.next();
    assert_eq!(reply["id"], id);
    assert_eq!(reply["result"]["structuredContent"]["verdict"], "VALID");
}

#[test]
fn a_call_pending_at_the_end_of_input_is_answered_and_recorded() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let mut server = start(&scratch, &stand_in);
    // Longer than the five seconds that rmcp would wait by itself.
    let id = begin(&mut server, "work 6000");
    let ending = server.finish();
    assert_eq!((ending.code, ending.messages.len()), (Some(0), 1));
    assert_eq!(ending.messages[0]["id"], id);
    assert_eq!(recorded_claims(&scratch), ["pid", "work 6000"]);
}

#[test]
fn a_burst_of_real_claims_then_the_end_of_input_loses_nothing() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    // More than the server takes in at once.
    let mut expected = Vec::new();
    for n in 0..300 {
        let arguments = json!({"expression": format!("{n} % 3 = 0"), "timeout_ms": 50000});
        let id = server.send_call("verify", arguments);
        expected.push((id, if n % 3 == 0 { "VALID" } else { "INVALID" }));
    }
    let ending = server.finish();
    let replies = ending.messages.iter().map(|reply| {
        let verdict = &reply["result"]["structuredContent"]["verdict"];
        (reply["id"].as_u64().unwrap(), verdict.as_str().unwrap())
    });
    let mut replies: Vec<_> = replies.collect();
    replies.sort_unstable();
    assert_eq!(replies, expected);
    assert_eq!((ending.code, scratch.ledger_rows().len()), (Some(0), 300));
}

#[test]
fn a_signal_stops_pending_calls_and_says_so() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        let (scratch, stand_in) = (Scratch::new(), StandIn::new());
        let mut server = start(&scratch, &stand_in);
        let id = begin(&mut server, "hang");
        server.signal(signal);
        let ending = server.wait();
        let error = json!({"code": -32603, "message": "the server is shutting down"});
        let reply = json!({"jsonrpc": "2.0", "id": id, "error": error});
        assert_eq!((ending.code, ending.messages), (Some(0), vec![reply]));
        assert_eq!(recorded_claims(&scratch), ["pid"]);
        eventually("the workers end", || stand_in.processes().is_empty());
    }
}

#[test]
fn leaving_before_the_handshake_is_a_clean_exit() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().arg("mcp"));
    server.send("server/discover", json!({}));
    let ending = server.finish();
    assert_eq!((ending.code, ending.messages.len()), (Some(0), 1));

    let mut server = Server::spawn(scratch.command().arg("mcp"));
    server.request("ping", json!({}));
    server.signal(libc::SIGTERM);
    assert_eq!(server.wait().code, Some(0));
}

#[test]
fn a_client_that_stops_reading_ends_the_server_quietly() {
    let scratch = Scratch::new();
    let mut command = scratch.command();
    command.arg("mcp").stdin(Stdio::piped());
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    eventually("the server exits", || {
        let _ = stdin.write_all(b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\n");
        child.try_wait().unwrap().is_some()
    });
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(run.code, Some(0), "{run:?}");
    assert!(!run.stderr.contains("error"), "{run:?}");
}
