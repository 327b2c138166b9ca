//! Reading measures and macros.

use serde_json::{Value, json};

use super::{Oracle, as_text, measure};

fn on_two_rows(text: &str) -> Value {
    json!({"medida": as_text(text), "evidencia": {"t": [{"k": 1}, {"k": 5}]}})
}

/// A macro's use, or its definition, from lines with `; ` between them.
fn lines(text: &str) -> String {
    text.replace("; ", "\n    ")
}

const ENDING: &str = "ambito universal; alcance \"none\"";

#[test]
fn any_spacing_is_read_alike() {
    let mut oracle = Oracle::start();
    for text in [
        "medida x.m:\nde t a\ndonde no a.k-1<1\nresumen suma(a.k)\numbral<=4 porque\"#\"\nalcance\"b\"",
        "\u{feff}# note\r\nsintaxis 1.0\r\n\r\n medida  x.m :\r\n\tde\tt\u{a0}a \r\n\tdonde ( a . k>1 ) # why\r\n\
         \tresumen suma ( a.k )\r\n\tumbral <= 4 porque \"#\"\r\n\talcance \"b\"\r\n\r\n",
    ] {
        let answer = oracle.ask("evaluate", on_two_rows(text));
        assert_eq!(
            (&answer["estado"], &answer["valor"]),
            (&json!("rojo"), &json!(5))
        );
        let threshold =
            json!({"operador": "<=", "valor": 4, "segun": "sin_declarar", "porque": "#"});
        assert_eq!(answer["umbral"], threshold);
    }
}

#[test]
fn a_faulty_text_gets_its_line_and_column() {
    let mut oracle = Oracle::start();
    let deep = |open: &str, close: &str| {
        format!("de t a; donde {}1{}", open.repeat(3000), close.repeat(3000))
    };
    for (body, cause) in [
        ("de t a; donde a.k = 1", "line 3, column 15: expected `==`"),
        (
            "de t a; donde 1 < a.k < 3",
            "line 3, column 19: expected the end",
        ),
        (
            "de t a; donde \"é\" == a.ñ",
            "line 3, column 20: expected a field's name",
        ),
        ("de t a; donde a.k / 2 > 1", "line 3, column 15"),
        (
            "de t a; donde a.k > 01",
            "line 3, column 17: expected a number",
        ),
        ("de t a; donde (a.k > 1", "line 3, column 19: expected `)`"),
        (
            "de t a; donde a.s == “x”",
            "line 3, column 18: expected an expression",
        ),
        (
            "de t a; donde cerca(a.k) > 1",
            "line 3, column 5: `cerca` does not take 1",
        ),
        (
            "de t a; donde true; unir t b",
            "line 4, column 5: expected `resumen`",
        ),
        (
            "de t a; sin t a donde true",
            "line 3, column 5: the alias `a` is already",
        ),
        (
            "de t a; resumen media(a.k)",
            "line 3, column 5: \"media\" is not one of",
        ),
        (
            "de t a; resumen max(a.k); umbral <= 1 + 1",
            "line 4, column 5: a threshold is",
        ),
        (
            "de t a; requiere t, t",
            "line 5, column 5: `t` is required twice",
        ),
        ("de t a; requiere t b donde a.k > 1", "only fields of `b`"),
        ("de t a; requiere t b donde b.k", "made of comparisons"),
        (
            "de t a # raiz(1); donde \"raiz(é\" != raiz (a.k)",
            "line 3, column 23: `raiz` is not a function",
        ),
        (&deep("(", ")"), "nested more than 64"),
        (&deep("no ", ""), "nested more than 64"),
        (&deep("", " + 1"), "nested more than 64"),
        (
            &deep("                       ", ""),
            "longer than 65536 bytes",
        ),
    ] {
        oracle.assert_refused(
            "evaluate",
            on_two_rows(&measure(body)),
            "MEDIDA_INVALIDA",
            cause,
        );
    }
}

#[test]
fn no_damage_to_a_text_crashes_the_server() {
    let mut oracle = Oracle::start();
    let whole = measure(
        "de t a; agrupar:; clave k = a.k; donde no (k > -1.5e3 o contiene(k, \"é\")); requiere t",
    );
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..300 {
        let mut text: Vec<char> = whole.chars().collect();
        let place = random.usize(..text.len());
        let end = (place + random.usize(..4)).min(text.len());
        text.splice(
            place..end,
            random.choice("()\"\\$-.,:#e9é\n\r\u{a0}[{".chars().collect::<Vec<_>>()),
        );
        let result = oracle
            .server
            .call("oracle_evaluate", on_two_rows(&String::from_iter(text)));
        let reply = crate::mcp::client::text(&result, 0);
        let starts = ["{", "MEDIDA_INVALIDA", "EVALUACION_FALLIDA"];
        assert!(
            starts.iter().any(|start| reply.starts_with(start)),
            "{reply}"
        );
    }
}

#[test]
fn macros_fill_their_holes_and_check_their_guards() {
    let mut oracle = Oracle::start();
    let above = "defmacro above(id, n):; guarda $n > 0 \"be positive\"; ninguno $id:; de t a; \
        donde a.k > $n; umbral <= 0 segun tanteo";
    oracle.write("macros/above.oracle", lines(&format!("{above}; {ENDING}")));
    let forever = "defmacro forever(id, p):; forever $id:; donde $p";
    oracle.write("macros/forever.oracle", lines(forever));
    let worst = |bound: u8| {
        let body = format!(
            "de t a; donde a.k + 1 > 2; resumen max(a.k + 1); umbral <= {bound} segun tanteo"
        );
        lines(&format!("peor-requiere x.m:; {body}; requiere t; {ENDING}"))
    };
    for (text, value) in [(lines("above x.m:; donde a.k > 4"), 1), (worst(2), 6)] {
        assert_eq!(oracle.ask("evaluate", on_two_rows(&text))["valor"], value);
    }
    let invalid = "MEDIDA_INVALIDA";
    for (text, code, cause) in [
        (
            worst(3),
            invalid,
            "line 5, column 5: the line changes a part",
        ),
        (
            lines("above x.m:; donde a.k > 0"),
            "EVALUACION_FALLIDA",
            "be positive",
        ),
        (
            lines("above x.m:; de t a"),
            invalid,
            "takes exactly these lines: donde",
        ),
        (
            lines("forever x.m:; donde true"),
            invalid,
            "nested more than 16 deep",
        ),
        (lines("below x.m:"), invalid, "neither `medida` nor a macro"),
    ] {
        oracle.assert_refused("evaluate", on_two_rows(&text), code, cause);
    }
    oracle.write(
        "macros/z.oracle",
        lines("defmacro z(id):; forever $id:; donde $p"),
    );
    oracle.assert_refused(
        "effective_catalog",
        json!({}),
        "CATALOGO_INVALIDO",
        "macros/z.oracle: line 1, column 1: `$p` is not a parameter",
    );
}

#[test]
fn the_json_form_is_read_too() {
    let mut oracle = Oracle::start();
    let k = json!(["campo", "a", "k"]);
    let pipeline = json!([
        "desde",
        ["unir", ["de", "t", "a"], ["de", "t", "b"]],
        ["agrupar", [["k", k]], [["n", "contar", 1]]],
        [
            "sin",
            ["de", "t", "c"],
            [">", ["campo", "c", "k"], ["col", "k"]]
        ]
    ]);
    let template = json!([
        "medida",
        ["$", "id"],
        pipeline,
        ["resumen", "suma", ["col", "n"]],
        ["umbral", "<=", ["$", "bound"], "why"],
        ["requiere", "t"],
        ["alcance", "none"]
    ]);
    let definition = json!(["defmacro", "top", ["id", "bound"], [], template]);
    oracle.write("macros/top.json", definition.to_string());
    for (stored, value) in [
        (json!(["top", "x.m", 1]), 2),
        (json!(["peor", "x.m", "t", "a", k, 1, "why", "none"]), 5),
    ] {
        oracle.write("catalogos/x.m.json", stored.to_string());
        let call = json!({"medida": {"id": "x.m"}, "evidencia": {"t": [{"k": 1}, {"k": 5}]}});
        assert_eq!(oracle.ask("evaluate", call)["valor"], value);
    }
}
