//! `search_formal_math`, `applicability_checklist` and `mapping_scaffold`.

mod exact;
mod library;
mod prose;
mod queries;
mod scaffold;

use serde_json::{Value, json};

use crate::mcp::client::{Server, text};
use crate::support::Scratch;

fn server(scratch: &Scratch, more: &[&str]) -> Server {
    let mut command = scratch.command();
    let mut server = Server::spawn(command.args(["mcp", "--tools=search,proof"]).args(more));
    server.initialize("2025-06-18");
    server
}

/// One text field of each element.
#[track_caller]
fn each(list: &Value, field: &str) -> Vec<String> {
    let elements = list.as_array().unwrap_or_else(|| panic!("no list: {list}"));
    let text = |element: &Value| element[field].as_str().unwrap().to_owned();
    elements.iter().map(text).collect()
}

#[track_caller]
fn assert_refused(server: &mut Server, tool: &str, arguments: Value, says: &str) {
    let result = server.call(tool, arguments);
    assert_eq!(result["isError"], true, "{result}");
    assert!(text(&result, 0).contains(says), "{result}");
}

/// Whether `verify_formal` verifies one proof that uses all of these names.
#[track_caller]
fn assert_usable(server: &mut Server, names: &[String]) {
    // In a statement, unlike in a proof, the universes that nothing fixes become parameters.
    let uses: String = names
        .iter()
        .map(|name| format!("Function.const _ True (@{name}) ∧ "))
        .collect();
    let proof = format!("⟨{}trivial⟩", "trivial, ".repeat(names.len()));
    let arguments = json!({"statement": uses + "True", "proof": proof, "timeout_ms": 50000});
    let ruling = server.result("verify_formal", arguments);
    assert_eq!(ruling["proof_status"], "VERIFIED_PROOF", "{ruling}");
}
