//! The numeric tools. tests/mcp_client/test_numeric.py compares them with mpmath.

mod limits;
mod verify;

use serde_json::{Value, json};

use crate::mcp::client::Server;
use crate::support::Scratch;

/// A server with the `numeric` set.
pub struct Numeric {
    pub server: Server,
    _scratch: Scratch,
}

impl Numeric {
    pub fn start() -> Self {
        let scratch = Scratch::new();
        let mut server = Server::spawn(scratch.command().args(["mcp", "--tools", "numeric"]));
        server.initialize("2025-06-18");
        Self {
            server,
            _scratch: scratch,
        }
    }

    /// A call with a deadline that a loaded machine meets.
    #[track_caller]
    fn ask(&mut self, tool: &str, mut arguments: Value) -> Value {
        arguments["timeout_ms"] = json!(50_000);
        self.server.result(tool, arguments)
    }

    #[track_caller]
    fn check(&mut self, value: &str, closed_form: &str) -> Value {
        self.ask(
            "verify_numeric",
            json!({"value": value, "closed_form": closed_form}),
        )
    }

    /// The text of a call's error.
    #[track_caller]
    fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.server.call(tool, arguments);
        assert_eq!(result["isError"], true, "{result}");
        crate::mcp::client::text(&result, 0).into()
    }
}

fn rows(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|row| serde_json::from_str(row).unwrap())
}

#[track_caller]
fn text<'a>(answer: &'a Value, field: &str) -> &'a str {
    let text = answer[field].as_str();
    text.unwrap_or_else(|| panic!("no `{field}` in {answer}"))
}
