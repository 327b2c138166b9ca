//! How terms are read from JSON and from the command line.

use serde_json::{Value, json};

use super::{User, line, matches};
use crate::mcp::client::text;
use crate::support::Run;

#[test]
fn a_json_number_is_taken_whole_or_refused() {
    let large = [10u64.pow(18), (1 << 53) + 1, u64::MAX, 5];
    let user = User::with(&[line(1, &large), line(2, &[-1, 0, 2, 3])]);
    let mut server = user.server();
    let tools = server.request("tools/list", json!({}));
    let mut tools = tools["result"]["tools"].as_array().unwrap().iter();
    let tool = tools.find(|tool| tool["name"] == "identify_sequence");
    let schema = &tool.unwrap()["inputSchema"];
    assert_eq!(schema["properties"]["terms"]["type"], "array");
    assert_eq!(schema["required"], json!(["terms"]));
    let mut call = |terms: &str| {
        // As text, since `json!` would round the numbers first.
        let call = format!(r#"{{"name":"identify_sequence","arguments":{{"terms":{terms}}}}}"#);
        server.write(
            format!(r#"{{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{call}}}"#) + "\n",
        );
        server.next()["result"].take()
    };
    let found = |result: Value| matches(&result["structuredContent"]);
    assert_eq!(found(call(&json!(large).to_string())), ["A000001 exact 0"]);
    assert_eq!(
        found(call(r#"[-1.0, -0.0, " +2", 3e0]"#)),
        ["A000002 exact 0"]
    );
    let as_one_string = json!(json!(large).to_string()).to_string();
    assert_eq!(found(call(&as_one_string)), ["A000001 exact 0"]);
    assert!(found(call("[1, 2, 3, 9007199254740993]")).is_empty());
    let too_long = format!("[1, 2, 3, \"{}\"]", "7".repeat(2001));
    for (terms, cause) in [
        (
            "[1, 2, 3, 18446744073709551617]",
            "term 4 is a number too large",
        ),
        (
            "[1, 9007199254740993.0, 3, 4]",
            "term 2 is a number too large",
        ),
        // What JavaScript sends for 12345678901234567891.
        ("[12345678901234567000, 2, 3, 4]", "send it as a string"),
        (
            "[1, 2.5, 3, 4]",
            "term 2 is not an integer in plain digits: `2.5`",
        ),
        (r#"[1, 2, "1e3", 4]"#, "term 3 is not an integer"),
        (r#"[1, 2, "1_0", 4]"#, "term 3 is not an integer"),
        ("[1, 2, 3, null]", "term 4 is not an integer"),
        (
            "[1, 2, 3]",
            "between 4 and 1000 terms are needed, but there are 3",
        ),
        (&json!(vec![1; 1001]).to_string(), "but there are 1001"),
        (&json!("1 ".repeat(1001)).to_string(), "but there are 1001"),
        ("1234", "the terms must be a list"),
        (&too_long, "term 4 has more than 2000 digits"),
        (r#"[1, 2, 3, 4], "max_results": 0"#, "between 1 and 50"),
        (
            r#"[1, 2, 3, 4], "data_dir": "x""#,
            "unknown field `data_dir`",
        ),
    ] {
        let result = call(terms);
        assert_eq!(result["isError"], true, "{result}");
        assert!(text(&result, 0).contains(cause), "{result}");
    }
}

#[test]
fn the_command_reads_terms_as_they_are_pasted() {
    let user = User::with(&[line(1, &[-1, 2, -30, 400, 500])]);
    let expected = user
        .server()
        .result("identify_sequence", json!({"terms": [-1, 2, -30, 400]}));
    assert_eq!(matches(&expected), ["A000001 exact 0"]);
    for terms in [
        "-1 2 -30 400 --max-results 3",
        "-- -1,2,-30,400",
        "-1, 2, -30, 400 --max-results 3",
        "--max-results 3 -1,2,-30,400",
        "[-1, 2,-30,400]",
        r#"["-1","2","-30","400"]"#,
        "['-1', '2', '-30', '400']",
        ",-1,2,-30,400,",
        "..., –1, 2, –30, 400",
        "-1,2,\r\n-30,400",
        "{−1;2;−30;400}",
        "−1, 2, −30, 400, ...",
    ] {
        let run = user.run(&format!("numeric sequence {terms}"));
        assert_eq!(
            (run.json(), run.code),
            (expected.clone(), Some(0)),
            "{terms}"
        );
    }
    let mut command = user.command();
    command.args(["numeric", "sequence", "-"]);
    let run = Run::with_stdin(&mut command, "\u{feff}-1\r\n2\r\n-30\r\n400\r\n");
    assert_eq!(run.json(), expected);
    for (terms, cause) in [
        ("1, 22, 333, 4,444", "`4,444` may be one term or several"),
        ("1,10,100,1,000", "term 5 is not an integer"),
        ("1,100\n2,200\n3,300", "`1,100` may be one term or several"),
        ("1,22, 333, 4,444", "`4,444` may be one term or several"),
        (r#"["1","22","333","4,444"]"#, "term 4 is not an integer"),
        (".5 1 2 3", "term 1 is not an integer"),
        ("[]", "but there are 0"),
        ("1,2,,4,5", "term 3 is not an integer"),
        ("1 2 3 ... 9", "term 4 is not an integer"),
    ] {
        user.run(&format!("numeric sequence {terms}"))
            .assert_failed(1, cause);
    }
}
