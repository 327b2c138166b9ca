//! The `oracle` set, on copies of a sample project.

mod algebra;
mod command;
mod confinement;
mod files;
mod language;
mod messages;
mod mutants;
mod tasks;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::mcp::client::{Server, text};
use crate::support::Scratch;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracle/project");

/// Every file below a folder, by its path from there.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = WalkDir::new(folder).into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    let file = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap().display().to_string();
        (name, std::fs::read(path).unwrap())
    };
    paths.filter(|path| path.is_file()).map(file).collect()
}

/// A scratch folder with the sample in `project`.
fn sample() -> Scratch {
    let scratch = Scratch::new();
    for (name, bytes) in files(SAMPLE.as_ref()) {
        scratch.write(&format!("project/{name}"), bytes);
    }
    scratch
}

struct Oracle {
    server: Server,
    scratch: Scratch,
}

impl Oracle {
    fn start() -> Self {
        Self::on(sample(), &[])
    }

    fn on(scratch: Scratch, flags: &[&str]) -> Self {
        let mut command = scratch.command();
        // These tools need no Lean, so none is started.
        command.env("REI_CHECKER_LEAN_BINARY", "absent");
        command.args(["mcp", "--tools", "oracle", "--proyecto", "project"]);
        let mut server = Server::spawn(command.args(flags));
        server.initialize("2025-06-18");
        Self { server, scratch }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join("project").join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        self.scratch.write(&format!("project/{name}"), content);
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        let text = std::fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{name} has no {from}");
        self.write(name, text.replace(from, to));
    }

    #[track_caller]
    fn ask(&mut self, tool: &str, arguments: Value) -> Value {
        self.server.result(&format!("oracle_{tool}"), arguments)
    }

    #[track_caller]
    fn assert_refused(&mut self, tool: &str, arguments: Value, code: &str, cause: &str) {
        let result = self.server.call(&format!("oracle_{tool}"), arguments);
        assert_error(&result, code, cause);
    }
}

#[track_caller]
fn assert_error(result: &Value, code: &str, cause: &str) {
    let message = text(result, 0);
    assert_eq!(result["isError"], true, "{message}");
    let is_it = message.starts_with(&format!("{code} — ")) && message.contains(cause);
    assert!(is_it, "expected {code} and {cause:?}: {message}");
}

/// A measure's text, from its lines with `; ` between them. A summary and threshold are optional.
fn measure(lines: &str) -> String {
    let (pipeline, rest) = lines.split_at(lines.find("; requiere").unwrap_or(lines.len()));
    let or_else = |word, line| if lines.contains(word) { "" } else { line };
    let summary = or_else("resumen", "; resumen contar(1)");
    let threshold = or_else("umbral", "; umbral <= 0");
    let lines = format!("{pipeline}{summary}{threshold} segun tanteo{rest}; alcance \"none\"");
    format!("medida x.m:; {lines}\n").replace("; ", "\n    ")
}

fn as_text(text: &str) -> Value {
    json!({"texto": text, "formato": "oracle"})
}

/// Objects may have more fields than expected.
fn contains(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => (expected.iter())
            .all(|(name, value)| actual.get(name).is_some_and(|it| contains(it, value))),
        (Value::Array(actual), Value::Array(expected)) => {
            let mut pairs = actual.iter().zip(expected);
            actual.len() == expected.len() && pairs.all(|(one, other)| contains(one, other))
        }
        _ => actual == expected,
    }
}

/// `calls.jsonl` holds the answers of oracle-mcp 0.1.3 about the sample.
#[track_caller]
fn assert_answers_as_recorded(oracle: &mut Oracle, ignored: &[&str]) {
    for line in include_str!("../../oracle/calls.jsonl").lines() {
        let mut call: Value = serde_json::from_str(line).unwrap();
        let arguments = call["arguments"].take();
        let result = (oracle.server).call(call["tool"].as_str().unwrap(), arguments);
        match call["error_code"].as_str() {
            _ if ignored.iter().any(|field| line.contains(field)) => {}
            Some(code) => assert_error(&result, code, ""),
            None => assert!(
                contains(&result["structuredContent"], &call["result"]),
                "{line}\n{result}"
            ),
        }
    }
}
