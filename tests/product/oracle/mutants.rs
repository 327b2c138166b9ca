//! Challenges. The mutants' names and their order are those of oracle-mcp 0.1.3.

use serde_json::{Value, json};

use super::{Oracle, as_text, measure};

fn challenge(lines: &str, cases: &[(&str, Value)]) -> Value {
    let case = |(id, (state, evidence)): (usize, &(&str, Value))| json!({"id": id.to_string(), "espera": state, "evidencia": evidence});
    let cases = Vec::from_iter(cases.iter().enumerate().map(case));
    json!({"medida": as_text(&measure(lines)), "casos": cases})
}

fn survivors(answer: &Value) -> Vec<&str> {
    let survivors = answer["mutacion"]["no_detectados"].as_array().unwrap();
    let names = survivors.iter().map(|it| it["mutador"].as_str().unwrap());
    names.collect()
}

#[test]
fn cases_without_rows_let_nearly_every_mutant_survive() {
    let mut oracle = Oracle::start();
    let cases = [
        ("verde", json!({"t": [], "u": [], "r": [{}]})),
        ("sin_evidencia", json!({"t": [], "u": []})),
    ];
    for (lines, names) in [
        (
            "de t a; unir u b; donde no (a.k >= 1) o a.j == true; sin u c donde c.k > 1",
            "aflojar_umbral quitar_filtro negar_filtro quitar_antijunta aflojar_cota_superior \
             vaciar_tuberia_si_cero_aprueba conservar_una_rama_de_disyuncion \
             hacer_estricta_comparacion_interna alejar_limite_de_defecto fuente:2.1.1.1:t→u \
             fuente:2.1.2.1:u→t expresion:logico@2.2.1:o→y expresion:quitar_no@2.2.1.1 \
             expresion:comparador@2.2.1.1.1:>=→< expresion:comparador@2.2.1.2:==→!= \
             expresion:booleano@2.2.1.2.2 agregado:3.1:contar→suma(0) campo:2.2.1.1.1.1.2:k→j \
             campo:2.2.1.2.1.2:j→k",
        ),
        (
            "de t a; agrupar:; clave k = a.k; agregado n = max(a.k); resumen min(n); umbral > -1",
            "aflojar_umbral aflojar_cota_inferior incluir_limite_inferior \
             vaciar_tuberia_si_cero_aprueba minimo_por_maximo agregado:3.1:min→max \
             agregado:2.2.2.0.1:max→min campo:3.2.1:n→k",
        ),
    ] {
        let answer = oracle.ask(
            "challenge",
            challenge(&format!("{lines}; requiere r"), &cases),
        );
        assert_eq!(survivors(&answer).join(" "), names);
        assert_eq!(answer["mutacion"]["detectados_por_conducta"], 3);
    }
}

#[test]
fn a_case_at_the_boundary_detects_what_a_distant_one_does_not() {
    let mut oracle = Oracle::start();
    let mut with_red_at = |k: u8| {
        let world = |k| json!({"t": [{"k": k}]});
        let cases = [("verde", world(10)), ("rojo", world(k))];
        oracle.ask("challenge", challenge("de t a; donde a.k > 10", &cases))
    };
    assert_eq!(survivors(&with_red_at(12)), ["alejar_limite_de_defecto"]);
    assert_eq!(
        with_red_at(11)["conclusion"],
        "todos_detectados_por_conducta"
    );
}

#[test]
fn errors_are_neither_detections_nor_verdicts() {
    let mut oracle = Oracle::start();
    let lines = "de t a; resumen suma(a.k); umbral != 0";
    let mut cases = [
        ("verde", json!({"t": [{"k": 1}]})),
        ("rojo", json!({"t": []})),
    ];
    let answer = oracle.ask("challenge", challenge(lines, &cases));
    assert_eq!(answer["conclusion"], "sin_sobrevivientes_con_rechazos");
    assert_eq!(answer["mutacion"]["rechazados_por_el_algebra"], 1);

    cases[1].1 = json!({});
    let answer = oracle.ask("challenge", challenge(lines, &cases));
    assert_eq!(answer["conclusion"], "original_no_reproduce");
    assert_eq!(answer["discordancias"][0]["obtenido"], "error");

    let mut call = challenge(lines, &cases);
    call["casos"][0]["procedencia"] = json!("observada");
    oracle.assert_refused("challenge", call, "PROCEDENCIA_NO_ADMITIDA", "`0`");
}

#[test]
fn an_argument_that_a_macro_repeats_is_mutated_everywhere_at_once() {
    let mut oracle = Oracle::start();
    let lines = "de t a; donde a.k + a.j > 2; resumen max(a.k + a.j); umbral <= 2";
    let world = |j| json!({"t": [{"k": 0, "j": j}]});
    let mut call = challenge(lines, &[("verde", world(2)), ("rojo", world(3))]);
    let swap = "campo:3.2.1.2:k→j";
    assert!(survivors(&oracle.ask("challenge", call.clone())).contains(&swap));
    let text = measure(lines).replace("medida", "peor");
    call["medida"] = as_text(&text.replace("alcance", "ambito universal\nalcance"));
    assert!(!survivors(&oracle.ask("challenge", call)).contains(&swap));
}
