//! `verify_formal` over MCP.

use serde_json::{Value, json};

use crate::mcp::client::Server;
use crate::support::Scratch;

fn prove(server: &mut Server, proof: &str, context: &str, timeout_ms: u64) -> Value {
    let arguments =
        json!({"statement": "n = 1", "proof": proof, "context": context, "timeout_ms": timeout_ms});
    server.result("verify_formal", arguments)
}

#[test]
fn the_tool_is_served_only_on_request() {
    let scratch = Scratch::new();
    let call = json!({"name": "verify_formal", "arguments": {"statement": "True"}});
    let reply = Server::start(&scratch).request("tools/call", call);
    assert_eq!(reply["error"]["code"], -32602, "{reply}");

    let entry = scratch.run(&["config", "claude-code", "--tools", "proof"]);
    let arguments = &entry.json()["mcpServers"]["rei-checker"]["args"];
    assert_eq!(*arguments, json!(["mcp", "--tools", "proof"]));
}

#[test]
fn the_tactics_that_the_description_names_work_without_mathlib() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().args(["mcp", "--tools", "proof"]));
    server.initialize("2025-06-18");
    let listed = server.request("tools/list", json!({})).to_string();
    let (before, _) = listed.split_once(" work without Mathlib").unwrap();
    let (_, tactics) = before.rsplit_once(". ").unwrap();
    for tactic in tactics.replace(" and ", ", ").split(", ") {
        let proof = format!("by {tactic}");
        let arguments = json!({"statement": "2 + 3 < 6", "proof": proof, "timeout_ms": 50_000});
        let ruling = server.result("verify_formal", arguments);
        assert_eq!(
            ruling["proof_status"], "VERIFIED_PROOF",
            "{tactic}: {ruling}"
        );
    }
}

#[test]
fn neither_a_definition_nor_a_runaway_outlives_its_call() {
    let scratch = Scratch::new();
    let mut server = Server::spawn(scratch.command().args(["mcp", "--tools", "proof"]));
    server.initialize("2025-06-18");
    let (one, two) = ("def n := 1\ntheorem key : n = 1 := rfl", "def n := 2");

    let first = prove(&mut server, "key", one, 50_000);
    assert_eq!(first["proof_status"], "VERIFIED_PROOF", "{first}");
    let second = prove(&mut server, "key", two, 50_000);
    let error = second["kernel_error"].as_str().unwrap();
    assert!(error.contains("Unknown identifier `key`"), "{second}");

    let endless = "set_option maxHeartbeats 0\ndef n := 1";
    let runaway = prove(&mut server, "by repeat skip", endless, 200);
    assert_eq!(runaway["proof_status"], "UNDETERMINED", "{runaway}");
    assert_eq!(runaway["detail"], "no answer within 200 ms");

    let again = prove(&mut server, "key", one, 50_000);
    assert_eq!(again["proof_status"], "VERIFIED_PROOF", "{again}");
    let stats = server.result("stats", json!({"tool": "verify_formal"}));
    assert_eq!((&stats["total"], &stats["valid"]), (&json!(4), &json!(2)));
}
