//! The queue, the size of bodies, and connections.

use std::time::Duration;

use super::client::{HttpServer, ping, verify};
use super::stopping::begin;
use crate::stand_in::{StandIn, eventually};
use crate::support::Scratch;

const MAX_BODY_BYTES: usize = 4 << 20;

/// A ping of this length.
fn padded(length: usize) -> String {
    let message = ping().to_string();
    " ".repeat(length - message.len()) + &message
}

#[test]
fn a_full_queue_refuses_calls_at_once_and_nothing_else() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let server = HttpServer::start(scratch.command_with(&stand_in), &["--max-calls", "2"]);
    let release = stand_in.prelude.join("release");
    let wait = format!("wait-for {}", release.display());
    let first = begin(&server, "a", &wait);
    // Of two more calls, whichever comes second finds no place.
    let (refused, held) = std::thread::scope(|threads| {
        let (sender, replies) = std::sync::mpsc::channel();
        for _ in 0..2 {
            let (sender, mut call) = (sender.clone(), server.send(&[], &verify(&wait)));
            threads.spawn(move || sender.send(call.reply()).unwrap());
        }
        let refused = replies.recv().unwrap();
        assert_eq!(server.post(&[], &ping()).status, 200);
        std::fs::write(&release, "").unwrap();
        (refused, replies.recv().unwrap())
    });
    refused.assert_refused(503, "its queue of calls is full");
    assert_eq!(refused.json()["id"], 7);
    for reply in [held, { first }.reply(), server.post(&[], &verify("pid"))] {
        assert_eq!(reply.content()["verdict"], "VALID");
    }
}

#[test]
fn a_long_body_is_refused_whether_or_not_it_is_announced() {
    let scratch = Scratch::new();
    let server = HttpServer::start(scratch.command(), &[]);
    let mut connection = server.connect();
    connection.send("POST /mcp", &[], padded(MAX_BODY_BYTES));
    assert_eq!(connection.reply().status, 200);
    connection.send("POST /mcp", &[("Content-Length", "4194305")], "");
    connection.reply().assert_refused(413, "longer than 4 MiB");

    let mut connection = server.connect();
    let head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n";
    let chunk = padded(MAX_BODY_BYTES + 1);
    connection
        .write(format!("{head}{:x}\r\n{chunk}", chunk.len()))
        .unwrap();
    connection.reply().assert_refused(413, "longer than 4 MiB");
}

#[test]
fn a_slow_client_can_finish_sending_and_then_read_its_refusal() {
    let scratch = Scratch::new();
    let server = HttpServer::start(scratch.command(), &["--idle-timeout-ms", "100000"]);
    let mut connection = server.connect();
    connection.send("POST /mcp", &[("Content-Length", "5000000")], "");
    for _ in 0..5 {
        std::thread::sleep(Duration::from_millis(400));
        connection.write(" ".repeat(1_000_000)).unwrap();
    }
    connection.reply().assert_refused(413, "longer than 4 MiB");
}

#[test]
fn long_bodies_share_a_budget_that_short_ones_do_not_need() {
    let scratch = Scratch::new();
    let server = HttpServer::start(scratch.command(), &["--idle-timeout-ms", "100000"]);
    let (long, length) = (padded(MAX_BODY_BYTES), MAX_BODY_BYTES.to_string());
    let post_long = || {
        let mut connection = server.connect();
        connection.send("POST /mcp", &[], &long);
        connection.reply()
    };
    let mut unfinished = Vec::new();
    eventually("the budget is spent", || {
        let mut connection = server.connect();
        connection.send("POST /mcp", &[("Content-Length", &length)], &long[1..]);
        unfinished.push(connection);
        unfinished.len() >= 16 && post_long().body.contains("too many long messages")
    });
    assert_eq!(server.post(&[], &ping()).status, 200);
    drop(unfinished);
    eventually("the budget is back", || post_long().status == 200);
}

#[test]
fn a_connection_past_the_limit_is_told_to_retry() {
    let scratch = Scratch::new();
    let server = HttpServer::start(scratch.command(), &["--max-connections", "1"]);
    let mut first = server.send(&[], &ping());
    assert_eq!(first.reply().status, 200);
    server
        .post(&[], &ping())
        .assert_refused(503, "too many connections");
    drop(first);
    eventually("its place is free", || {
        server.post(&[], &ping()).status == 200
    });
}

#[test]
fn an_idle_or_trickling_connection_is_closed_and_a_waiting_one_is_not() {
    let (scratch, stand_in) = (Scratch::new(), StandIn::new());
    let flags = ["--idle-timeout-ms", "1500"];
    let server = HttpServer::start(scratch.command_with(&stand_in), &flags);
    // On a loaded machine, sending the call may itself take longer than the server waits.
    eventually("a call outlasts the idle timeout", || {
        let mut waiting = server.send(&[], &verify("work 2500"));
        waiting.is_answered() && waiting.reply().content()["verdict"] == "VALID" && waiting.ends()
    });
    let (mut silent, mut trickling) = (server.connect(), server.connect());
    trickling.send("POST /mcp", &[("Content-Length", "100000")], "");
    eventually("the trickle is cut off", || trickling.write(" ").is_err());
    assert!(silent.ends());
}
