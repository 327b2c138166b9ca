//! The task tracker.

use std::process::Command;

use serde_json::{Value, json};

use super::{Oracle, as_text, contains, files, measure};

const ID: &str = "20261225-052650-names";
const TASK: &str = "tareas/20261225-052650-names/TAREA.md";

/// The named fields of each row.
fn columns(rows: &Value, names: &[&str]) -> Value {
    let row = |row: &Value| Value::from_iter(names.iter().map(|name| row[name].clone()));
    rows.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn fields_are_read_in_any_case_up_to_the_first_other_line() {
    let mut oracle = Oracle::start();
    let fields = "* estado: abierta\n- Prioridad: 90\n- ETIQUETAS: Ñu, ,b\n- CIERRA CON: a.b, a.b\n- Owner: a: b";
    oracle.write(
        TASK,
        format!("\n# Title \n{fields}\n\n- Later: cafe\u{301}\n"),
    );
    oracle.write(
        &TASK.replace(ID, &format!("{ID}-2")),
        "# T\n- ESTADO: ABIERTA\n- PRIORIDAD: -1",
    );
    let expected = json!({"titulo": "Title", "estado": "ABIERTA", "prioridad": 90, "etiquetas": ["Ñu", "b"],
        "cierra_con": ["a.b"], "campos_adicionales": {"Owner": "a: b"}, "cuerpo": "- Later: cafe\u{301}"});
    for id in [ID, "names"] {
        let task = oracle.ask("tasks", json!({"accion": "ver", "id": id}));
        assert!(contains(&task["resultado"], &expected), "{task}");
    }
    let mut list =
        |tag| oracle.ask("tasks", json!({"accion": "listar", "etiqueta": tag}))["resultado"].take();
    assert_eq!(
        columns(&list(""), &["prioridad"]),
        json!([[90], [80], [50], [-1]])
    );
    assert_eq!(columns(&list("ñU"), &["id"]), json!([[ID]]));
    let found = oracle.ask("tasks", json!({"accion": "buscar", "texto": "CAFÉ"}));
    let lines = columns(&found["resultado"]["coincidencias"], &["ruta", "linea"]);
    assert_eq!(lines, json!([[TASK, 9]]));
    oracle.assert_refused(
        "tasks",
        json!({"accion": "ver", "id": "name"}),
        "TAREA_NO_ENCONTRADA",
        "`name`",
    );
    oracle.assert_refused(
        "tasks",
        json!({"accion": "buscar"}),
        "ARGUMENTOS_INVALIDOS",
        "`texto`",
    );
}

#[test]
fn one_faulty_task_fails_every_call() {
    let mut oracle = Oracle::start();
    let list = || json!({"accion": "listar"});
    for (text, cause) in [
        ("Title\n- ESTADO: ABIERTA", "must start with"),
        ("# T\n- ESTADO: HECHA\n- PRIORIDAD: 1", "ESTADO"),
        (
            "# T\n- ESTADO: ABIERTA\n- PRIORIDAD: alta",
            "a whole number",
        ),
        ("# T\n- ESTADO: ABIERTA\n- estado: CERRADA", "twice"),
    ] {
        oracle.write(TASK, text);
        oracle.assert_refused("tasks", list(), "TRACKER_INVALIDO", cause);
    }
    oracle.write("tareas/0.txt", "");
    oracle.assert_refused("tasks", list(), "TRACKER_INVALIDO", "tareas/0.txt");
    std::fs::remove_dir_all(oracle.path("tareas")).unwrap();
    oracle.assert_refused("tasks", list(), "TRACKER_AUSENTE", "tareas");
}

#[test]
fn facts_can_be_measured() {
    let mut oracle = Oracle::start();
    let links = "[a](a%20b.txt#top) ![b](gone.png) `[c](code)`\n[d](../../..)\n\n- URL: https://example.org";
    oracle.edit(TASK, "tests\n", &format!("tests\n\n{links}"));
    oracle.write(&TASK.replace("TAREA.md", "a b.txt"), "");
    let facts = oracle.ask("tasks", json!({"accion": "hechos"}))["resultado"].take();
    let references = columns(&facts["referencia_seguimiento"], &["linea", "estado"]);
    let expected = json!([
        [7, "presente"],
        [7, "ausente"],
        [8, "fuera_del_proyecto"],
        [10, "no_comprobado"]
    ]);
    assert_eq!(references, expected);
    let open = measure("de tarea_seguimiento t; donde t.estado_declarado == \"ABIERTA\"");
    let answer = oracle.ask(
        "evaluate",
        json!({"medida": as_text(&open), "evidencia": facts}),
    );
    assert_eq!(answer["valor"], 2);
}

#[test]
fn a_link_that_markdown_passes_over_is_followed_or_else_an_omission() {
    let mut oracle = Oracle::start();
    for (body, absent, omitted) in [
        (
            "<details>\n<summary>Log</summary>\n[a](gone)\n</details>",
            json!([[3]]),
            json!([]),
        ),
        (
            "notes:\n\n    - [a](gone)\n\n    [b](gone)",
            json!([[3], [5]]),
            json!([]),
        ),
        ("[a][b]\n\n[b]: gone", json!([[1]]), json!([])),
        ("![](Screen Shot.png)\n[a](b", json!([]), json!([[1], [2]])),
        ("See\n[spec][s]\n[x][]", json!([]), json!([[2], [3]])),
        (
            "- [ ] [a] x](b) \\[a](b) `[a](b c)`\n```\n[a](b c)\n```",
            json!([]),
            json!([]),
        ),
    ] {
        oracle.write(&TASK.replace("TAREA.md", "notes.md"), body);
        let facts = oracle.ask("tasks", json!({"accion": "hechos"}))["resultado"].take();
        let lines = |relation: &str| columns(&facts[relation], &["linea"]);
        assert_eq!(lines("referencia_seguimiento"), absent, "{body}");
        assert_eq!(lines("omision_seguimiento"), omitted, "{body}");
        assert_eq!(
            facts["lectura_seguimiento"][0]["completa"],
            omitted == json!([])
        );
    }
}

#[test]
fn git_is_read_without_writing_or_running_the_repository_s_commands() {
    let mut oracle = Oracle::start();
    let project = oracle.path("");
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.current_dir(&project).args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
        ]);
        assert!(git.args(arguments).output().unwrap().status.success());
    };
    let facts = |oracle: &mut Oracle| {
        oracle.ask("tasks", json!({"accion": "hechos", "git": true}))["resultado"].take()
    };
    assert_eq!(
        facts(&mut oracle)["lectura_seguimiento"][0]["git"],
        "sin_repositorio"
    );
    git(&["init"]);
    assert_eq!(
        facts(&mut oracle)["lectura_seguimiento"][0]["git"],
        "comprobado"
    );
    git(&["add", TASK]);
    git(&["commit", "-m", &format!("{ID}: done")]);
    git(&["config", "filter.mark.clean", "touch filtered; cat"]);
    git(&["config", "core.fsmonitor", "touch monitored"]);
    oracle.write(".gitattributes", "* filter=mark");
    oracle.write(".gitignore", "*-slow-parser");
    oracle.edit(TASK, "Name", "Mend");

    let before = files(&project);
    let facts = facts(&mut oracle);
    assert_eq!(files(&project), before);
    let states = columns(
        &facts["archivo_seguimiento"],
        &["en_head", "ignorado", "trabajo"],
    );
    assert_eq!(
        states,
        json!([[false, false, "?"], [true, false, "M"], [false, true, " "]])
    );
    let commits = columns(
        &facts["commit_seguimiento"],
        &["estado_de_la_tarea", "es_cierre"],
    );
    assert_eq!(commits, json!([["CERRADA", true]]));
}

#[test]
fn the_closing_measures_are_read_with_any_spacing() {
    let mut oracle = Oracle::start();
    for name in ["CIERRA  CON", "cierra\u{a0}con", "CIERRA\tCON "] {
        oracle.write(
            TASK,
            format!("# T\n- ESTADO: ABIERTA\n- PRIORIDAD: 1\n- {name}: a.b"),
        );
        let task = oracle.ask("tasks", json!({"accion": "ver", "id": ID}));
        assert_eq!(task["resultado"]["cierra_con"], json!(["a.b"]), "{name}");
    }
}

#[test]
fn only_a_call_that_would_read_too_much_is_refused() {
    let mut oracle = Oracle::start();
    for number in 0..129 {
        let log = std::fs::File::create(oracle.path(&format!("tareas/{ID}/{number}.log")));
        log.unwrap().set_len(2 << 20).unwrap();
    }
    let task = oracle.ask("tasks", json!({"accion": "ver", "id": ID}));
    assert_eq!(task["resultado"]["id"], ID);
    let search = json!({"accion": "buscar", "texto": "a"});
    oracle.assert_refused("tasks", search, "TRACKER_INVALIDO", "more than 256 MiB");
}
