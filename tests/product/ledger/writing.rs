//! The rows that calls leave.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;

use super::rows;
use crate::mcp::client::Server;
use crate::support::Scratch;

#[test]
fn a_row_has_the_contracts_fields_in_order() {
    let scratch = Scratch::new();
    let before = Timestamp::now().as_second();
    let answer = scratch.run(&["verify", "1 + 1 = 2"]).json();
    let stamp = scratch.ledger_rows()[0]["ts_utc"].take();
    let time: Timestamp = stamp.as_str().unwrap().parse().unwrap();
    assert!((before..=Timestamp::now().as_second()).contains(&time.as_second()));
    let expected = format!(
        "{{\"ts_utc\":\"{}\",\"expression_normalized\":\"1 + 1 = 2\",\"verdict\":\"VALID\",\
         \"checker_version\":{},\"elapsed_ms\":{},\"d_fumt8\":\"TRUE\"}}\n",
        time.strftime("%Y-%m-%dT%H:%M:%SZ"),
        answer["checker_version"],
        answer["elapsed_ms"],
    );
    let written = fs::read_to_string(scratch.path().join("ledger.jsonl"));
    assert_eq!(written.unwrap(), expected);
}

#[test]
fn a_row_holds_enough_to_run_the_call_again() {
    let scratch = Scratch::new();
    let expression = " double  2 =\r\n\t\"a\\\\b\".length";
    let context = "def double (n : Nat) : Nat :=\n  2 * n";
    let arguments = json!({"expression": expression, "context": context, "timeout_ms": 40000});
    let answer = Server::start(&scratch).result("verify", arguments);
    let row = &scratch.ledger_rows()[0];
    assert_eq!(row["expression_normalized"], r#"double 2 = "a\\b".length"#);
    assert_eq!([&row["expression"], &row["context"]], [expression, context]);
    assert_eq!([&row["verdict"], &row["d_fumt8"]], ["INVALID", "FALSE"]);
    assert_eq!(row["timeout_ms"], 40000);
    assert_eq!(row["detail"], answer["detail"]);
}

#[test]
fn an_oversized_call_leaves_a_short_row_that_says_so() {
    let scratch = Scratch::new();
    let arguments = json!({"expression": "∀".repeat(1 << 20), "context": "x".repeat(1 << 20)});
    let answer = Server::start(&scratch).result("verify", arguments);
    assert_eq!(answer["reason_code"], "UNSUPPORTED_SYNTAX");
    let row = &scratch.ledger_rows()[0];
    assert_eq!(row["truncated"], json!(["expression", "context"]));
    assert_eq!(row["expression_normalized"], "∀".repeat(1024 / 3));
    assert!(row.to_string().len() < 4096);
}

#[test]
fn a_torn_last_line_does_not_damage_the_next_row() {
    let scratch = Scratch::new();
    let torn = rows("INVALID", 1) + r#"{"ts_utc":"2026-08-2"#;
    let path = scratch.write("ledger.jsonl", &torn);
    scratch.run(&["verify", "1 + 1 = 2"]);
    let run = scratch.run(&["stats"]);
    assert_eq!([&run.json()["valid"], &run.json()["invalid"]], [1, 1]);
    assert!(run.stderr.contains("1 malformed row: line 2"), "{run:?}");
    assert!(fs::read_to_string(path).unwrap().starts_with(&torn));
}

#[test]
fn an_answered_call_survives_a_kill() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    server.verify("1 + 1 = 2");
    server.signal(libc::SIGKILL);
    assert_eq!(server.finish().code, None);
    assert_eq!(scratch.ledger_rows()[0]["verdict"], "VALID");
}

#[test]
fn processes_that_share_a_ledger_keep_every_row_whole() {
    let scratch = Scratch::new();
    // Each row spans several pages, which is when unlocked writes could interleave.
    let context = format!("-- {}", "x".repeat(20_000));
    thread::scope(|scope| {
        for process in 0..3 {
            let (scratch, context) = (&scratch, &context);
            scope.spawn(move || {
                let mut server = Server::start(scratch);
                for call in 0..30 {
                    let expression = format!("{process} ≤ {call}");
                    server.result(
                        "verify",
                        json!({"expression": expression, "context": context}),
                    );
                }
            });
        }
    });
    let rows = scratch.ledger_rows();
    let claims = rows.iter().map(|row| row["expression_normalized"].as_str());
    assert_eq!(
        (rows.len(), claims.collect::<BTreeSet<_>>().len()),
        (90, 90)
    );
}

#[test]
fn a_reply_waits_for_the_lock_while_the_server_stays_responsive() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    server.verify("1 + 1 = 2");
    let path = scratch.path().join("ledger.jsonl");
    let mut holder = File::options().append(true).open(path).unwrap();
    holder.lock().unwrap();
    holder.write_all(br#"{"verdict":"#).unwrap();

    let waiting = server.send_call("verify", json!({"expression": "2 + 2 = 4"}));
    thread::sleep(Duration::from_millis(300));
    assert_eq!(server.request("ping", json!({}))["result"], json!({}));
    holder.write_all(b"\"INVALID\"}\n").unwrap();
    holder.unlock().unwrap();

    assert_eq!(server.next()["id"], waiting);
    let rows = scratch.ledger_rows();
    let verdicts: Vec<_> = rows.iter().map(|row| &row["verdict"]).collect();
    assert_eq!(verdicts, ["VALID", "INVALID", "VALID"]);
}

#[test]
fn later_rows_follow_the_path_after_rotation_deletion_or_truncation() {
    let scratch = Scratch::new();
    let path = scratch.path().join("ledger.jsonl");
    let rotated = scratch.path().join("ledger.1");
    let mut server = Server::start(&scratch);
    server.verify("0 = 0");
    let changes: [&dyn Fn() -> std::io::Result<()>; 4] = [
        &|| fs::rename(&path, &rotated),
        &|| fs::remove_file(&path),
        &|| fs::write(&path, ""),
        &|| fs::rename(scratch.write("new", ""), &path),
    ];
    for (index, change) in changes.iter().enumerate() {
        change().unwrap();
        let claim = format!("{index} < 9");
        server.verify(&claim);
        let rows = scratch.ledger_rows();
        assert_eq!(rows.len(), 1);
        assert_eq!(rows[0]["expression_normalized"], claim);
    }
    assert_eq!(fs::read_to_string(rotated).unwrap().lines().count(), 1);
}
