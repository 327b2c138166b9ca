//! Arguments reach the tools as the client wrote them, wherever they stand in its message.

use serde_json::{Value, json};

use super::{Oracle, as_text, measure};
use crate::mcp::client::text;

/// It would be rounded if the arguments were not taken verbatim.
const LARGE: &str = "1000000000000000000000000000001";

/// The reply to an evaluation of one row, whose `n` and `note` are given as JSON text.
fn reply(oracle: &mut Oracle, n: &str, note: &str, meta: &Value) -> Value {
    let measure = as_text(&measure("de t a; resumen max(a.n)"));
    let evidence = format!(r#"{{"t": [{{"note": {note}, "n": {n}}}]}}"#);
    let arguments = format!(r#""arguments" : {{"medida": {measure}, "evidencia": {evidence}}}"#);
    let params = format!(r#"{{"_meta": {meta}, {arguments}, "name": "oracle_evaluate"}}"#);
    let message = format!(r#"{{"method":"tools/call","params":{params},"jsonrpc":"2.0","id":7}}"#);
    oracle.server.write(message + "\n");
    oracle.server.next()
}

#[test]
fn no_text_hides_where_the_arguments_end() {
    let mut oracle = Oracle::start();
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..200 {
        let mut noise = |most| -> String {
            let picks = 0..random.usize(..most);
            (picks.filter_map(|_| random.choice(['{', '}', '"', '\\', '\n', 'é']))).collect()
        };
        let (note, meta) = (json!(noise(8)), json!({"x": {"y": noise(250)}}));
        let result = reply(&mut oracle, LARGE, &note.to_string(), &meta)["result"].take();
        let exact = format!(r#""valor":{LARGE},"#);
        assert!(text(&result, 0).contains(&exact), "{meta}\n{result}");
        assert_eq!(
            result["structuredContent"]["testigos"][0]["a"]["note"],
            note
        );
    }
}

#[test]
fn arguments_that_are_not_json_are_a_fault_of_the_message() {
    let mut oracle = Oracle::start();
    for n in ["NaN", "1,", "[1", "{", "}", "\"", "01"] {
        let error = reply(&mut oracle, n, "0", &json!({}))["error"].take();
        assert_eq!(error["code"], -32700, "{n}");
        let message = error["message"].as_str().unwrap();
        assert!(message.starts_with("the message is not JSON"), "{message}");
    }
    let sound = reply(&mut oracle, "1", "0", &json!({}));
    assert_eq!(sound["result"]["structuredContent"]["valor"], 1);
}
