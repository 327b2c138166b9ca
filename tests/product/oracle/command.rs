//! `rei-checker oracle`.

use serde_json::json;

use super::{Oracle, as_text, measure, sample};
use crate::support::Run;

#[test]
fn each_command_prints_what_its_tool_returns() {
    let mut oracle = Oracle::start();
    let (id, text) = ("build.slowest_test", measure("de test t"));
    let evidence = json!({"test": [{"ms": 501}]});
    let cases = json!([{"id": "a", "espera": "rojo", "evidencia": evidence}]);
    oracle
        .scratch
        .write("evidence", format!("\u{feff}{evidence:#}"));
    oracle.scratch.write("cases", cases.to_string());
    oracle.scratch.write("measure", &text);
    for (command, code, tool, arguments) in [
        ("catalog", 0, "effective_catalog", json!({})),
        ("catalog ID", 0, "effective_catalog", json!({"ids": [id]})),
        (
            "evaluate --measure-file measure --evidence evidence",
            0,
            "evaluate",
            json!({"medida": as_text(&text), "evidencia": evidence}),
        ),
        (
            "challenge ID --cases cases --no-corpus",
            0,
            "challenge",
            json!({"medida": {"id": id}, "casos": cases, "usar_evidencia_del_proyecto": false}),
        ),
        (
            "judge ID --evidence evidence",
            3,
            "judge",
            json!({"evidencia": evidence, "ids": [id]}),
        ),
        (
            "tasks list --closed --tag tests",
            0,
            "tasks",
            json!({"accion": "listar", "estado": "CERRADA", "etiqueta": "tests"}),
        ),
        (
            "tasks view names",
            0,
            "tasks",
            json!({"accion": "ver", "id": "names"}),
        ),
        (
            "tasks search shadow",
            0,
            "tasks",
            json!({"accion": "buscar", "texto": "shadow"}),
        ),
        (
            "tasks facts --git",
            0,
            "tasks",
            json!({"accion": "hechos", "git": true}),
        ),
    ] {
        let command = format!("oracle {command} --project project").replace("ID", id);
        let run = oracle.scratch.run(&Vec::from_iter(command.split(' ')));
        assert_eq!(
            (run.code, run.json()),
            (Some(code), oracle.ask(tool, arguments)),
            "{command}"
        );
    }
}

#[test]
fn judging_reads_stdin_and_fingerprints_the_evidence_not_its_layout() {
    let scratch = sample();
    let judge = |evidence: &str| {
        let mut command = scratch.command();
        command.current_dir(scratch.path().join("project"));
        Run::with_stdin(
            command.args(["oracle", "judge", "build.slowest_test", "--evidence", "-"]),
            evidence,
        )
    };
    let print = |rows: &str| {
        let run = judge(&format!(r#"{{"test": [{rows}]}}"#));
        assert_eq!((run.code, &run.json()["ok"]), (Some(0), &json!(true)));
        run.json()["entrada_sha256"].take()
    };
    let usual = print(r#"{"ms": 1, "n": "a"}, {"ms": 2, "n": "b"}"#);
    assert_eq!(usual, print(r#"{"ms":1,"n":"\u0061"},{"n":"b","ms":2}"#));
    assert_ne!(
        usual,
        print(r#"{"ms": 1.0, "n": "a"}, {"ms": 2, "n": "b"}"#)
    );
    assert_ne!(usual, print(r#"{"ms": 1, "n": "a"}, {"ms": 2, "o": "b"}"#));
    assert_eq!(
        print(r#"{"ms": 1, "o": [{"z": 1, "b": {"y": 2, "x": 3}}]}"#),
        print(r#"{"ms": 1, "o": [{"b": {"x": 3, "y": 2}, "z": 1}]}"#)
    );
    let digits = "9".repeat(310);
    for cell in ["N", "[N]", r#"{"k": N}"#] {
        let with = |value: &str| {
            print(&format!(
                r#"{{"ms": 1, "o": {}}}"#,
                cell.replace('N', value)
            ))
        };
        assert_ne!(with(&digits), with(&format!("\"{digits}\"")), "{cell}");
    }
    for cell in [r#""\ud83d""#, r#"["\ud83d"]"#, r#"{"\ud83d": 1}"#] {
        judge(&format!("{{\"test\": [\n\n{{\"n\": {cell}}}]}}"))
            .assert_failed(1, "test[0].n: unexpected end of hex escape at line 3");
    }
    for (number, word) in [
        ("NaN", "NaN"),
        ("Infinity", "Infinity"),
        ("-Infinity", "Infinity"),
    ] {
        judge(&format!("{{\"test\": [\n{{\"é\": {number}}}]}}"))
            .assert_failed(1, &format!("JSON has no `{word}`"));
    }
    judge(r#"{"test": [1]}"#).assert_failed(1, "ARGUMENTOS_INVALIDOS — test[0]: invalid type");
}

#[test]
fn an_object_is_searched_in_the_order_written() {
    let scratch = sample();
    scratch.write(
        "m",
        measure(r#"de t a; donde contiene(a.o, "{'z': 3, 'b': 2}")"#),
    );
    scratch.write(
        "e",
        r#"{"t": [{"o": {"z": 1, "b": 2, "z": 3}}, {"o": {"b": 2, "z": 3}}]}"#,
    );
    let command = "oracle evaluate --measure-file m --evidence e --project project";
    let run = scratch.run(&Vec::from_iter(command.split(' ')));
    assert_eq!(run.json()["valor"], 1);
}

#[test]
fn a_client_s_entry_pins_the_project_by_its_absolute_path() {
    let scratch = sample();
    let run = scratch.run(&[
        "config",
        "claude-code",
        "--tools",
        "oracle",
        "--proyecto",
        "project",
    ]);
    let project = scratch.path().join("project").canonicalize().unwrap();
    let arguments = json!(["mcp", "--tools", "oracle", "--project", project]);
    assert_eq!(run.json()["mcpServers"]["rei-checker"]["args"], arguments);
}

/// Users keep fingerprints, so these are the values that the first release gave.
#[test]
fn fingerprints_are_the_same_in_every_release() {
    let scratch = sample();
    let evidence = r#"{"u": [["clave", ["k"]], {"k": 1}], "v": [{}, {"a": 1}, {}], "test": [
        {"ms": 1, "n": "a\"}"}, {"ms": 2.5},
        {"ms": -0, "n": true, "o": [1, {"k": 100000000000000000000}]}, {"n": "é", "ms": 4}]}"#;
    scratch.write("evidence", evidence);
    for (command, field, fingerprint) in [
        (
            "judge build.slowest_test --evidence evidence",
            "entrada_sha256",
            "30a828a3846466da2b5908d703869c890b861ce147f74bfae4c0de6d7f1e8333",
        ),
        (
            "evaluate build.slowest_test --evidence evidence",
            "entrada_sha256",
            "1b2cbba1eb77e1b5a0ded15bf58a0e0791265a804e11be19d747334c396cbef7",
        ),
        (
            "catalog",
            "huella_proyecto",
            "fff837cfd914d8ad7d8a032b4b650b65961b45d1076d6f56698704987f9d12e4",
        ),
    ] {
        let command = format!("oracle {command} --project project");
        let run = scratch.run(&Vec::from_iter(command.split(' ')));
        assert_eq!(run.json()[field], fingerprint, "{command}");
    }
}
