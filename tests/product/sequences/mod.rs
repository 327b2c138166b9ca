//! `identify_sequence` and `data`, on files in the OEIS's format that the tests compute.

mod data;
mod matching;
mod terms;

use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;

use dashu_int::IBig;
use serde_json::{Value, json};

use crate::mcp::client::Server;
use crate::support::{Run, Scratch, gzip};

/// A user with a data folder of their own.
struct User(Scratch);

impl User {
    fn new() -> Self {
        Self(Scratch::new())
    }

    /// One who has added these lines.
    fn with(lines: &[String]) -> Self {
        let user = Self::new();
        user.add(lines);
        user
    }

    fn command(&self) -> Command {
        self.0.command_at_home()
    }

    fn run(&self, words: &str) -> Run {
        Run::of(self.command().args(words.split(' ')))
    }

    /// Returns the index's path.
    #[track_caller]
    fn add(&self, lines: &[String]) -> PathBuf {
        let text = format!("# made for a test\n{}", lines.concat());
        self.0.write("stripped.gz", gzip(&text));
        let summary = self.run("data add oeis stripped.gz --replace").json();
        summary["path"].as_str().unwrap().into()
    }

    fn server(&self) -> Server {
        let mut server = Server::spawn(self.command().args(["mcp", "--tools", "numeric"]));
        server.initialize("2025-06-18");
        server
    }
}

fn line(number: usize, terms: &[impl Display]) -> String {
    let terms: String = terms.iter().map(|term| format!("{term},")).collect();
    format!("A{number:06} ,{terms}\n")
}

/// Each term is the sum of the two before.
fn recurrence(first: i32, second: i32, count: usize) -> Vec<IBig> {
    let start = (IBig::from(first), IBig::from(second));
    let pairs = std::iter::successors(Some(start), |(a, b)| Some((b.clone(), a + b)));
    pairs.map(|pair| pair.0).take(count).collect()
}

#[track_caller]
fn ask(server: &mut Server, terms: &[impl Display]) -> Value {
    let terms: Vec<_> = terms.iter().map(ToString::to_string).collect();
    server.result(
        "identify_sequence",
        json!({"terms": terms, "max_results": 50}),
    )
}

/// Each match as `A000045 exact 3`, where the number is the offset.
fn matches(answer: &Value) -> Vec<String> {
    let all = answer["matches"].as_array().unwrap();
    assert_eq!(answer["identified"], !all.is_empty());
    let brief = |one: &Value| format!("{} {} {}", one["a_number"], one["kind"], one["offset"]);
    all.iter().map(|one| brief(one).replace('"', "")).collect()
}
