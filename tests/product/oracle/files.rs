//! A project's settings, catalogues and cases, and their fingerprints.

use serde_json::{Value, json};

use super::{Oracle, SAMPLE, as_text, assert_answers_as_recorded, files, measure, sample};

const CASE: &str = "corpus/build/004-slow.caso";
const SLOWEST: &str = "catalogos/build/build.slowest_test.oracle";

fn passing() -> Value {
    let test = |n: u8| json!({"n": n, "name": n.to_string(), "module": "m", "passed": true, "quarantined": false, "ms": 1});
    json!({"evidencia": {"test": [test(1), test(2)], "module": [{"name": "m", "budget_ms": 9}]}})
}

fn slowest() -> Value {
    json!({"medida": {"id": "build.slowest_test"}})
}

#[test]
fn files_saved_in_other_ways_give_the_same_answers() {
    let savings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', " \r\n").trim_end()).into(),
        |text| text.replace("    ", "\t").into(),
        |text| {
            (format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes))
            .collect()
        },
    ];
    for (number, save) in savings.iter().enumerate() {
        let mut oracle = Oracle::start();
        for (name, bytes) in files(SAMPLE.as_ref()) {
            oracle.write(&name, save(str::from_utf8(&bytes).unwrap()));
        }
        // Spaces at the ends of its lines are part of a task's body.
        let ignored = ["fuente_sha256", "cuerpo"];
        assert_answers_as_recorded(&mut oracle, &ignored[..if number == 0 { 2 } else { 1 }]);
    }
}

#[test]
fn a_faulty_file_fails_the_calls_that_need_it_and_is_named() {
    let mut oracle = Oracle::start();
    let mut evaluation = slowest();
    evaluation["evidencia"] = json!({"test": []});
    let (project, corpus) = (
        ("evaluate", "PROYECTO_INVALIDO"),
        ("challenge", "CORPUS_INVALIDO"),
    );
    let catalog = ("evaluate", "CATALOGO_INVALIDO");
    for (file, from, to, (tool, code), cause) in [
        (
            "oracle.json",
            "/v1",
            "/v2",
            project,
            "oracle.json: `esquema`",
        ),
        (
            "oracle.json",
            "\"cota\": 1",
            "\"cota\": -1",
            project,
            "line 9",
        ),
        (
            "oracle.json",
            "\"perfiles\": []",
            "\"algebra\": \"1.1\"",
            project,
            "has 1.0",
        ),
        (
            "relaciones/test.relacion",
            "entero ms",
            "entero",
            project,
            "line 7, column 15: expected a unit",
        ),
        (
            SLOWEST,
            "de test t",
            "de test",
            catalog,
            "slowest_test.oracle: line 2, column 12",
        ),
        (
            SLOWEST,
            "build.slowest_test",
            "build.enough_tests",
            catalog,
            "is also in",
        ),
        (
            CASE,
            ", 900",
            "",
            corpus,
            "line 15, column 13: the row has 5 values",
        ),
        (CASE, "falso_verde", "rojo", corpus, "`rojo` is not one of"),
        (CASE, "    titulo: \"slow\"\n", "", corpus, "no `titulo`"),
        (
            CASE,
            "004-slow",
            "005-fast",
            corpus,
            "two cases have the id",
        ),
    ] {
        let before = std::fs::read(oracle.path(file)).unwrap();
        oracle.edit(file, from, to);
        let call = if tool == "evaluate" {
            evaluation.clone()
        } else {
            slowest()
        };
        oracle.assert_refused(tool, call, code, cause);
        oracle.write(file, before);
    }
    oracle.write(CASE, b"caso \xe9");
    oracle.assert_refused(
        "effective_catalog",
        json!({}),
        "EVIDENCIA_INCOMPLETA",
        "save it as UTF-8",
    );
    assert_eq!(oracle.ask("judge", passing())["ok"], true);
}

#[test]
fn cases_have_irregular_rows_keys_and_a_json_form() {
    let mut oracle = Oracle::start();
    oracle.edit(CASE, "falso_verde", "deuda_de_disen\u{303}o");
    oracle.edit(
        CASE,
        "false, 900",
        "false, 1\n            fila {\"n\": 2, \"ms\": 501}",
    );
    oracle.edit(CASE, "test: n,", "test: clave(n); n,");
    let stored = json!({"id": "009-j", "etiqueta": "verde_correcto", "medida": "build.slowest_test",
        "evidencia": {"test": [{"ms": 500}]}});
    oracle.write("corpus/009-j.json", stored.to_string());
    let answer = oracle.ask("challenge", slowest());
    assert_eq!(
        (&answer["casos"], &answer["discordancias"]),
        (&json!(3), &json!([]))
    );
    oracle.edit(CASE, "\"n\": 2", "\"n\": 1");
    let answer = oracle.ask("challenge", slowest());
    assert_eq!(answer["discordancias"][0]["obtenido"], "error");
}

#[test]
fn a_partial_catalogue_is_never_ok() {
    let inheriting = || {
        let scratch = sample();
        scratch.write(
            "project/oracle.json",
            r#"{"esquema": "oracle.proyecto/v1", "catalogo_base": true}"#,
        );
        scratch.write("base/x.m.oracle", measure("de bug b"));
        let local = measure("de test t").replace("x.m", "x.local");
        scratch.write(
            "base/x.local.oracle",
            local.replace("alcance", "ambito del_origen\nalcance"),
        );
        scratch
    };
    let answer = Oracle::on(inheriting(), &[]).ask("judge", passing());
    assert_eq!(answer["ok"], false);
    assert!(
        answer["advertencias"]
            .to_string()
            .contains("--base-catalog")
    );

    let mut oracle = Oracle::on(inheriting(), &["--base-catalog", "base"]);
    assert_eq!(oracle.ask("judge", passing())["ok"], true);
    let mut with_bug = passing();
    with_bug["evidencia"]["bug"] = json!([{}]);
    assert_eq!(oracle.ask("judge", with_bug)["ok"], false);
    let inherited = json!({"id": "x.m", "origen": "catalogo_base:oracle", "fijacion": "heredada"});
    assert_eq!(
        oracle.ask("effective_catalog", json!({}))["medidas"][6],
        inherited
    );
    let local = json!({"ids": ["x.local"]});
    oracle.assert_refused("effective_catalog", local, "MEDIDA_NO_EFECTIVA", "x.local");

    oracle.edit("oracle.json", "true", "true, \"perfiles\": [\"python\"]");
    assert_eq!(oracle.ask("judge", passing())["ok"], false);
}

#[test]
fn only_a_measure_that_calls_python_is_refused() {
    let mut oracle = Oracle::start();
    oracle.write("escalares.py", "open('ran', 'w')\n");
    assert_eq!(oracle.ask("judge", passing())["ok"], true);
    let text = measure("de test t; donde false; donde raiz(hecho(t)) > 1");
    oracle.write("catalogos/x.m.oracle", &text);
    let code = "ESCALARES_NO_AUTORIZADAS";
    let evaluation = json!({"medida": as_text(&text), "evidencia": {"test": []}});
    oracle.assert_refused("evaluate", evaluation, code, "`raiz`");
    oracle.assert_refused(
        "challenge",
        json!({"medida": {"id": "x.m"}}),
        code,
        "`raiz`",
    );
    let answer = oracle.ask("judge", passing());
    assert!(
        answer["no_juzgaron"][0]["motivo"]
            .as_str()
            .unwrap()
            .starts_with(code)
    );
    assert_eq!(answer["medidas"].as_array().unwrap().len(), 6);
    assert_eq!(answer["ok"], false);
}

#[test]
fn fingerprints_survive_a_copy_and_cover_what_was_used() {
    let prints = |oracle: &mut Oracle| {
        [
            oracle.ask("effective_catalog", json!({}))["huella_proyecto"].take(),
            oracle.ask("challenge", slowest())["entrada_sha256"].take(),
            oracle.ask("judge", passing())["entrada_sha256"].take(),
        ]
    };
    let mut oracle = Oracle::start();
    let mut last = prints(&mut oracle);
    assert_eq!(last, prints(&mut Oracle::start()));
    for (file, from, to, changed) in [
        (CASE, "900", "901", [true, true, false]),
        (SLOWEST, "500", "501", [true; 3]),
        ("oracle.json", "\"cota\": 1", "\"cota\": 2", [true; 3]),
        ("macros/at-least.oracle", "contar(1)", "suma(1)", [true; 3]),
    ] {
        oracle.edit(file, from, to);
        let before = std::mem::replace(&mut last, prints(&mut oracle));
        assert_eq!(
            [0, 1, 2].map(|it| before[it] != last[it]),
            changed,
            "{file}"
        );
    }
}

#[test]
fn relations_and_fields_that_no_expression_reads_need_not_be_ascii() {
    let mut oracle = Oracle::start();
    let before = oracle.ask("challenge", slowest());
    oracle.edit(
        CASE,
        "test: n, name, module",
        "test: clave(n, año); n, año, cpu(%)",
    );
    oracle.edit(
        CASE,
        "    leccion:",
        "        señal/ci: x\n            \"a:b\"\n    leccion:",
    );
    let after = oracle.ask("challenge", slowest());
    assert_eq!(after["conclusion"], "sobrevivientes");
    assert_eq!(after["mutacion"], before["mutacion"]);

    let call = |lines: &str| json!({"medida": as_text(&measure(lines)), "evidencia": {"señal": [{"k": 7}]}});
    let answer = oracle.ask("evaluate", call("de señal a; agrupar:; clave año=a.k"));
    assert_eq!(answer["testigos"], json!([{"_": {"año": 7}}]));
    let cause = "line 3, column 13: expected a field's name, in ASCII";
    oracle.assert_refused(
        "evaluate",
        call("de señal a; donde a.año > 1"),
        "MEDIDA_INVALIDA",
        cause,
    );
}

#[test]
fn a_shadow_that_lost_its_bound_does_not_forgive_in_silence() {
    let mut oracle = Oracle::start();
    let settings = |shadow: Value| {
        json!({"esquema": "oracle.proyecto/v1", "sombra": {"build.slowest_test": shadow}})
            .to_string()
    };
    let call = || json!({"ids": ["build.slowest_test"], "evidencia": {"test": [{"ms": 900}]}});
    oracle.write("oracle.json", settings(json!({"Cota": 600})));
    let warnings = oracle.ask("judge", call())["advertencias"].to_string();
    assert!(warnings.contains("`Cota` is not read"), "{warnings}");
    oracle.write("oracle.json", settings(json!({"cota": 600, "nota": ""})));
    let answer = oracle.ask("judge", call());
    assert_eq!(answer["ok"], false);
    assert_eq!(answer["advertencias"], json!([]));
    oracle.write("oracle.json", settings(json!([])));
    oracle.assert_refused(
        "judge",
        call(),
        "PROYECTO_INVALIDO",
        "invalid type: sequence",
    );
}

#[test]
fn a_measure_under_a_mistyped_extension_leaves_the_catalogue_partial() {
    let mut oracle = Oracle::start();
    oracle.write("catalogos/x.m.oracle.bak", measure("de test t"));
    oracle.write("catalogos/notes.txt", "");
    let whole = oracle.ask("judge", passing());
    assert_eq!(whole["ok"], true);
    for name in ["catalogos/x.m.ORACLE", "catalogos/x.m.oracle.txt"] {
        oracle.write(name, measure("de test t"));
        let answer = oracle.ask("judge", passing());
        let warning = format!(
            "the catalogue is partial: {name} is not read, \
             since its name does not end in exactly `.oracle`"
        );
        assert_eq!(answer["advertencias"], json!([warning]));
        assert_eq!(answer["ok"], false);
        assert_ne!(answer["entrada_sha256"], whole["entrada_sha256"]);
        std::fs::remove_file(oracle.path(name)).unwrap();
    }
}

#[test]
fn a_misnamed_file_that_adds_no_measure_only_gives_a_warning() {
    let mut oracle = Oracle::start();
    let whole = oracle.ask("judge", passing());
    let copy = format!("{SLOWEST}.txt");
    std::fs::copy(oracle.path(SLOWEST), oracle.path(&copy)).unwrap();
    oracle.write("catalogos/evidence.json.txt", "{}");
    let answer = oracle.ask("judge", passing());
    let warnings =
        [(&*copy, "oracle"), ("catalogos/evidence.json.txt", "json")].map(|(name, end)| {
            format!("{name} is not read, since its name does not end in exactly `.{end}`")
        });
    assert_eq!(answer["advertencias"], json!(warnings));
    assert_eq!(answer["ok"], true);
    assert_eq!(answer["entrada_sha256"], whole["entrada_sha256"]);
}

#[test]
fn misnamed_settings_and_macros_are_named() {
    let mut oracle = Oracle::start();
    std::fs::rename(oracle.path("oracle.json"), oracle.path("Oracle.json.txt")).unwrap();
    let mut call = passing();
    call["ids"] = json!(["build.slowest_test"]);
    let answer = oracle.ask("judge", call);
    let warning = "the catalogue is partial: Oracle.json.txt is not read, \
        since its name is not exactly `oracle.json`";
    assert_eq!(answer["advertencias"], json!([warning]));
    assert_eq!(answer["ok"], false);
    let name = "macros/at-least.oracle";
    std::fs::rename(oracle.path(name), oracle.path(&format!("{name}.txt"))).unwrap();
    let cause = "macros/at-least.oracle.txt is not read";
    oracle.assert_refused("judge", passing(), "CATALOGO_INVALIDO", cause);
}

#[test]
fn a_setting_or_a_case_that_is_passed_over_is_named() {
    let mut oracle = Oracle::start();
    oracle.edit("oracle.json", "catalogo_base", "catalogo-base");
    let answer = oracle.ask("judge", passing());
    let warning = "`catalogo-base` in oracle.json is not read";
    assert_eq!(answer["advertencias"], json!([warning]));
    assert_eq!(answer["ok"], true);
    oracle.write("corpus/009-new.caso.txt", "");
    let warnings = oracle.ask("challenge", slowest())["advertencias"].to_string();
    assert!(
        warnings.contains("009-new.caso.txt is not read"),
        "{warnings}"
    );
}
