//! The two tools: their arguments, their results and their failures.

use std::fs::{self, File};
use std::io::Write;

use serde_json::{Value, json};

use super::client::{Server, text};
use crate::ledger::{row, rows};
use crate::support::Scratch;

fn listed_tools(server: &mut Server) -> Vec<Value> {
    let mut reply = server.request("tools/list", json!({}));
    serde_json::from_value(reply["result"]["tools"].take()).unwrap()
}

#[test]
fn exactly_two_tools_are_listed_and_only_stats_is_read_only() {
    let scratch = Scratch::new();
    let tools = listed_tools(&mut Server::start(&scratch));
    let names: Vec<_> = tools.iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["stats", "verify"]);
    for (tool, read_only) in tools.iter().zip([true, false]) {
        let hints = json!({
            "readOnlyHint": read_only, "idempotentHint": read_only,
            "destructiveHint": false, "openWorldHint": false,
        });
        assert_eq!(tool["annotations"], hints);
        // Claude Code cuts off the rest.
        assert!(tool["description"].as_str().unwrap().len() <= 2048);
    }
    assert_eq!(tools[1]["inputSchema"]["required"], json!(["expression"]));
}

#[test]
fn every_example_in_the_description_is_valid() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let tools = listed_tools(&mut server);
    let description = tools[1]["description"].as_str().unwrap().lines();
    let first_list = description.skip_while(|line| !line.starts_with("- "));
    let examples: Vec<_> = first_list
        .map_while(|line| line.strip_prefix("- "))
        .collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let answer = server.verify(example);
        assert_eq!(answer["verdict"], "VALID", "{example}: {answer}");
    }
}

#[test]
fn a_bad_argument_is_a_tool_error_that_names_it() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let timeout = |value: Value| json!({"expression": "1 = 1", "timeout_ms": value});
    let whole_number = "timeout_ms: expected a whole number";
    let cases = [
        ("verify", json!({}), "missing field `expression`"),
        (
            "verify",
            json!({"claim": "1 = 1"}),
            "unknown field `claim`, expected one of",
        ),
        (
            "verify",
            json!({"expression": 7}),
            "expression: invalid type: integer",
        ),
        (
            "verify",
            json!({"expression": "1 = 1", "context": []}),
            "context: invalid type",
        ),
        ("verify", timeout(json!("5s")), whole_number),
        ("verify", timeout(json!(-1)), whole_number),
        ("verify", timeout(json!(2.5)), whole_number),
        ("verify", timeout(json!("9".repeat(100_000))), whole_number),
        (
            "stats",
            json!({"ledger": "other.jsonl"}),
            "unknown field `ledger`",
        ),
        ("stats", json!({"d_fumt8": "yes"}), "d_fumt8: invalid type"),
        (
            "stats",
            json!({"until": "today"}),
            "until: \"today\" is neither a date",
        ),
    ];
    for (tool, arguments, cause) in cases {
        let result = server.call(tool, arguments);
        assert_eq!(result["isError"], true, "{result}");
        assert!(text(&result, 0).contains(cause), "{result}");
        assert!(text(&result, 0).len() <= 1000);
    }
    assert_eq!(scratch.ledger_rows().len(), 0);

    let reply = server.request("tools/call", json!({"name": "prove"}));
    let message = "unknown tool `prove`; there are: stats, verify";
    assert_eq!(reply["error"], json!({"code": -32602, "message": message}));
}

#[test]
fn null_means_absent_and_a_timeout_is_capped_below_a_clients_patience() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let cases = [
        (json!(30000.0), json!(30000)),
        (json!(600_000), json!(50000)),
        (json!(1e300), json!(50000)),
        (Value::Null, Value::Null),
    ];
    for (asked, used) in cases {
        let arguments = json!({"expression": "1 = 1", "context": null, "timeout_ms": asked});
        assert_eq!(server.result("verify", arguments)["verdict"], "VALID");
        assert_eq!(scratch.ledger_rows().last().unwrap()["timeout_ms"], used);
    }
}

#[test]
fn an_unrecorded_answer_comes_with_a_warning_until_the_ledger_is_back() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let obstacle = scratch.path().join("ledger.jsonl");
    fs::create_dir(&obstacle).unwrap();
    let arguments = json!({"expression": "1 + 1 = 2", "timeout_ms": 50000});
    let result = server.call("verify", arguments.clone());
    assert_eq!(result["isError"], false);
    assert_eq!(result["structuredContent"]["verdict"], "VALID");
    assert!(text(&result, 0).starts_with(r#"{"verdict":"VALID""#));
    let warning = text(&result, 1);
    assert!(
        warning.contains("not recorded: cannot write the ledger"),
        "{warning}"
    );
    assert!(warning.contains("Is a directory"), "{warning}");
    let cause = result["structuredContent"]["unrecorded"].as_str().unwrap();
    assert!(cause.contains("Is a directory"), "{cause}");
    assert!(text(&result, 0).contains(cause));
    assert_eq!(server.call("stats", json!({}))["isError"], true);

    fs::remove_dir(obstacle).unwrap();
    assert_eq!(server.call("verify", arguments)["content"].get(1), None);
    assert_eq!(scratch.ledger_rows().len(), 1);
    assert!(server.finish().stderr.contains(warning));
}

#[test]
fn every_tool_that_records_says_in_its_result_when_it_could_not() {
    let scratch = Scratch::new();
    let options = ["mcp", "--tools", "proof,education", "--ledger", "."];
    let mut server = Server::spawn(scratch.command().args(options));
    server.initialize("2025-06-18");
    let tools = listed_tools(&mut server);
    for (name, arguments) in [
        ("verify", json!({"expression": "1 = 1"})),
        ("escalate", json!({"expression": "1 = 1"})),
        ("verify_formal", json!({"statement": "1 = 1"})),
        ("locate_first_error", json!({"steps": ["1 = 1"]})),
        ("boundary_report", json!({"steps": ["1 = 1"]})),
    ] {
        let result = server.call(name, arguments);
        let cause = result["structuredContent"]["unrecorded"].to_string();
        assert!(cause.contains("cannot write the ledger"), "{result}");
        let tool = tools.iter().find(|tool| tool["name"] == name).unwrap();
        let schema = &tool["outputSchema"];
        assert_eq!(schema["properties"]["unrecorded"]["type"], "string");
        assert!(!schema["required"].to_string().contains("unrecorded"));
    }
}

#[test]
fn stats_fails_on_a_file_of_which_it_can_read_no_row() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    let saved = format!("\u{feff}{}", rows("VALID", 2));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content, fault) in [
        (&*utf16, "in UTF-8"),
        (b"\n{\"account\":7}\n", "line 2 has no verdict"),
    ] {
        scratch.write("ledger.jsonl", content);
        let result = server.call("stats", json!({}));
        assert_eq!(result["isError"], true, "{result}");
        assert!(
            text(&result, 0).contains("no line of it can be counted"),
            "{result}"
        );
        assert!(text(&result, 0).contains(fault), "{result}");
        scratch.run(&["stats"]).assert_failed(1, fault);
    }
    scratch.write("ledger.jsonl", rows("VALID", 1) + "junk");
    let stats = server.result("stats", json!({"since": "2030-01-01"}));
    assert_eq!([&stats["total"], &stats["malformed_lines"]], [0, 1]);
}

#[test]
fn stats_takes_the_commands_options_and_gives_its_result() {
    let scratch = Scratch::new();
    let days = [
        "2026-08-21T12:00:00Z",
        "2026-08-22T12:00:00Z",
        "2026-08-23T12:00:00Z",
    ];
    scratch.write(
        "ledger.jsonl",
        days.map(|day| row(day, "VALID")).concat() + "junk\n",
    );
    let mut server = Server::start(&scratch);
    assert_eq!(server.result("stats", json!({}))["total"], 3);
    let day = "2026-08-22";
    let stats = server.result(
        "stats",
        json!({"since": day, "until": day, "d_fumt8": true}),
    );
    assert_eq!(stats["total"], 1);
    assert_eq!(stats["malformed_lines"], 1);
    assert_eq!(stats["first_malformed_line"], 4);
    let command = ["stats", "--since", day, "--until", day, "--d-fumt8"];
    assert_eq!(stats, scratch.run(&command).json());
    assert!(
        server
            .finish()
            .stderr
            .contains("skipped 1 malformed row: line 4")
    );
}

#[test]
fn stats_keeps_up_with_whatever_happens_to_the_file() {
    let scratch = Scratch::new();
    let path = scratch.write("ledger.jsonl", rows("VALID", 100));
    let append = |text: &str| {
        let mut file = File::options().append(true).open(&path).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    };
    let mut server = Server::start(&scratch);
    let mut expect = |valid: u64, invalid: u64| {
        let stats = server.result("stats", json!({}));
        assert_eq!([&stats["valid"], &stats["invalid"]], [valid, invalid]);
    };
    expect(100, 0);
    append("{\"verdict\":\"INV");
    expect(100, 0);
    append("ALID\"}");
    expect(100, 1);
    append(&format!("\n{}", rows("VALID", 1)));
    expect(101, 1);
    // Truncated in place, and then grown past its old length.
    fs::write(&path, rows("INVALID", 300)).unwrap();
    expect(0, 300);
    // Replaced by a longer file that differs only far from both ends.
    let edited = rows("INVALID", 150) + &rows("VALID", 1).replace('\n', "  \n");
    fs::rename(scratch.write("new", edited + &rows("INVALID", 150)), &path).unwrap();
    expect(1, 300);
    fs::write(&path, rows("VALID", 2)).unwrap();
    expect(2, 0);
    fs::remove_file(&path).unwrap();
    expect(0, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_later_stats_call_reads_only_the_new_rows() {
    let scratch = Scratch::new();
    let old_rows = rows("VALID", 20_000);
    scratch.write("ledger.jsonl", &old_rows);
    // With no harness, nothing else is being read in the background.
    let mut command = scratch.command();
    let mut server = Server::spawn(command.env("REI_CHECKER_LEAN_BINARY", "none").arg("mcp"));
    server.initialize("2025-06-18");
    let bytes_read = |server: &Server| -> usize {
        let counters = fs::read_to_string(format!("/proc/{}/io", server.id())).unwrap();
        counters.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    assert_eq!(server.result("stats", json!({}))["total"], 20_000);
    server.verify("1 + 1 = 2");
    let before = bytes_read(&server);
    assert_eq!(server.result("stats", json!({}))["total"], 20_001);
    assert!(bytes_read(&server) - before < old_rows.len() / 20);
}
