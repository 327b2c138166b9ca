//! The numeric tools. tests/mcp_client/test_numeric.py compares them with mpmath.

mod conjecture;
mod identify;
mod limits;
mod ranges;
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

    /// Asserts how a closed form is read, and that it has this value.
    #[track_caller]
    fn assert_read(&mut self, closed_form: &str, read_as: &str, value: &str) {
        let answer = self.check(value, closed_form);
        assert_eq!(answer["read_as"], read_as, "{answer}");
        assert_eq!(answer["status"], "AGREES", "{answer}");
    }

    /// A closed form's own digits.
    #[track_caller]
    fn digits(&mut self, closed_form: &str, count: usize) -> String {
        let arguments = json!({"value": "1", "closed_form": closed_form, "dps_verify": count});
        text(&self.ask("verify_numeric", arguments), "reeval").into()
    }

    /// Asserts that two closed forms share 100 digits.
    #[track_caller]
    fn assert_same(&mut self, found: &str, true_form: &str) {
        let digits = self.digits(true_form, 100);
        let answer = self.check(&digits, found);
        assert_eq!(answer["verified"], true, "{true_form}: {answer}");
    }

    /// The text of a call's error.
    #[track_caller]
    fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.server.call(tool, arguments);
        assert_eq!(result["isError"], true, "{result}");
        crate::mcp::client::text(&result, 0).into()
    }
}

/// A value with no structure.
fn random_value(chance: &mut fastrand::Rng, digits: usize, exponent: i32) -> String {
    let rest: String = (1..digits).map(|_| chance.digit(10)).collect();
    format!("{}.{rest}e{exponent}", chance.u8(1..10))
}

fn rows(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|row| serde_json::from_str(row).unwrap())
}

#[track_caller]
fn text<'a>(answer: &'a Value, field: &str) -> &'a str {
    let text = answer[field].as_str();
    text.unwrap_or_else(|| panic!("no `{field}` in {answer}"))
}
