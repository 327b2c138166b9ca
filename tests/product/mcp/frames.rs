//! Input that is malformed, oversized or early. Every request is answered and the server lives.

use serde_json::{Value, json};

use super::client::Server;
use crate::support::Scratch;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

/// A `verify` call with its id last, as the TypeScript client writes it.
fn call_with_id_last(expression: &[u8]) -> Vec<u8> {
    let start = br#"{"method":"tools/call","params":{"name":"verify","arguments":{"expression":""#;
    [start, expression, br#""}},"jsonrpc":"2.0","id":"mine"}"#].concat()
}

/// Runs `check` on one server before its handshake and again after it.
fn before_and_after_the_handshake(check: impl Fn(&mut Server)) {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().arg("mcp"));
    check(&mut server);
    server.initialize("2025-06-18");
    check(&mut server);
    assert_eq!(server.verify("1 + 1 = 2")["verdict"], "VALID");
    assert_eq!(scratch.ledger_rows().len(), 1);
    let ending = server.finish();
    assert_eq!((ending.code, ending.messages), (Some(0), vec![]));
}

#[test]
fn a_faulty_request_gets_an_error_under_its_id_where_that_can_be_read() {
    let (mine, none) = (json!("mine"), Value::Null);
    let raw = |line: &str| line.as_bytes().to_vec();
    let unparsable = [
        (raw("hello"), &none, "not JSON"),
        (
            raw(r#"{"jsonrpc":"2.0","id":"mine","method":"pi"#),
            &mine,
            "not JSON",
        ),
        (call_with_id_last(b"1 \xd7 1 = 1"), &mine, "not UTF-8"),
        (call_with_id_last(br"\ud835 = 1"), &mine, "not JSON"),
        (raw(&"[".repeat(100_000)), &none, "not JSON"),
    ];
    let invalid = [
        (raw("{}"), &none, "JSON-RPC 2.0"),
        (raw("42"), &none, "JSON-RPC 2.0"),
        (
            raw(r#"[{"jsonrpc":"2.0","id":9,"method":"ping"}]"#),
            &none,
            "no batch",
        ),
        (
            raw(r#"{"id":"mine","method":"ping"}"#),
            &mine,
            "JSON-RPC 2.0",
        ),
        (raw(r#"{"jsonrpc":"2.0","id":"mine"}"#), &mine, "a method"),
        (
            raw(r#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#),
            &none,
            "integer id",
        ),
        (
            call_with_id_last(&vec![b'1'; 17 << 20]),
            &mine,
            "longer than 16 MiB",
        ),
        (vec![b'x'; 17 << 20], &none, "longer than 16 MiB"),
    ];
    before_and_after_the_handshake(|server| {
        for (code, cases) in [(PARSE_ERROR, &unparsable[..]), (INVALID_REQUEST, &invalid)] {
            for (line, id, cause) in cases {
                server.write([line, &b"\n"[..]].concat());
                let reply = server.next();
                let error = &reply["error"];
                assert_eq!(
                    (&reply["id"], &error["code"]),
                    (*id, &json!(code)),
                    "{reply}"
                );
                assert!(
                    error["message"].as_str().unwrap().contains(cause),
                    "{reply}"
                );
            }
        }
    });
}

#[test]
fn notifications_stray_replies_and_blank_lines_get_no_answer() {
    let lines = r#"
        {"jsonrpc":"2.0","method":"notifications/unheard-of"}
        {"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":999}}
        {"jsonrpc":"2.0","method":"notifications/cancelled","params":7}
        {"jsonrpc":"2.0","id":77,"result":{}}
        {"jsonrpc":"2.0","error":{"code":-32700,"message":"an echo"}}
        {"id":78,"error":"of the wrong shape"}
    "#;
    before_and_after_the_handshake(|server| {
        server.write(format!("{lines}\r\n"));
        assert_eq!(server.request("ping", json!({}))["result"], json!({}));
    });
}

#[test]
fn a_bom_crlf_and_a_missing_last_newline_are_accepted() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    server.write("\u{feff}{\"jsonrpc\":\"2.0\",\"id\":\"first\",\"method\":\"ping\"}\r\n");
    assert_eq!(
        server.next(),
        json!({"jsonrpc": "2.0", "id": "first", "result": {}})
    );
    server.write(call_with_id_last(b"1 + 1 = 2"));
    let reply = &server.finish().messages[0];
    assert_eq!(reply["result"]["structuredContent"]["verdict"], "VALID");
}

#[test]
fn requests_before_the_handshake_are_refused_and_leave_it_possible() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().arg("mcp"));
    for method in ["server/discover", "tools/list", "initialize", "unheard/of"] {
        let reply = server.request(method, json!({}));
        assert_eq!(reply["error"]["code"], INVALID_PARAMS, "{reply}");
    }
    assert_eq!(
        server.initialize("2025-11-25")["protocolVersion"],
        "2025-11-25"
    );
    let reply = server.request("unheard/of", json!({}));
    assert_eq!(reply["error"]["code"], METHOD_NOT_FOUND);
}

#[test]
fn discovery_leads_to_calls_with_no_handshake() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().arg("mcp"));
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
    });
    let found = server.request("server/discover", json!({"_meta": meta}));
    let versions = found["result"]["supportedVersions"].as_array().unwrap();
    assert!(versions.contains(&json!("2026-07-28")), "{found}");
    let reply = server.request("tools/call", json!({"name": "stats", "_meta": meta}));
    assert_eq!(reply["result"]["structuredContent"]["total"], 0, "{reply}");
}

#[test]
fn every_revision_with_a_handshake_is_served() {
    for version in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let scratch = Scratch::new();
        let mut server = Server::spawn(scratch.command().arg("mcp"));
        let info = server.initialize(version);
        assert_eq!(info["protocolVersion"], version);
        assert_eq!(info["serverInfo"]["name"], "rei-checker");
        assert_eq!(info["capabilities"], json!({"tools": {}}));
        assert_eq!(server.result("stats", json!({}))["total"], 0);
    }
}
