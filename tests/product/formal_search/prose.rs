//! Checklists of theorems in English. The cases are model-labelled.

use serde_json::{Value, json};

use super::{assert_refused, each, server};
use crate::mcp::client::Server;
use crate::support::{Run, Scratch};

const TOOL: &str = "applicability_checklist";

fn checklist(server: &mut Server, text: &str) -> Value {
    server.result(TOOL, json!({"candidate_statement": text}))
}

fn outline(part: &Value) -> Value {
    json!([each(&part["preconditions"], "text"), part["conclusion"]])
}

fn cases() -> impl Iterator<Item = Value> {
    let lines = include_str!("../../checklists/prose.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn conditions_are_split_from_each_other_and_from_the_conclusion() {
    let scratch = Scratch::new();
    let mut server = server(&scratch, &[]);
    for case in cases() {
        let list = checklist(&mut server, case["text"].as_str().unwrap());
        assert_eq!(list["method"], "heuristic");
        assert_eq!(
            outline(&list),
            json!([case["preconditions"], case["conclusion"]])
        );
        let parts = list["cases"].as_array().into_iter().flatten();
        let expected = case.get("cases").cloned().unwrap_or(json!([]));
        assert_eq!(parts.map(outline).collect::<Value>(), expected);
    }
}

#[test]
fn it_needs_no_lean_and_reads_text_however_it_was_typed() {
    let scratch = Scratch::new();
    let run = |text: &str| {
        let mut command = scratch.command();
        command.env_clear().env("HOME", scratch.path());
        Run::with_stdin(command.args(["search", "checklist", "-"]), text).json()
    };
    let clean = run("Let f be an étale flat map. Then f is open.");
    let texts = ["f is a map", "f is étale", "f is flat"];
    assert_eq!(each(&clean["preconditions"], "text"), texts);
    let typed = "\u{feff}Let\u{a0}f be an e\u{301}tale\r\n\tfl\u{ad}at map.  Then f is open\r\n";
    assert_eq!(run(typed), clean);
}

#[test]
fn any_jumble_gets_an_answer_and_too_much_is_refused() {
    let scratch = Scratch::new();
    let mut server = server(&scratch, &[]);
    let texts: Vec<String> = cases()
        .map(|case| case["text"].as_str().unwrap().to_owned())
        .collect();
    let mut words: Vec<&str> = texts.iter().flat_map(|text| text.split(' ')).collect();
    words.extend(
        [
            "$",
            "(",
            "]",
            ",",
            ".",
            "\\item",
            "\\begin{enumerate}",
            "\\end{enumerate}",
            "é",
            "a",
            "and",
        ]
        .repeat(20),
    );
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..500 {
        let mut jumble = || {
            let chosen = (0..random.usize(1..25)).map(|_| words[random.usize(..words.len())]);
            chosen.collect::<Vec<_>>().join(" ")
        };
        let arguments =
            json!({"problem": jumble(), "candidate_statement": jumble(), "language": "prose"});
        let list = server.result("mapping_scaffold", arguments.clone())["checklist"].take();
        assert!(
            each(&list["preconditions"], "text")
                .iter()
                .all(|text| !text.is_empty()),
            "{arguments}"
        );
    }
    let long = format!("Let {}x > 0.", "x > 1, ".repeat(600));
    assert_refused(
        &mut server,
        TOOL,
        json!({"candidate_statement": long}),
        "more than 500 conditions",
    );
}
