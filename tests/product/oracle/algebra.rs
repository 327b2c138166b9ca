//! What measures compute, and what they refuse to.

use serde_json::{Value, json};

use super::{Oracle, as_text, assert_error, measure};
use crate::mcp::client::text;

fn evaluation(lines: &str, evidence: &Value) -> Value {
    json!({"medida": as_text(&measure(lines)), "evidencia": evidence})
}

fn world() -> Value {
    json!({
        "t": [
            {"k": 1, "f": 0.1, "s": "ñu", "b": true, "mixed": 1, "tags": ["x"], "some": 1},
            {"k": 2, "f": 0.2, "s": "Zoo", "b": false, "mixed": "1", "tags": []},
            {"k": 1, "f": 1.0, "s": "😀", "b": true, "mixed": 1.0, "tags": []},
        ],
        "u": [{"k": 1, "w": 5}, {"k": 1, "w": 6}, {"k": 3, "w": 7}],
        "none": [],
    })
}

#[test]
fn values_keep_their_types() {
    let mut oracle = Oracle::start();
    for (lines, value) in [
        ("de t a; resumen suma(a.k * 2 - -1)", json!(11)),
        ("de t a; resumen suma(a.b)", json!(2)),
        ("de t a; donde a.f < 1; resumen suma(a.f)", json!(0.1 + 0.2)),
        ("de u a; resumen promedio(a.w)", json!(6.0)),
        ("de none a; resumen promedio(a.w)", json!(0)),
        ("de t a; resumen max(cerca(a.k, 5))", json!(4)),
        ("de t a; resumen min(a.s); umbral < \"a\"", json!("Zoo")),
        (
            "de t a; resumen max(a.s + \"!\"); umbral < \"a\"",
            json!("😀!"),
        ),
        ("de t a; resumen min(a.b); umbral == true", json!(false)),
        ("de t a; donde no a.b o a.k == 1 y a.f > 0.5", json!(2)),
        ("de t a; donde contiene(a.s, \"z\")", json!(0)),
        ("de t a; donde contiene(a.tags, \"x\")", json!(1)),
        (
            "de t a; donde 9007199254740993 > 9007199254740992.0",
            json!(3),
        ),
        ("de t a; resumen contar(a.absent)", json!(3)),
        ("de t a; unir u b; unir t c", json!(27)),
        ("de t a; unir u b; donde b.k == a.k y b.w > 5", json!(2)),
        ("de t a; unir u b; donde b.k == a.k", json!(4)),
        (
            "de t a; unir u b; donde b.k == a.k y a.k == a.k + 1",
            json!(0),
        ),
        ("de t a; unir u b; donde b.k == a.k y b.w == 5", json!(2)),
        ("de t a; unir u b; unir t c; donde b.k == a.k", json!(12)),
        (
            "de t a; unir u b; unir t c; donde b.k == a.k y c.k == b.k",
            json!(8),
        ),
        ("de t a; unir none b; donde a.f == b.f", json!(0)),
        ("de t a; sin u b donde a.k == b.k", json!(1)),
        ("de t a; sin u b donde b.k < a.k", json!(2)),
        ("de t a; agrupar:; clave m = a.mixed", json!(2)),
        ("de none a; agrupar:; agregado n = contar(1)", json!(0)),
        (
            "de u a; agrupar:; clave k = a.k; agregado n = suma(a.w); sin t b donde b.k == k; resumen max(n)",
            json!(7),
        ),
    ] {
        let answer = oracle.ask("evaluate", evaluation(lines, &world()));
        assert_eq!(answer["valor"], value, "{lines}");
    }
}

#[test]
fn what_cannot_be_computed_is_an_error() {
    let mut oracle = Oracle::start();
    for (lines, cause) in [
        ("de absent a", "no relation `absent`"),
        ("de t a; donde false y a.some == 1", "no field `a.some`"),
        ("de t a; donde a.f == 1", "refused on a float"),
        (
            "de t a; resumen promedio(a.k); umbral == 1",
            "refused on a float",
        ),
        (
            "de t a; donde a.b == 1",
            "a boolean cannot be compared with an integer",
        ),
        ("de t a; donde a.k", "not a boolean"),
        ("de t a; resumen suma(a.s)", "`suma` cannot take a text"),
        ("de t a; resumen max(a.mixed)", "cannot be compared"),
        ("de t a; resumen max(a.s - 1)", "no such arithmetic"),
        ("de t a; resumen max(1e+308 * 10)", "too large"),
        (
            "de t a; agrupar:; clave c = a.tags",
            "`clave` cannot take a list",
        ),
        ("de t a; agrupar:; donde a.b", "`a` is not in scope"),
        ("de t a; unir u a", "repeats the alias"),
        // An index would skip the pairs on which these fail.
        (
            "de t a; unir u b; donde a.mixed == b.k",
            "a text cannot be compared",
        ),
        (
            "de t a; unir u b; donde a.k == b.w y a.some > 0",
            "no field",
        ),
        ("de u a; sin t b donde a.w == b.k y b.some > 0", "no field"),
        (
            "de u a; requiere absent; requiere t b donde b.some > 0",
            "no field",
        ),
    ] {
        oracle.assert_refused(
            "evaluate",
            evaluation(lines, &world()),
            "EVALUACION_FALLIDA",
            cause,
        );
    }
    for (other, cause) in [
        (json!([{"x": null}]), "`x` is null in row 0 of `other`"),
        (
            json!([["clave", ["x"]], {"x": 1}, {"x": 1}]),
            "row 1 of `other`",
        ),
    ] {
        let call = evaluation("de t a", &json!({"t": [], "other": other}));
        oracle.assert_refused("evaluate", call, "EVALUACION_FALLIDA", cause);
    }
}

#[test]
fn an_unmet_requirement_gives_no_verdict_and_silent_passes_are_warned_of() {
    let mut oracle = Oracle::start();
    for (lines, state, warning) in [
        ("de t a; requiere t, none", "sin_evidencia", None),
        ("de t a; requiere u b donde b.w > 7", "sin_evidencia", None),
        ("de t a; requiere u b donde b.w > 6", "rojo", None),
        (
            "de t a; agrupar:; clave k = a.typo; resumen contar(1); umbral <= 1",
            "verde",
            Some("`clave` met a missing field"),
        ),
        ("de none a", "verde", Some("`none` has no rows")),
        (
            "de t a; donde contiene(a.typo, \"x\")",
            "verde",
            Some("missing field"),
        ),
    ] {
        let answer = oracle.ask("evaluate", evaluation(lines, &world()));
        assert_eq!(answer["estado"], state, "{lines}");
        let warned = answer["advertencias"][0].as_str();
        assert_eq!(
            warned.map(|it| it.contains(warning.unwrap())),
            warning.map(|_| true)
        );
    }
}

#[test]
fn integers_past_64_bits_are_exact() {
    let mut oracle = Oracle::start();
    let mut call = |lines: &str, cell: &str| {
        let arguments = evaluation(lines, &json!({"t": [{"n": "CELL"}]}));
        let params = json!({"name": "oracle_evaluate", "arguments": arguments});
        let message = json!({"jsonrpc": "2.0", "id": 0, "method": "tools/call", "params": params});
        (oracle.server).write(format!("{message}\n").replace("\"CELL\"", cell));
        oracle.server.next()["result"].take()
    };
    let sum = call(
        "de t a; resumen suma(a.n + 1)",
        "1000000000000000000000000000001",
    );
    assert!(text(&sum, 0).contains(r#""valor":1000000000000000000000000000002,"#));
    let huge = "7".repeat(400);
    let most = call("de t a; resumen max(a.n)", &huge);
    assert_eq!(most["structuredContent"]["valor"], *huge);
    let nested = "[".repeat(5000) + &"]".repeat(5000);
    for (cell, cause) in [
        (&*"7".repeat(5000), "too large"),
        ("1e999", "too large"),
        (&nested, "nested more than"),
        ("1, \"n\": 2", "the field `n` twice"),
    ] {
        assert_error(&call("de t a", cell), "ARGUMENTOS_INVALIDOS", cause);
    }
}

#[test]
fn equalities_are_indexed_and_the_rest_is_limited() {
    let mut oracle = Oracle::start();
    let rows = |count: usize| json!({"t": Vec::from_iter((0..count).map(|n| json!({"n": n, "half": n / 2})))});
    for (lines, value) in [
        ("de t a; unir t b; donde a.half == b.half y a.n < b.n", 2000),
        (
            "de t a; unir t b; unir t c; donde a.n == b.n y c.half == b.n",
            4000,
        ),
        ("de t a; sin t b donde b.half == a.n", 2000),
    ] {
        let answer = oracle.ask("evaluate", evaluation(lines, &rows(4000)));
        assert_eq!(answer["valor"], value, "{lines}");
    }
    let product = evaluation("de t a; unir t b; donde a.n < b.n", &rows(1001));
    oracle.assert_refused(
        "evaluate",
        product,
        "EVALUACION_FALLIDA",
        "more than 1000000 pairs",
    );
    let many = evaluation("de t a", &json!({"t": vec![json!({}); 100_001]}));
    oracle.assert_refused(
        "evaluate",
        many,
        "EVALUACION_FALLIDA",
        "more than 100000 rows",
    );
}

#[test]
fn an_index_changes_no_answer() {
    let mut oracle = Oracle::start();
    let mut random = fastrand::Rng::with_seed(10);
    let mut reds = 0;
    for _ in 0..60 {
        let mut cell = || match random.u8(..60) {
            0 => json!("1"),
            1 => json!(1.0),
            _ => json!(random.u8(..3)),
        };
        let mut rows = || Vec::from_iter((0..4).map(|_| json!({"k": cell(), "v": cell()})));
        let evidence = json!({"t": rows(), "u": rows()});
        for start in ["de t a; unir u b; donde", "de t a; sin u b donde"] {
            let answers = ["a.k == b.k", "no (a.k != b.k)"].map(|equality| {
                let call = evaluation(&format!("{start} {equality} y a.v <= b.v"), &evidence);
                let mut answer = oracle.server.call("oracle_evaluate", call);
                ["valor", "testigos"].map(|field| answer["structuredContent"][field].take())
            });
            assert_eq!(answers[0], answers[1], "{start} on {evidence}");
            reds += usize::from(answers[0][0].as_u64() > Some(0));
        }
    }
    assert!((40..120).contains(&reds), "{reds}");
}

#[test]
fn witnesses_past_their_limit_are_counted_and_not_shown() {
    let mut oracle = Oracle::start();
    let evidence = json!({"t": [{"log": "x".repeat(3 << 20)}], "u": vec![json!({}); 7]});
    let call = evaluation("de t a; unir t b; unir t c; unir u d", &evidence);
    let answer = oracle.ask("evaluate", call);
    assert_eq!(answer["valor"], 7);
    assert_eq!(answer["testigos"].as_array().unwrap().len(), 2);
    assert_eq!(answer["testigos_omitidos"], 5);
}
