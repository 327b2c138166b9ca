//! Searching a `--library`, and the index that is kept of it.

use std::fs;

use serde_json::json;

use super::{assert_refused, assert_usable, each, server};
use crate::proofs::library::{beside_library, build};

const IMPORTS: [&str; 2] = ["--library=lib", "--import=Spare,Gadgets.Triangle"];

#[test]
fn only_what_a_proof_may_use_is_found_and_only_as_it_is_now() {
    let scratch = beside_library();
    let names = |query: &str| {
        let run = scratch.run(&[&["search", "formal", query, "-k50"], &IMPORTS[..]].concat());
        let mut names = each(&run.json()["hits"], "name");
        // Lean's own names have the letters too.
        names.retain(|name| !name.to_lowercase().contains("transparen"));
        names
    };
    let usable = ["spare", "«spare at last»", "spare_pos", "spare_old"];
    assert_eq!(names("spare"), usable);

    let mut running = server(&scratch, &IMPORTS);
    assert_usable(&mut running, &usable.map(String::from));
    let mut hits =
        |query: &str| running.result("search_formal_math", json!({"query": query}))["hits"].take();
    assert_eq!(
        hits("2 * △_")[0]["type"],
        "∀ (n : Nat), 2 * △n = n * (n + 1)"
    );
    assert_eq!(hits("a wheel in the boot")[0]["module"], "Spare");
    assert_eq!(hits("spare_old")[0]["deprecated"], true);
    assert_eq!(hits("\"everything\""), json!([]));
    assert_eq!(hits("\"Real.sqrt\""), json!([]));
    let unfinished = json!({"candidate_statement": "spare_unfinished"});
    let note = running.result("applicability_checklist", unfinished)["note"].take();
    assert!(
        note.as_str().unwrap().contains("rests on `sorry`"),
        "{note}"
    );

    // The text is new on each run, so that no earlier run has left an index of it.
    let source = scratch.path().join("lib/Spare.lean");
    let edit = |comment: &str| {
        let place = scratch.path().display();
        fs::write(
            &source,
            format!("/-- {comment} {place} -/ theorem spare_new : True := trivial"),
        )
        .unwrap();
        build(&scratch.path().join("lib"));
    };
    edit("first");
    let mut outdated = server(&scratch, &IMPORTS);
    outdated.verify("1 = 1");
    edit("second");
    assert_refused(
        &mut outdated,
        "search_formal_math",
        json!({"query": "spare"}),
        "restart it",
    );
    assert_eq!(names("\"spare\""), ["spare_new"]);
}
