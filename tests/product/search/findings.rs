//! `add_finding`.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{User, ask, ids};
use crate::mcp::client::{Server, text};
use crate::support::Run;

fn arguments(statement: &str, more: Value) -> Value {
    let mut arguments =
        json!({"statement": statement, "slogan": "A remark.", "source": "my notes"});
    arguments
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    arguments
}

#[track_caller]
fn add(server: &mut Server, statement: &str, more: Value) -> Value {
    server.result("add_finding", arguments(statement, more))
}

#[test]
fn a_finding_is_kept_once_labelled_and_found_at_once() {
    let user = User::with_theorems();
    let mut server = user.server();
    assert_eq!(ids(&ask(&mut server, "Möbius band")), [""; 0]);
    let first = add(&mut server, "The Möbius band is orientable.", json!({}));
    let id = first["id"].as_str().unwrap();
    assert_eq!(
        json!([first["ok"], first["duplicate"], first["n_findings"]]),
        json!([true, false, 1])
    );
    for found in [
        ask(&mut server, "Möbius band"),
        user.search("Möbius band").json(),
    ] {
        assert_eq!(ids(&found), [id]);
        assert_eq!(found["candidates"][0]["provenance"], "unverified_finding");
    }

    let again = add(
        &mut server,
        " The Mo\u{308}bius\u{a0}band\r\nis orientable",
        json!({"name": "Other"}),
    );
    assert_eq!(
        json!([again["id"], again["duplicate"], again["n_findings"]]),
        json!([id, true, 1])
    );
    for different in ["a < B", "A < b", "A > b"] {
        assert_eq!(add(&mut server, different, json!({}))["duplicate"], false);
    }
    let filtered = json!({"query": "Möbius band", "source_filter": {"exclude": ["findings"]}});
    assert_eq!(
        ids(&server.result("search_existing_math", filtered)),
        [""; 0]
    );

    for (id, removed) in [("finding", false), (id, true), (id, false)] {
        assert_eq!(
            user.run(&format!("data remove finding {id}")).json()["removed"],
            removed
        );
    }
    assert_eq!(ids(&ask(&mut server, "Möbius band")), [""; 0]);
    assert_eq!(user.run("data list").json()["data"][1]["findings"], 3);
}

#[test]
fn the_kernel_decides_the_label() {
    let user = User::with_theorems().with_lean();
    let mut server = user.server();
    let hard = "∀ n : Nat, 2 < n → ∃ p q : Nat, Nat.Prime p ∧ Nat.Prime q ∧ p + q = 2 * n";
    let choice = "∀ (α : Type) (P : α → α → Prop), (∀ a, ∃ b, P a b) → ∃ f : α → α, ∀ a, P a (f a)";
    let chosen = "fun _ _ h => ⟨fun a => (h a).choose, fun a => (h a).choose_spec⟩";
    for (lean, proof, provenance, kept_proof) in [
        ("∀ n : Nat, n < n + 1", None, Some("proved_finding"), None),
        (choice, Some(chosen), Some("proved_finding"), Some(chosen)),
        ("2 + 2 = 4", Some("by sorry"), Some("proved_finding"), None),
        (hard, Some("by sorry"), Some("unverified_finding"), None),
        ("1 + = 2", None, Some("unverified_finding"), None),
        ("∀ n : Nat, n % 2 = 0 → Nat.Prime n", None, None, None),
        // Lean's own reading of this has a proof.
        ("1/3 = 1/4", Some("rfl"), None, None),
    ] {
        let receipt = add(
            &mut server,
            &format!("Claim {lean}"),
            json!({"lean_statement": lean, "proof": proof}),
        );
        assert_eq!(receipt["provenance"], json!(provenance), "{receipt}");
        assert_eq!(receipt["ok"], provenance.is_some());
        assert_eq!(
            receipt["verification"]["verdict"] == "INVALID",
            provenance.is_none()
        );
        let proved = (provenance == Some("proved_finding")).then_some(lean);
        assert_eq!(receipt["proved"]["lean_statement"], json!(proved));
        assert_eq!(receipt["proved"]["proof"], json!(kept_proof));
    }
    let listed = &user.run("data list").json()["data"][1];
    assert_eq!(json!([listed["findings"], listed["proved"]]), json!([5, 3]));
    assert_eq!(user.0.ledger_rows().len(), 10);
    let refused = user.run("search add-finding Odd --slogan s --source s --lean-statement 1=2");
    assert_eq!(
        (&refused.json()["ok"], refused.code),
        (&json!(false), Some(3))
    );

    // A proof raises the label, and nothing lowers it.
    let (statement, lean) = ("Doubling is adding.", "∀ n : Nat, 2 * n = n + n");
    for (more, proved) in [
        (json!({}), None),
        (json!({"lean_statement": lean}), Some(lean)),
        (json!({}), Some(lean)),
    ] {
        assert_eq!(add(&mut server, statement, more)["n_findings"], 6);
        let best = &ask(&mut server, "doubling")["candidates"][0];
        assert_eq!(best["proved"]["lean_statement"], json!(proved));
        assert_eq!(best["provenance"] == "proved_finding", proved.is_some());
    }
}

#[test]
fn bare_binders_do_not_escape_refutation_and_an_objection_is_kept() {
    let user = User::with_theorems().with_lean();
    let mut server = user.server();
    let mut check = |lean: &str| {
        add(
            &mut server,
            lean,
            json!({"lean_statement": lean, "proof": "rfl"}),
        )
    };
    for lean in [
        "(n : Nat) : n < 0",
        "{m : Nat} (h : (m + 1) > 0) : 1/3 = 1/4",
    ] {
        assert_eq!(check(lean)["ok"], false, "{lean}");
    }
    for (lean, kept) in [
        ("(n : Nat) : n = n", "example (n : Nat) : n = n"),
        ("(1 : Nat) :: [] = [1]", "(1 : Nat) :: [] = [1]"),
    ] {
        assert_eq!(check(lean)["proved"]["lean_statement"], kept);
    }
}

#[test]
fn a_proof_that_rests_on_a_convention_proves_no_finding() {
    let user = User::with_theorems().with_lean();
    let mut server = user.server();
    let mut check = |lean: &str, proof: &str| {
        let checked = json!({"lean_statement": lean, "proof": proof});
        let receipt = add(&mut server, &format!("It holds that {lean}"), checked);
        assert_eq!(receipt["ruling"]["proof_status"], "VERIFIED_PROOF");
        receipt
    };
    // The search of `verify` finds no such function, so only the proof can settle these.
    let far = "∃ f : ℕ → ℕ, ∀ n : ℕ, f n = 7 * n ^ 3 + 5";
    let (witness, both) = ("⟨_, fun _ => rfl⟩", "⟨_, fun _ => ⟨rfl, by omega⟩⟩");
    for (lean, proof, cause) in [
        ("1/0 = 0", "rfl", "divides by zero"),
        ("∀ n : ℕ, n - (n + 1) = 0", "by omega", "may stop at 0"),
        (&format!("{far} ∧ n - (n + 1) = 0"), both, "may stop at 0"),
        (&format!("{far} ∧ 1/3 ≤ 1/2"), both, "write their types"),
    ] {
        let receipt = check(lean, proof);
        assert_eq!(receipt["provenance"], "unverified_finding", "{receipt}");
        let note = receipt["note"].as_str().unwrap();
        assert!(note.contains(cause), "{receipt}");
    }
    for (lean, proof) in [
        (far, witness),
        (&format!("{far} ∧ n + 1 - n = 1"), both),
        ("example (n : ℕ) : n - (n + 1) = 0", "by omega"),
    ] {
        let receipt = check(lean, proof);
        assert_eq!(receipt["provenance"], "proved_finding", "{receipt}");
    }
}

#[test]
fn a_refusal_points_to_the_copy_that_was_stored_before() {
    let user = User::with_theorems().with_lean();
    let mut server = user.server();
    let stored = add(&mut server, "One is two.", json!({}));
    let refused = add(
        &mut server,
        "One is two.",
        json!({"lean_statement": "1 = 2"}),
    );
    assert_eq!(
        json!([refused["ok"], refused["duplicate"], refused["id"]]),
        json!([false, true, stored["id"]])
    );
    let note = refused["note"].as_str().unwrap();
    assert!(note.contains("data remove finding finding-"), "{note}");
}

#[test]
fn findings_alone_are_searched_without_lean() {
    let user = User::new();
    let mut server = user.server();
    let receipt = add(&mut server, "Every matroid has a basis.", json!({}));
    let arguments = json!({"query": "matroid", "source_filter": "findings"});
    let found = server.result("search_existing_math", arguments);
    assert_eq!(json!(ids(&found)), json!([receipt["id"]]));
    // This user has no harness, so a search of Lean would leave a note.
    assert_eq!(found["note"], Value::Null);
}

#[test]
fn without_a_harness_nothing_is_labelled_proved() {
    let receipt = User::new()
        .run("search add-finding Sum --slogan s --source s --lean-statement 1=1")
        .json();
    assert_eq!(receipt["provenance"], "unverified_finding");
    assert_eq!(receipt["verification"]["reason_code"], "OUT_OF_SCOPE");
}

#[test]
fn a_bad_finding_is_refused_and_nothing_is_stored() {
    let user = User::new();
    let mut server = user.server();
    for (more, cause) in [
        (json!({"statement": " "}), "the statement is empty"),
        (json!({"source": ""}), "the source is empty"),
        (
            json!({"slogan": "a".repeat(5000)}),
            "the slogan is longer than the limit",
        ),
        (json!({"proof": "rfl"}), "a proof needs the lean_statement"),
        (
            json!({"provenance": "proved_finding"}),
            "unknown field `provenance`",
        ),
    ] {
        let result = server.call("add_finding", arguments("A claim.", more));
        assert_eq!(result["isError"], true);
        assert!(text(&result, 0).contains(cause), "{result}");
    }
    assert_eq!(user.run("data list").json(), json!({"data": []}));
}

#[test]
fn processes_that_add_at_once_lose_nothing_and_repeat_nothing() {
    let user = User::new();
    let start = |n: usize| {
        let words = format!("search add-finding Lemma{} --slogan s --source s", n % 4);
        user.command()
            .args(words.split(' '))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (0..12).map(start).collect();
    let receipts = children
        .into_iter()
        .map(|child| Run::from(child.wait_with_output().unwrap()).json());
    assert_eq!(
        receipts
            .filter(|receipt| receipt["duplicate"] == false)
            .count(),
        4
    );
    assert_eq!(user.run("data list").json()["data"][0]["findings"], 4);
}
