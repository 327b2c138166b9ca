//! The tool's arguments.

use serde_json::json;

use super::{CAP_SET, CUBE, Lab, PACKING};
use crate::mcp::client::text;

#[test]
fn register_measures_the_score_and_the_behavior_itself() {
    let lab = Lab::new();
    let mut server = lab.server();
    let mut register = |program: &str| {
        let call = json!({"action": "register", "problem_id": CAP_SET, "program_src": program,
            "timeout_s": 1e300});
        server.result("funsearch", call)
    };
    assert_eq!(register("not a program")["accepted"], false);
    let report = register(&format!("\u{feff}{CUBE}"));
    assert_eq!(report["global_best_score"], 16.0, "{report}");
    let elite = json!({"cell": "5,5", "score": 16.0, "program": CUBE});
    assert_eq!(lab.status(CAP_SET)["elites"], json!([elite]));
    let call = json!({"action": "status", "problem_id": CAP_SET, "top_k": 20.0});
    assert_eq!(server.result("funsearch", call), lab.status(CAP_SET));
}

#[test]
fn a_bad_call_names_its_fault() {
    let lab = Lab::new();
    let mut server = lab.server();
    for (name, value, complaint) in [
        ("action", json!("run"), "expected one of `evaluate`"),
        ("problem_id", json!("../x"), "expected `cap_set` or"),
        ("problem_id", json!(PACKING), "only cap_set has a dimension"),
        ("dimension", json!(0), "from 1 to 8"),
        ("dimension", json!(9), "from 1 to 8"),
        ("program_src", json!(null), "`program_src` is needed"),
        ("program_src", json!("#".repeat(65537)), "longer than 65536"),
        ("timeout_s", json!(0), "more than 0 seconds"),
        ("timeout_s", json!(-1.5), "more than 0 seconds"),
        ("top_k", json!(-1), "top_k: expected a whole number"),
        ("python", json!("python3"), "unknown field `python`"),
        ("score", json!(99999), "unknown field `score`"),
    ] {
        let mut call = json!({"action": "evaluate", "problem_id": CAP_SET, "dimension": 3,
            "program_src": CUBE});
        call[name] = value;
        let result = server.call("funsearch", call);
        assert_eq!(result["isError"], true, "{result}");
        assert!(text(&result, 0).contains(complaint), "{result}");
    }
}
