//! Searching the built-in environment.

use serde_json::{Value, json};

use super::{assert_refused, assert_usable, each, server};
use crate::mcp::client::Server;
use crate::support::{Run, Scratch};

const TOOL: &str = "search_formal_math";

/// A command waits for the index however long it takes, which a server's call does not.
fn indexed_server(scratch: &Scratch) -> Server {
    let run = scratch.run(&["search", "formal", "Nat.add_comm"]);
    assert_eq!(run.code, Some(0), "{run:?}");
    server(scratch, &[])
}

fn search(server: &mut Server, query: &str, k: usize) -> Value {
    server.result(TOOL, json!({"query": query, "k": k}))
}

#[test]
fn each_kind_of_query_finds_what_it_describes_and_not_its_near_miss() {
    let scratch = Scratch::new();
    let mut server = indexed_server(&scratch);
    for (query, matched_by, found, missed) in [
        ("Nat.gcd_comm", "name", "Nat.gcd_comm", "Nat.lcm_comm"),
        ("gcd_comm", "name", "Int.gcd_comm", "Nat.lcm_comm"),
        ("\"GCD_self\"", "name", "Nat.gcd_self", "Nat.gcd_comm"),
        (
            "Nat.gcd, Nat.lcm",
            "constants",
            "Nat.gcd_mul_lcm",
            "Nat.gcd_comm",
        ),
        (
            "Nat.gcd Nat.lcm",
            "constants",
            "Nat.gcd_mul_lcm",
            "Nat.gcd_comm",
        ),
        (
            "Nat.gcd, \"assoc\"",
            "constants",
            "Nat.gcd_assoc",
            "Nat.add_assoc",
        ),
        ("_ * (_ + _)", "pattern", "Nat.mul_add", "Nat.add_mul"),
        ("(_ : ℤ) * (_ + _)", "pattern", "Int.mul_add", "Nat.mul_add"),
        (
            "?a + ?b = ?b + ?a",
            "pattern",
            "Nat.add_comm",
            "Nat.add_assoc",
        ),
        (
            "(?a → ?b) → List ?a → List ?b",
            "pattern",
            "List.map",
            "List.reverse",
        ),
        ("a - a = 0", "pattern", "Nat.sub_self", "Nat.zero_sub"),
        (
            "∀ a b : ℕ, a * b = b * a",
            "pattern",
            "Nat.mul_comm",
            "Int.mul_comm",
        ),
        (
            "_ ∣ _ → 0 < _ → _ ≤ _",
            "pattern",
            "Nat.le_of_dvd",
            "Nat.dvd_trans",
        ),
        (
            "⊢ Nat.gcd _ _ > 0",
            "pattern",
            "Nat.gcd_pos_of_pos_left",
            "Nat.gcd_pos_iff",
        ),
        (
            "|- Nat.gcd _ _ ∣ _",
            "pattern",
            "Nat.gcd_dvd_left",
            "Nat.dvd_gcd",
        ),
        (
            "∃ x, x ∈ (_ : List _)",
            "pattern",
            "List.exists_mem_of_ne_nil",
            "List.mem_cons",
        ),
        (
            "List.length (_ ++ _)",
            "pattern",
            "List.length_append",
            "List.length_cons",
        ),
        ("0 ≤ √_", "pattern", "Real.sqrt_nonneg", "Nat.zero_le"),
        (
            "addition of natural numbers is commutative",
            "words",
            "Nat.add_comm",
            "List.length_cons",
        ),
        (
            "length of a reversed list",
            "words",
            "List.length_reverse",
            "Nat.add_comm",
        ),
    ] {
        let hits = search(&mut server, query, 20)["hits"].take();
        let names = each(&hits, "name");
        let at = names.iter().position(|name| name == found);
        let at = at.unwrap_or_else(|| panic!("{query}: {names:?}"));
        assert_eq!(hits[at]["matched_by"], matched_by, "{query}");
        assert!(!names.contains(&missed.into()), "{query}: {names:?}");
    }
    for query in [
        "banana bread recipe",
        "Nat.gcd, Real.sqrt, List.zip",
        "Nat.gcd _ _ = 37",
    ] {
        assert_eq!(search(&mut server, query, 5)["hits"], json!([]), "{query}");
    }
    assert_eq!(scratch.ledger_rows().len(), 0);
}

#[test]
fn every_name_returned_can_be_used_in_a_proof() {
    let scratch = Scratch::new();
    let mut server = indexed_server(&scratch);
    let tempting = "sorry native reduce trustCompiler unsafe private ReiChecker Certificate rec \
        match_ proof_ eq_ term Lean. Real. Prime inst « Quot";
    let mut names = Vec::new();
    for fragment in tempting.split(' ') {
        let found = search(&mut server, &format!("\"{fragment}\""), 40);
        names.extend(each(&found["hits"], "name"));
    }
    assert!(names.len() > 300, "{names:?}");
    for internal in [
        "_private",
        "ReiChecker.Certificate",
        "sorryAx",
        "ofReduce",
        ".casesOn",
        ".match_1",
    ] {
        assert_eq!(names.iter().find(|name| name.contains(internal)), None);
    }
    names
        .chunks(50)
        .for_each(|names| assert_usable(&mut server, names));

    let hit = search(&mut server, "0 ≤ √_", 1)["hits"][0].take();
    let ruling = server.result(
        "verify_formal",
        json!({"statement": hit["type"], "proof": format!("@{}", hit["name"].as_str().unwrap())}),
    );
    assert_eq!(ruling["proof_status"], "VERIFIED_PROOF", "{hit}: {ruling}");
}

#[test]
fn a_bad_query_gets_its_cause() {
    let scratch = Scratch::new();
    let mut server = indexed_server(&scratch);
    for (arguments, says) in [
        (json!({"query": " \n"}), "the query is empty"),
        (
            json!({"query": "x".repeat(5000)}),
            "longer than the limit of 4096",
        ),
        (json!({"query": "id", "k": 0}), "k must be from 1 to 100"),
        (json!({"query": "_ * (_ +"}), "query:1:8: error"),
        (json!({"query": "Nat.gdc _ _"}), "`Nat.gdc`"),
        (json!({"query": "(_).length = 0"}), "needs its type"),
        (json!({"query": "_ = sorry"}), "`sorry` is a hole"),
        (
            json!({"query": "_ = include_str \"notes\""}),
            "it runs code",
        ),
        (
            json!({"query": "(by native_decide : 1 = 1)"}),
            "trusts the compiler",
        ),
        (
            json!({"query": "the lemma", "language": "lean"}),
            "unknown name `the`",
        ),
    ] {
        assert_refused(&mut server, TOOL, arguments, says);
    }
    let found = search(&mut server, "Nat.gcd (list)", 3);
    assert!(
        found["note"].as_str().unwrap().contains("read as words"),
        "{found}"
    );
}

#[test]
fn the_command_gives_the_same_for_a_query_however_it_was_saved() {
    let scratch = Scratch::new();
    let clean = scratch.run(&["search", "formal", "-k2", "_ * (_ + _)"]);
    assert_eq!(each(&clean.json()["hits"], "kind"), ["theorem"; 2]);
    let saved = "\u{feff}`_\u{a0}*\t(_ + _)`\r\n".encode_utf16();
    let saved: Vec<u8> = saved.flat_map(u16::to_le_bytes).collect();
    let run = Run::with_stdin(
        scratch.command().args(["search", "formal", "-k2", "-"]),
        saved,
    );
    assert_eq!(run.stdout, clean.stdout);
}

#[test]
fn with_no_harness_it_says_how_to_get_one() {
    let scratch = Scratch::new();
    let mut command = scratch.command();
    command.env_clear().env("HOME", scratch.path());
    Run::of(command.args(["search", "formal", "id"])).assert_failed(1, "run `rei-checker setup`");
}
