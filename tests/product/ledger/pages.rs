//! `ledger` and `ledger_query`.

use std::fs::{self, File};
use std::io::Write;

use serde_json::{Value, json};

use crate::mcp::client::{Server, text};
use crate::support::{Run, Scratch};

const FIXTURE: &str = include_str!("../../fixtures/ledger-0.4.0.jsonl");

/// Each row's `elapsed_ms` is its name.
const MIXED: &str = r#"{"ts_utc":"2026-08-01T00:00:00Z","expression_normalized":"Nat.Prime 7","verdict":"VALID","elapsed_ms":1}
{"ts_utc":"2026-08-02T23:59:59Z","expression_normalized":"\u2200 n : \u2115, n < 5","verdict":"INVALID","elapsed_ms":2,"detail":"n = 5"}
{"ts_utc":"2026-08-03T00:00:00Z","expression_normalized":"f 1 = 1","verdict":"UNDECIDED","elapsed_ms":3,"reason_code":"TIMEOUT","context":"def f (n : ℕ) :=\n  n"}
{"ts_utc":"2026-08-04T00:00:00Z","expression_normalized":"\"a.*\" = s","verdict":"UNDECIDED","elapsed_ms":4,"later_field":[1]}
{"ts_utc":"2026-08-05T00:00:00Z","expression_normalized":"1 < 2","verdict":"VALID","elapsed_ms":5,"tool":"verify_formal","proof":"by omega"}
"#;

fn with_ledger(content: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("ledger.jsonl", content);
    scratch
}

fn run(scratch: &Scratch, options: &[&str]) -> Run {
    Run::of(scratch.command().arg("ledger").args(options))
}

fn names(page: &Value) -> Vec<u64> {
    let rows = page["rows"].as_array().unwrap().iter();
    rows.map(|row| row["elapsed_ms"].as_u64().unwrap())
        .collect()
}

fn numbered(name: u64, claim: &str) -> String {
    let row = json!({"expression_normalized": claim, "verdict": "VALID", "elapsed_ms": name});
    format!("{row}\n")
}

/// Every page, with `between` run after each.
fn pages(scratch: &Scratch, options: &[&str], mut between: impl FnMut()) -> Vec<Value> {
    let mut pages = vec![run(scratch, options).json()];
    while let Some(cursor) = pages.last().unwrap()["next_cursor"].as_str() {
        between();
        pages.push(run(scratch, &[options, &["--cursor", cursor]].concat()).json());
    }
    pages
}

#[test]
fn each_filter_picks_its_rows() {
    let scratch = with_ledger(MIXED);
    let cases: [(&[&str], &[u64]); 17] = [
        (&[], &[1, 2, 3, 4, 5]),
        (&["--newest-first"], &[5, 4, 3, 2, 1]),
        (&["--verdict", "VALID"], &[1, 5]),
        (&["--verdict", "invalid"], &[2]),
        (&["--reason-code", "TIMEOUT"], &[3]),
        (&["--reason", "unclassified"], &[4]),
        (&["--since", "2026-08-02", "--until", "2026-08-03"], &[2, 3]),
        (&["--until", "2026-08-03T08:59:59+09:00"], &[1, 2]),
        (&["--tool", "verify_formal"], &[5]),
        (&["--tool", "verify", "--verdict", "VALID"], &[1]),
        (&["--text", "nat.PRIME"], &[1]),
        (&["--text", "n : ℕ"], &[2, 3]),
        (&["--text", ":=   n"], &[3]),
        (&["--text", "\"a.*\""], &[4]),
        (&["--text", "n = 5"], &[2]),
        (&["--text", "omega"], &[5]),
        (&["--text", "verdict"], &[]),
    ];
    for (options, expected) in cases {
        let page = run(&scratch, options).json();
        assert_eq!(names(&page), expected, "{options:?}");
        assert_eq!(page.get("next_cursor"), None, "{options:?}");
    }
}

#[test]
fn rows_come_back_as_stored_from_a_file_or_a_pipe() {
    let scratch = with_ledger(FIXTURE);
    let stored = json!(scratch.ledger_rows());
    assert_eq!(run(&scratch, &["--full"]).json()["rows"], stored);
    let piped = "cat ledger.jsonl | \"$0\" ledger --full --ledger /dev/stdin";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", piped, crate::support::BINARY]);
    let page = Run::of(shell.current_dir(scratch.path())).json();
    assert_eq!(page["rows"], stored);
}

#[test]
fn appends_between_pages_neither_repeat_nor_hide_a_row() {
    for (order, expected) in [
        (&[][..], (1..=9).collect::<Vec<u64>>()),
        (&["--newest-first"], (1..=7).rev().collect()),
    ] {
        let scratch = with_ledger((1..=7).map(|n| numbered(n, "x")).collect::<String>());
        let path = scratch.path().join("ledger.jsonl");
        let mut file = File::options().append(true).open(path).unwrap();
        let mut last = 7;
        let pages = pages(&scratch, &[order, &["--limit", "3"]].concat(), || {
            last += 1;
            file.write_all(numbered(last, "x").as_bytes()).unwrap();
        });
        assert_eq!(pages.iter().flat_map(names).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn both_orders_find_every_match_and_count_each_bad_line_once() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut content, mut expected, mut malformed) = (String::from("\u{feff}"), Vec::new(), 0);
    for name in 0..1500 {
        let length = if name % 500 == 1 { 600_000 } else { 900 };
        let padding = "é".repeat(random.usize(length / 2..length));
        match random.u8(..20) {
            0 => {
                expected.push(name);
                content += &numbered(name, &format!("{padding} needle")).replace('\n', "\r\n");
            }
            1 => {
                malformed += 1;
                content += &format!("{{\"expression_normalized\":\"{padding}\n\n");
            }
            _ => content += &numbered(name, &padding),
        }
    }
    expected.push(1500);
    let scratch = with_ledger(content + numbered(1500, "needle").trim_end());
    for order in [&[][..], &["--newest-first"]] {
        let pages = pages(&scratch, &[order, &["--text", "needle"]].concat(), || ());
        assert_eq!(pages.iter().flat_map(names).collect::<Vec<_>>(), expected);
        let passed_over = pages.iter().map(|page| page["malformed_lines"].as_u64());
        assert_eq!(passed_over.sum::<Option<u64>>(), Some(malformed));
        expected.reverse();
    }
}

#[test]
fn a_page_of_long_rows_is_bounded_and_says_what_it_cut() {
    let rows = (0..100).map(|name| numbered(name, &"∀".repeat(5000)));
    let scratch = with_ledger(rows.collect::<String>());
    let pages = pages(&scratch, &["--limit", "1000"], || ());
    assert!(pages.iter().all(|page| page.to_string().len() < 66_000));
    assert!(pages.iter().flat_map(names).eq(0..100));
    let row = &pages[0]["rows"][0];
    assert_eq!(row["expression_normalized"], "∀".repeat(1000) + "…");
    assert_eq!(row["shortened"], json!(["expression_normalized"]));
}

#[test]
fn a_cursor_that_would_mislead_is_refused() {
    let scratch = with_ledger(MIXED);
    let page = run(&scratch, &["--limit", "1"]).json();
    let cursor = page["next_cursor"].as_str().unwrap();
    let resume = |options: &[&str]| run(&scratch, &[&["--cursor", cursor], options].concat());
    assert_eq!(names(&resume(&["--limit", "2"]).json()), [2, 3]);
    resume(&["--verdict", "VALID"]).assert_failed(1, "other filters");
    resume(&["--newest-first"]).assert_failed(1, "other order");
    let cut = &cursor[..cursor.len() - 1];
    run(&scratch, &["--cursor", cut]).assert_failed(1, "not a `next_cursor`");
    for replacement in [FIXTURE, ""] {
        scratch.write("ledger.jsonl", replacement);
        resume(&[]).assert_failed(1, "replaced or rewritten");
    }
    fs::remove_file(scratch.path().join("ledger.jsonl")).unwrap();
    resume(&[]).assert_failed(1, "replaced or rewritten");
    let empty = json!({"rows": [], "malformed_lines": 0});
    assert_eq!(run(&scratch, &[]).json(), empty);
}

#[test]
fn bad_filters_and_lines_are_named() {
    let scratch = with_ledger(MIXED);
    run(&scratch, &["--verdict", "true"]).assert_failed(64, "`VALID`, `INVALID`");
    run(&scratch, &["--reason", "slow"]).assert_failed(64, "`TIMEOUT`");
    run(&scratch, &["--limit", "0"]).assert_failed(64, "1..=1000");
    let junk = run(&with_ledger("{}\n[]"), &[]);
    assert!(
        junk.stderr.contains("2; the first one met has no verdict"),
        "{junk:?}"
    );
    let reversed = ["--since", "2026-08-02", "--until", "2026-08-01"];
    run(&scratch, &reversed).assert_failed(1, "since is later than until");
}

#[test]
fn the_tool_gives_the_command_s_pages_and_adds_no_row() {
    let scratch = with_ledger(MIXED);
    let mut server = Server::spawn(scratch.command().args(["mcp", "--tools", "ledger"]));
    server.initialize("2025-06-18");
    let first = server.result(
        "ledger_query",
        json!({"verdict": "UNDECIDED", "limit": 1.0}),
    );
    let options = ["--verdict", "UNDECIDED", "--limit", "1"];
    assert_eq!(first, run(&scratch, &options).json());
    let arguments = json!({"verdict": "UNDECIDED", "cursor": first["next_cursor"], "text": null});
    assert_eq!(names(&server.result("ledger_query", arguments)), [4]);
    for (arguments, complaint) in [
        (json!({"limit": 1001}), "limit: expected a whole number"),
        (json!({"since": "yesterday"}), "neither a date"),
        (json!({"ledger": "other.jsonl"}), "unknown field `ledger`"),
    ] {
        let result = server.call("ledger_query", arguments);
        assert_eq!(result["isError"], true);
        assert!(text(&result, 0).contains(complaint), "{result}");
    }
    assert_eq!(scratch.ledger_rows().len(), 5);
}
